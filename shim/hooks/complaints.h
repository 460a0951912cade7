// The two ways in which a program ends up without a GPU that it should have had. Each gets one line, or
// ends the process under CUDASHIM_REQUIRE_GPU.
#pragma once

#include <cuda.h>

namespace cudashim::hooks {

void note_failed_init(CUresult result);

// `text` is a string that a caller has passed us. If it lies among the strings of a CUDA runtime that is
// a major version ahead of the driver, that runtime is about to give error 35.
void note_possible_runtime(const char* text);

}  // namespace cudashim::hooks
