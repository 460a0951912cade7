// Runs the self-test's cases on every visible GPU, within the time that the whole may take.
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

  bool is_proof() const;
};

// With `words`, only the cases whose names hold one of them. Throws WrongUse if there is none.
SelftestReport run_selftest(const Context& context, const std::vector<std::string>& words);

}  // namespace cudashim::cli
