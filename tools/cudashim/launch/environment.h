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

// The user's own values are kept, and applying the result twice changes nothing. The variables for the
// frameworks Triton and XLA take the longest to choose, so they can be left out.
Variables shim_environment(const Context& context, const std::string& program = {},
                           bool with_frameworks = true);

// What must be appended to which variable to preload the shim.
Variables preload_additions(const Installation& installation);

// The new value of each variable that cudashim has added to. An empty one is to be unset.
Variables environment_without_shim();

// Whether `cudashim enable` has put its hook into the Python of this environment.
bool is_enabled(const Path& prefix);

// Whether an entry of LD_PRELOAD is any copy of the shim.
bool is_shim_preload(std::string_view entry);

// The entries of LD_PRELOAD or /etc/ld.so.preload, as pieces of the text.
std::vector<std::string_view> preload_entries(std::string_view text);

// frameworks.cpp
struct TritonCompiler {
  // TRITON_PTXAS_PATH or TRITON_PTXAS_BLACKWELL_PATH.
  std::string variable;
  // What is wrong with Triton's own ptxas, such as "does not know sm_121".
  std::string fault;
  Path replacement;
};

// A replacement for each ptxas of Triton's whose code this driver would not load on one of the GPUs.
std::vector<TritonCompiler> triton_compilers(const Context& context, const Decision& decision,
                                             const Application& application);

// A toolkit for --xla_gpu_cuda_data_dir, if XLA would find no ptxas that fits, or no libdevice.
std::optional<Path> xla_data_directory(const Context& context, const Decision& decision,
                                       const Application& application);

}  // namespace cudashim::cli
