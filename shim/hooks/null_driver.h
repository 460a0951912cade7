#pragma once

namespace cudashim::hooks {

// Stands in where there is no real driver, and answers as a real one does on a node with no GPU.
void* null_driver_function(const char* symbol);

}  // namespace cudashim::hooks
