// Runs the self-test's cases on every visible GPU, within 30 seconds.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/cudashim/selftest/cases.h"

namespace cudashim::cli {

struct GpuReport {
  Gpu gpu;
  std::vector<CaseReport> cases;
};

struct SelftestReport {
  std::optional<DriverVersion> kernel;
  // The file that the shim loads, and its version.
  std::string driver;
  CudaVersion cuda;
  // Why no kernel could be tried; empty if some were.
  std::string problem;
  std::vector<GpuReport> gpus;

  // No case has failed, and a repaired kernel has run on every GPU.
  bool is_proof() const;
};

// If there are `words`, it runs only the cases whose names contain one. Throws WrongUse if no case does.
SelftestReport run_selftest(const Context& context, const std::vector<std::string>& words);

}  // namespace cudashim::cli
