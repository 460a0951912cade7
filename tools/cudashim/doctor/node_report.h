// This node and this environment, as the shim would find them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "loader/advice/diagnosis.h"
#include "loader/libraries/installed.h"
#include "loader/repair/compilers.h"
#include "loader/support/context.h"

namespace cudashim::cli {

struct NodeReport {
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
// With no `needed_major`, the driver is the one that a program of the active environment would get.
NodeReport report_node(const Context& context, const NeededMajor& needed_major = {});

// Nothing if a job that is started from this shell would have a GPU.
std::optional<std::string> why_no_usable_gpu(const Context& context, const NodeReport& node);

// Throws WrongUse if there is neither.
std::string named_or_active_environment(const std::string& name = {});

// Where a job started from this shell would look.
CompilerSearch compiler_search(const Decision& decision);

// library_report.cpp
// Where each of the runtime's libraries would come from, for a job that is started from this shell.
struct LibraryOrigin {
  std::string soname;
  Path path;
  // The place that it was installed in, or for one that the system loader finds, its directory.
  Path set;
  bool needs_shim = false;
};

struct LibraryReport {
  std::vector<LibraryOrigin> origins;
  // What happens when the environment's own copies are loaded, where that is not simply that they work.
  std::vector<std::string> mixes;
};

LibraryReport report_libraries(InstalledLibraries& installed);

// presence.cpp
// Whether a program started from this environment would get the shim.
struct Presence {
  enum class State : std::uint8_t { inactive, active, enabled, library_path, bypassed, disabled, observing };

  State state = State::inactive;
  std::string description;
  // Later preloads whose CUDA hooks the shim hides.
  std::vector<std::string> hidden;
};

std::string_view name_of(Presence::State state);
Presence find_presence(const Context& context, const Choice& choice);

}  // namespace cudashim::cli
