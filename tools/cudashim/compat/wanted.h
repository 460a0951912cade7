// Which compat package the user wants, and whether it can work where it is going.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "loader/node/compat.h"
#include "tables/releases.h"
#include "tools/cudashim/commands/commands.h"
#include "tools/cudashim/predict/machine.h"

namespace cudashim::cli {

// "13" is any 13.x, and no text is any version.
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

// The node that the package is for. An image is built where there is none.
struct Destination {
  std::optional<int> kernel_branch;
  std::vector<MachineGpu> gpus;
};

// Throws std::runtime_error if no compat package can work there.
Destination find_destination(const Context& context, const CompatOptions& options);

std::optional<std::string> why_unfit(const CompatDriver& compat, const Destination& destination);
// What to do where compat does not help.
std::string other_cures(const Destination& destination);

// Newest first. Throws std::runtime_error if none fits.
std::vector<const Release*> releases_to_get(const WantedVersion& wanted, const Destination& destination);

}  // namespace cudashim::cli
