// Which driver library this process should use: inspects the node, finds the candidates and has them ranked.
// The result keeps the facts and every candidate's verdict, so that the log and `doctor` can explain it.
#pragma once

#include <string>
#include <vector>

#include "loader/driver/choice.h"
#include "loader/driver/driver_request.h"
#include "loader/node/node.h"
#include "loader/support/context.h"

namespace cudashim {

struct Decision {
  Node node;
  Choice choice;
  std::vector<Path> empty_compat_directories;

  // Where the system loader looks for the program and for one of its files, and where the drivers are.
  std::vector<Path> library_directories(const Path& file = {}) const;
};

struct DecisionOptions {
  DriverRequest request = {};
  // A usable CUDASHIM_DRIVER is then the only candidate, and no second native driver is looked for.
  bool stops_early = true;
  // Empty in the command, where the active environment stands for the program.
  NeededMajor needed_major = {};
};

// The I/O around choose_driver. Only probe results and searched-for versions are cached: the choice
// itself is made afresh in every process, so it cannot go stale.
Decision decide(const Context& context, const DecisionOptions& options = {});
// The CUDA version of the driver that a program would get if it needed the newest. Nothing if there is no
// driver.
std::optional<CudaVersion> newest_cuda_on_offer(const Context& context, const void* caller = nullptr);
// What the program gets without the shim. `decide` gives this too, unless the mode is `on`.
Decision decide_as_system_loader(const DriverRequest& request);

}  // namespace cudashim
