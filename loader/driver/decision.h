// Which driver library this process should use: inspects the node, finds the candidates and has them ranked.
// The result keeps the facts and every candidate's verdict, so that the log and `doctor` can explain it.
#pragma once

#include <string>
#include <vector>

#include "loader/driver/choice.h"
#include "loader/node/node.h"
#include "loader/support/context.h"

namespace cudashim {

struct Decision {
  Node node;
  Choice choice;
  std::vector<Path> empty_compat_directories;

  // Where the loader looks for `caller`, and where the real candidates keep their companions.
  std::vector<Path> library_directories(const void* caller) const;
};

// The I/O around choose_driver. Only probe results and searched-for versions are cached: the choice
// itself is made afresh in every process, so it cannot go stale. With `stops_early`, a usable
// CUDASHIM_DRIVER is the only candidate, and no second native driver is looked for.
Decision decide(const Context& context, const void* caller = nullptr, const std::string& requested = {},
                bool stops_early = true);

}  // namespace cudashim
