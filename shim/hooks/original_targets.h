// A kernel whose target was lowered still holds code that was compiled for the original one. Host code such
// as CUB asks the driver for that target, and chooses block sizes by it, so it must hear the original.
//
// The driver's handles are never wrapped, so each module, library, kernel and function is noted as it is
// given out. All of this does nothing until a target has been lowered.
#pragma once

#include <cuda.h>

#include <map>

#include "loader/image/image.h"

namespace cudashim::hooks {

// From each lowered target's number to the original's. A node with different GPUs may need several.
using OriginalTargets = std::map<int, int>;

void note_lowered_target();
bool has_lowered_target();

// For a module, kernel or function that has come out of `owner`. If it cannot be noted, no kernel reports a
// target any more, since that could be the wrong one.
void note_part(const void* part, const void* owner);
// With the module that the driver has made for it, which the caller can come by too.
void note_function_of_kernel(CUfunction function, CUkernel kernel);

// The result of a link, which the caller loads by itself.
void note_linked_cubin(std::string_view cubin, const OriginalTargets& targets);
OriginalTargets targets_of_linked_cubin(const Image& image);

}  // namespace cudashim::hooks
