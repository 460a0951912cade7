// What `check` and `doctor` say about things that they find by reading files, and that the shim never
// reports.
#pragma once

#include "loader/advice/gpu_code.h"
#include "loader/support/text.h"

namespace cudashim::words {

inline Explanation runtime_too_new(int major, CudaVersion driver) {
  return {fmt::format("it is built for CUDA {}, but the driver supports only CUDA {}", major, driver.str()),
          "", 35, true};
}

inline Explanation compiler_dropped_gpu(CudaVersion compiler, Arch gpu) {
  return {fmt::format("its CUDA {} compiler no longer supports {} GPUs", compiler.str(), gpu.str()),
          fmt::format("Use a build for {}.", toolkit_for(gpu))};
}

inline Explanation other_processor(std::string_view built_for, std::string_view of_node) {
  return {fmt::format("it is built for {}, but the node's processor is {}", built_for, of_node),
          fmt::format("Get a build for {}.", of_node)};
}

inline Explanation renamed_driver(const std::string& name, const std::string& driver, bool is_the_copy) {
  return {
      fmt::format("{} a renamed copy of {}, which fails on any node with another driver version",
                  is_the_copy ? "it is" : "it links " + name + ',', driver),
      "Build the wheel with `auditwheel repair --exclude libcuda.so.1`, or run `patchelf --replace-needed " +
          shell_word(name) + " libcuda.so.1` on each library that links it.",
      803};
}

inline Explanation other_torch(const std::string& built_for, const std::string& version,
                               const std::string& symbol) {
  return {fmt::format("it was built for {}, and the installed torch {} lacks the symbol {}",
                      built_for.empty() ? "another version of torch" : built_for, version, symbol),
          "Install the torch that it was built for, or a build of it for the installed torch."};
}

inline std::string hidden_library(const Path& on_path, const Path& own) {
  return fmt::format(
      "{} is on LD_LIBRARY_PATH, so programs load it instead of the environment's own {}. To use "
      "the environment's, set CUDASHIM_LIBRARIES=own.",
      on_path.string(), own.string());
}

inline Cure install_ptxas(int major) {
  return {
      "No ptxas (NVIDIA's GPU compiler) was found that fits this driver. If you use TensorFlow or JAX, "
      "install one. Conda has it in cuda-nvcc-tools.",
      major < 13 ? fmt::format("pip install nvidia-cuda-nvcc-cu{}", major)
                 : fmt::format("pip install 'nvidia-cuda-nvcc=={}.*'", major)};
}

inline Cure put_ptxas_on_path(const Path& ptxas) {
  return {"ptxas (NVIDIA's GPU compiler) is not on the PATH. If you use TensorFlow or JAX, add it.",
          "export PATH=\"$PATH\":" + shell_word(ptxas.parent_path().native())};
}

inline Cure replace_tritons_ptxas(const std::string& fault, const std::string& variable, const Path& ptxas) {
  return {"Triton's own ptxas " + fault + ". Use `cudashim run`, or give Triton another ptxas yourself.",
          "export " + variable + '=' + shell_word(ptxas.native())};
}

}  // namespace cudashim::words
