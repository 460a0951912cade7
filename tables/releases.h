// Which driver branch goes with which CUDA and PTX version, and what it still supports.
#pragma once

#include <span>
#include <vector>

#include "tables/versions.h"

namespace cudashim {

struct Release {
  CudaVersion cuda;
  PtxIsa isa;
  int branch;
  // The oldest kernel branch that its forward-compat package runs on.
  int oldest_compat_kernel;
  Arch oldest_gpu;

  std::string compat_package() const;
};

// Oldest first.
std::span<const Release> releases();

// Each gives null outside the table's range, where nothing is known.
const Release* release_of(CudaVersion cuda);
const Release* release_of_branch(int branch);
const Release* first_release_with(PtxIsa isa);

// The compat packages that run on a kernel branch, in the order in which to advise them: the lowest CUDA
// major version first, and within it the newest whose support is known.
std::vector<const Release*> compat_packages_for(int kernel_branch);
// The first of those with this major version, or null.
const Release* newest_compat_for(int kernel_branch, int cuda_major);

}  // namespace cudashim
