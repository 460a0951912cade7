// Which driver branch goes with which CUDA and PTX version, and what it still supports.
#pragma once

#include <span>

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

// The newest compat package of a CUDA major version that runs on this kernel branch, or null.
const Release* newest_compat_for(int kernel_branch, int cuda_major);

// Whether the release's compat package is known or expected to run on this kernel branch.
bool compat_runs_on(const Release& release, int kernel_branch);

}  // namespace cudashim
