// The tools that Triton and XLA run or read themselves, where no preload can reach.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "loader/driver/decision.h"
#include "loader/environment/environment.h"

namespace cudashim::cli {

struct TritonCompiler {
  // TRITON_PTXAS_PATH, or its like for the GPU.
  std::string variable;
  Path bundled;
  Arch gpu;
  Path replacement;
};

// Where Triton's own ptxas does not know one of the GPUs, and another does.
std::vector<TritonCompiler> triton_compilers(const Context& context, const Decision& decision,
                                             const Application& application);

// A toolkit for --xla_gpu_cuda_data_dir, if XLA would find no ptxas that fits, or no libdevice.
std::optional<Path> xla_data_directory(const Context& context, const Decision& decision,
                                       const Application& application);

}  // namespace cudashim::cli
