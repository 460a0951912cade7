// A kernel whose target was lowered still holds code that was compiled for the original one. Host code such
// as CUB asks the driver for that target, and chooses block sizes by it, so it must hear the original.
//
// The driver's handles are never wrapped, so each module, library, kernel and function is noted as it is
// given out. All of this does nothing until a target has been lowered.
#pragma once

#include <cuda.h>

#include <map>
#include <memory>

#include "loader/image/image.h"
#include "shim/hooks/handle_map.h"

namespace cudashim::hooks {

// From each lowered target's number to the original's. A node with different GPUs may need several.
using OriginalTargets = std::map<int, int>;

// A module or library leaves it by `release`.
using TargetsByHandle = HandleMap<const void*, const OriginalTargets>;

// After every load, since the driver uses handles again. `targets` is empty for most. False if they could not
// be noted, and then the code must not be used.
bool note_loaded_code(const void* module_or_library, const Image& image, const OriginalTargets& targets);
// For a module, kernel or function that has come out of `owner`. False as above.
bool note_part(const void* part, const void* owner);
// With the module that the driver has made for it, which the caller can come by too.
bool note_function_of_kernel(CUfunction function, CUkernel kernel);

// The result of a link, which the caller loads by itself.
void note_linked_cubin(std::string_view cubin, const OriginalTargets& targets);
OriginalTargets targets_of_linked_cubin(const Image& image);

// What to report for a kernel, function or module of which the driver says `target`.
int original_target(const void* handle, int target);

}  // namespace cudashim::hooks
