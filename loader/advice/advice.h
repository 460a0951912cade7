// What to do about code that does not fit a node. The line at run time, `doctor`, `check` and `matrix` all
// take their words from here, so that they cannot disagree.
//
// Cures come in the order of their cost to the user: another build, then a compat package, then a driver,
// which takes root. None is offered that cannot work on the node.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "loader/environment/packages.h"
#include "tables/builds.h"
#include "tables/releases.h"

namespace cudashim {

struct Cure {
  // A clause that starts in lower case: "upgrade the driver to 580 or later".
  std::string text;
  // To paste into a shell; empty where no one command does it.
  std::string command = {};
};

// "Do this, with `command`; or that."
std::string in_words(const std::vector<Cure>& cures);

// drivers.cpp
struct DriverSituation {
  // The kernel module's branch; nothing if it is unknown.
  std::optional<int> branch;
  std::vector<Arch> gpus = {};
  bool takes_compat = true;
  // How to call cudashim, and the options that name the node if it is not this one.
  std::string command = "cudashim";
  std::string node_options = {};
};

// For code that needs a driver of this release. `first` is null if none is known to have what it needs.
std::vector<Cure> newer_driver_cures(const Release* first, const DriverSituation& situation);
// The same in short, for a line that has said much already.
std::string needs_newer_driver(const Release* first, const DriverSituation& situation);

// builds.cpp
// "CUDA 12.8 or later"; empty if any that is in use compiles for the GPU.
std::string toolkit_for(Arch gpu);
std::string advice_for_missing_code(Arch gpu, bool force_ptx);
inline constexpr std::string_view kOlderTargetAdvice =
    "CUDASHIM_RETARGET=older would let it run, by compiling its PTX for this earlier GPU; the program must "
    "not count on a "
    "later one.";

// Null for any package that the table does not know.
const Project* project_of(const Package& package);

struct BuildRequest {
  // The one that the user asked for.
  const Package& package;
  // All of its environment.
  std::vector<const Package*> installed;
  CudaVersion driver;
  Arch gpu;
  // "CUDA 12", or "sm_70, which takes CUDA 12 or earlier".
  std::string wanted;
  // The major version to ask an installer for; 0 if that would only give the same build again.
  int cuda_major = 0;
};

// The newest build that fits the driver and the GPU; if that is on an index of its own, then also the newest
// on the usual one.
std::vector<Cure> build_cures(const BuildRequest& request);
// In the words of the package's own installer.
std::string install_command(const Package& beside, const std::vector<std::string>& requirements);
// For pip or uv. It removes nothing until all of `wanted` has been downloaded.
std::string replacing_command(std::string_view installer, const std::vector<std::string>& removed,
                              const std::vector<std::string>& wanted, std::string_view index = {});

}  // namespace cudashim
