// A compat package is a newer copy of the user-space driver that runs on an older kernel module. This is the
// one answer to whether one fits, for the shim's choice, for `check`, and for advice.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "tables/releases.h"

namespace cudashim {

struct CompatDriver {
  // 0 if it is unknown.
  int branch = 0;
  // From its ELF note. Without one, the tables speak for it.
  std::vector<int> kernel_branches;
};

enum class CompatFit : std::uint8_t {
  fits,
  // NVIDIA removes old branches from its lists even if they still work, so only a probe can tell.
  unlisted,
  // The first is according to tables/releases.cpp, and the second to the package's own note.
  kernel_too_old,
  kernel_excluded,
  older_than_kernel,
  gpu_dropped,
};

// Whether the GPU is a model that takes compat drivers at all is not known until cuInit.
CompatFit compat_fit(const CompatDriver& compat, int kernel_branch, std::span<const Arch> gpus = {});

// All that exist, the best to advise first.
std::vector<const Release*> compat_packages();
// By the tables, and it is newer than the node's own driver.
bool is_known_to_fit(const Release& package, int kernel_branch, std::span<const Arch> gpus);

// The package to advise, of those that fit and have at least this CUDA version. Null if there is none.
const Release* compat_package_with(CudaVersion cuda, int kernel_branch, std::span<const Arch> gpus = {});

}  // namespace cudashim
