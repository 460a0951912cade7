// The environment variables that `run`, `env` and an enabled Python give to a program, and how to take them
// back. LD_PRELOAD turns the shim on. The others steer what a preload cannot, such as the linker, and the
// compilers that Triton and XLA run themselves.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "loader/driver/decision.h"
#include "loader/environment/environment.h"
#include "loader/support/context.h"

namespace cudashim::cli {

using Variables = std::map<std::string, std::string>;

// The variables that turn the shim on, and serve what preloading cannot reach. They keep whatever the user
// has set, and with them in place this gives the same again. Those of Triton and XLA take the
// longest to choose.
Variables shim_environment(const Context& context, const std::string& program = {},
                           bool with_frameworks = true);

// The entries that preload the shim, each for the end of its variable.
Variables preload_additions(const Installation& installation);

// Each variable that holds something of cudashim's, without that. An empty one is to be unset.
Variables environment_without_shim();

// frameworks.cpp
// The tools that Triton and XLA run or read themselves, where no preload can reach.
struct TritonCompiler {
  // TRITON_PTXAS_PATH, or its like for later GPUs.
  std::string variable;
  // What is wrong with its own, such as "does not know sm_121".
  std::string fault;
  Path replacement;
};

// Where a ptxas of Triton's makes no code that this driver loads for one of the GPUs, and another does.
std::vector<TritonCompiler> triton_compilers(const Context& context, const Decision& decision,
                                             const Application& application);

// A toolkit for --xla_gpu_cuda_data_dir, if XLA would find no ptxas that fits, or no libdevice.
std::optional<Path> xla_data_directory(const Context& context, const Decision& decision,
                                       const Application& application);

}  // namespace cudashim::cli
