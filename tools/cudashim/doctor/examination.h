// This node and this environment, as the shim would find them.
#pragma once

#include <optional>
#include <vector>

#include "loader/driver/decision.h"
#include "loader/driver/diagnosis.h"
#include "loader/repair/compilers.h"

namespace cudashim::cli {

struct Examination {
  Decision decision;
  HostState host;
  Diagnosis diagnosis;
  std::vector<Gpu> gpus;
  // The chosen driver's.
  std::optional<CudaVersion> cuda;
  // False if the diagnosis comes from files alone.
  bool was_probed = false;
};

// Unlike the shim, this probes the chosen driver afresh, unless CUDASHIM_PROBE is off.
Examination examine_node(const Context& context);

// Throws WrongUse if there is neither.
std::string named_or_active_environment(const std::string& name = {});

// Where a job started from this shell would look.
CompilerSearch compiler_search(const Decision& decision);

}  // namespace cudashim::cli
