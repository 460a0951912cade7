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

inline Explanation compiler_predates_gpu(CudaVersion compiler, Arch gpu, CudaVersion oldest) {
  return {fmt::format("NVRTC {} cannot compile for {} GPUs; the oldest NVRTC that can is {}", compiler.str(),
                      gpu.str(), oldest.str()),
          fmt::format("Use NVRTC {} or later.", oldest.str())};
}

// NVRTC and NVVM are the compilers whose code nvJitLink links.
inline Explanation linker_older_than_compiler(CudaVersion linker, CudaVersion compiler) {
  return {fmt::format("nvJitLink {} and the compiler (NVRTC or NVVM) {} do not fit together, because "
                      "nvJitLink refuses the code of a newer compiler",
                      linker.str(), compiler.str()),
          "Use both from the same CUDA release."};
}

inline WantedLibrary cure_for_older_linker(CudaVersion linker, CudaVersion compiler) {
  // A compiler of a later major version is the system's, and the environment's own would be preferred.
  if (compiler.major > linker.major) return {"libnvrtc.so", linker.major, linker.str(), true};
  return {"libnvJitLink.so", linker.major, compiler.str()};
}

inline Explanation missing_runtime(const std::string& name, int needed, int of_environment) {
  const std::string cause = fmt::format("it needs {}, which is not installed", name);
  if (of_environment == 0) return {cause, fmt::format("Install the runtime of CUDA {}.", needed)};
  return {fmt::format("{}: it is built for CUDA {}, and the rest of the environment for CUDA {}", cause,
                      needed, of_environment),
          fmt::format("Use a build of it for CUDA {}.", of_environment)};
}

inline Explanation refused_by_runtime(const std::string& variable, const std::string& condition) {
  return {
      fmt::format("NVIDIA's container runtime will refuse to start it, because the node does not meet {}={}",
                  variable, condition),
      "Set NVIDIA_DISABLE_REQUIRE=1 in the image, or when you start the container."};
}

inline std::string baked_or_not(const Path& image, bool is_baked) {
  if (is_baked) return fmt::format("cudashim is baked into {}", image.string());
  return fmt::format(
      "cudashim is not baked into {}. A repair or a compat driver works only once it is, or once cudashim is "
      "given to the container in another way",
      image.string());
}

// How much of a file needs a repair.
inline std::string share_of_modules(std::size_t repaired, std::size_t all) {
  if (all < 2) return "";
  return repaired == all ? fmt::format(" (in all {} of its modules)", all)
                         : fmt::format(" (in {} of its {} modules)", repaired, all);
}

inline std::string cpu_build(const Package& package) {
  return fmt::format("{} {} is a CPU build, so it does not use the GPU", package.name, package.version);
}

inline std::string hidden_library(const Path& found, const Path& own, bool is_on_library_path) {
  return fmt::format(
      "{} is {} load it instead of the environment's own {}. To use the environment's, set "
      "CUDASHIM_LIBRARIES=own.",
      found.string(),
      is_on_library_path ? "on LD_LIBRARY_PATH, so programs"
                         : "among the system's libraries, so programs that have no path to another copy",
      own.string());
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
