// What the shim keeps for a module or library that the driver has taken, until the driver lets go of it.
#pragma once

#include <cuda.h>

#include <optional>

#include "shim/hooks/handle_map.h"
#include "shim/hooks/repair.h"

namespace cudashim::hooks {

struct KeptCode {
  // The driver may read it for as long as the code is loaded.
  std::shared_ptr<Replacement> replacement;
  OriginalTargets targets;
  // A module goes with its context. A library has none.
  CUcontext context = nullptr;
  // Counts up, so that code can be told from later code whose context has the same handle.
  std::uint64_t serial = 0;
};

// By the handle of the module or library. Where a target was lowered, also by those of its kernels and
// functions.
using KeptCodeByHandle = HandleMap<const void*, const KeptCode>;

// After every load, since the driver uses handles again. False if memory has run out, and then the caller
// must unload the code while it still has the outcome.
bool keep_code(const void* handle, Use use, const Image& image, const std::optional<Outcome>& outcome);

// Calls the driver's function, and then frees what was kept.
template <class Handle>
CUresult unload_kept_code(Handle handle, CUresult (*unload)(Handle)) {
  // Another thread may be given the same handle as soon as the driver is done with it.
  const auto kept = KeptCodeByHandle::get(handle);
  const CUresult result = unload(handle);
  if (result != CUDA_SUCCESS || !kept) return result;
  if (kept->targets.empty()) {
    KeptCodeByHandle::erase(handle, kept.get());
  } else {
    KeptCodeByHandle::erase_if([&](const KeptCode& code) { return &code == kept.get(); });
  }
  return result;
}

}  // namespace cudashim::hooks
