#pragma once

namespace cudashim::hooks {

// shim/core_api.h describes these.
const char* redirect(const char* name, int flags, const void* caller);
void note_loaded_libraries();
bool prefers_own_libraries();

}  // namespace cudashim::hooks
