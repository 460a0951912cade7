// Which driver branch goes with which CUDA and PTX version, and what it still supports.
#pragma once

#include <array>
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
  // Whether NVIDIA still maintains its branch.
  bool is_supported() const;
  // It has no toolkit and no compat package.
  bool is_driver_only() const;
  bool is_on_conda_forge() const;
};

// Oldest first.
std::span<const Release> releases();

// What changes with a major version of CUDA.
struct MajorRelease {
  int number;
  // The oldest GPU that its compilers make code for.
  Arch oldest_target;
  // A driver function that its runtime is the first to list among its strings.
  const char* telltale_function;
};

// Oldest first.
std::span<const MajorRelease> major_releases();

// Each gives null outside the table's range, where nothing is known.
const Release* release_of(CudaVersion cuda);
const Release* release_of_branch(int branch);
const Release* first_release_with(PtxIsa isa);
const Release* first_toolkit_with(PtxIsa isa);

// Jetson's kernel module 540 is outside that table's numbering. Nothing for any other version.
std::optional<CudaVersion> cuda_of_jetson_driver(const DriverVersion& version);

// The driver to advise for a CUDA version: the oldest supported branch that has it. Null past the table's
// end.
const Release* supported_release_with(CudaVersion cuda);

// Copied from the ELF notes of compat packages, for advice about those that are not installed.
struct NotedKernels {
  int branch;
  std::array<int, 6> kernels;
};
std::span<const NotedKernels> noted_kernels();

}  // namespace cudashim
