// Which compat package the user wants, and whether it can work where it is going.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "loader/node/compat.h"
#include "tables/releases.h"
#include "tools/cudashim/fleet/fleet.h"

namespace cudashim::cli {

struct CompatOptions {
  std::string version;
  // An archive or a directory. If it is empty, the package comes from conda-forge.
  std::string source;
  std::string prefix;
  std::string driver;
  std::string gpu;
  // A file that lists a fleet's nodes.
  std::string nodes;
  // What is to run on them.
  std::vector<std::string> applications;
};

// "13" means any 13.x, and an empty text means any version.
struct WantedVersion {
  int major = 0;
  std::optional<int> minor;

  // Throws WrongUse.
  static WantedVersion parse(const std::string& text);

  bool is_any() const { return major == 0; }
  bool matches(std::optional<CudaVersion> cuda) const {
    return is_any() || (cuda && cuda->major == major && cuda->minor == minor.value_or(cuda->minor));
  }
};

// The node that the package is for. It may be unknown, as when a container image is being built.
struct CompatTarget {
  std::optional<int> kernel_branch;
  std::vector<MachineGpu> gpus;
  // In a fleet, those of the other pools that the package must work on.
  std::vector<int> other_kernel_branches = {};
};

// Throws std::runtime_error if no compat package can work there.
CompatTarget find_compat_target(const Context& context, const CompatOptions& options);

// Narrows `wanted` to the package that serves the most nodes, and gives those nodes. Throws if none serves
// any.
CompatTarget choose_for_fleet(const Fleet& fleet, WantedVersion& wanted);

std::optional<std::string> why_unfit(const CompatDriver& compat, const CompatTarget& target);
// What to do where compat does not help.
std::string other_cures(const CompatTarget& target);

// Newest first. Throws std::runtime_error if none fits.
std::vector<const Release*> releases_to_get(const WantedVersion& wanted, const CompatTarget& target);

}  // namespace cudashim::cli
