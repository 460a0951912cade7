// One run of a kernel, in a child process that has the shim preloaded. The self-test itself never calls the
// driver, so that a crash or a hang costs one case.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

#include "loader/image/fatbin.h"
#include "loader/node/node.h"
#include "loader/support/child.h"
#include "tools/cudashim/selftest/kernels.h"

namespace cudashim::cli {

// How PTX reaches the driver. `none` only asks for the driver and its GPUs.
enum class Route : std::uint8_t { none, module, library, fatbin, link };

struct Trial {
  Route route = Route::none;
  std::string ptx;
  // PTX that is given to the driver directly, for comparison. It may be empty.
  std::string bare_ptx;
  int device = 0;
  // If it is set, the PTX is packed into a fatbin, whatever the route.
  Compression packing = Compression::none;
};

struct KernelRun {
  // The first call that failed, and what it gave.
  std::string call;
  int error = 0;
  // The error log of the compiler or of the shim.
  std::string log;
  Words words;
  int target = 0;
};

struct TrialResult {
  // Why the child gave no answer; empty if it did.
  std::string breakdown;
  std::string driver;
  CudaVersion cuda;
  std::vector<Gpu> gpus;
  KernelRun shimmed;
  KernelRun bare;
};

TrialResult run_trial(const Trial& trial, const EnvironmentChanges& changes, std::chrono::seconds time_limit);

// run_trial starts its child with this hidden subcommand, which calls serve_trial.
inline constexpr const char* kTrialCommand = "selftest-trial";
int serve_trial();

// driver_calls.cpp
// Makes the trial's calls to the driver, in this process.
TrialResult carry_out(const Trial& trial);

}  // namespace cudashim::cli
