// NVIDIA's libraries beside the driver. The front uses this too, so it needs libc alone, and has no pointers,
// whose relocations every process would pay for.
#pragma once

#include <cstring>
#include <initializer_list>

namespace cudashim {

inline constexpr int kOldestLibraryMajor = 11;
inline constexpr int kNewestLibraryMajor = 13;

struct NvidiaLibrary {
  // Its soname up to ".so", which must start with "libc" or "libn". One that ends in * stands for several
  // parts.
  char stem[20];
  // How its functions' names start; empty where that says nothing.
  char symbol_prefix[12];
  // The number after ".so." in CUDA 11, 12 and 13. The same number may serve several.
  signed char soname_numbers[3];
  // Without "nvidia-" and "-cu12". The libraries of one package must be of one release.
  char pip[16];
  char conda[16];
  // Its pip package has the suffix for CUDA 13 too.
  bool keeps_suffix = false;
  // The first major version of CUDA for which it has a pip package.
  signed char first_wheel = kOldestLibraryMajor;
};

inline constexpr signed char kNone = -1;

inline constexpr NvidiaLibrary kNvidiaLibraries[] = {
    {"libcudart", "cuda", {11, 12, 13}, "cuda-runtime", "cuda-cudart"},
    {"libcublas", "cublas", {11, 12, 13}, "cublas", "libcublas"},
    {"libcublasLt", "cublasLt", {11, 12, 13}, "cublas", "libcublas"},
    {"libnvblas", "", {11, 12, 13}, "cublas", "libcublas"},
    {"libcufft", "cufft", {10, 11, 12}, "cufft", "libcufft"},
    {"libcufftw", "", {10, 11, 12}, "cufft", "libcufft"},
    {"libcurand", "curand", {10, 10, 10}, "curand", "libcurand"},
    {"libcusolver", "cusolver", {11, 11, 12}, "cusolver", "libcusolver"},
    {"libcusolverMg", "cusolverMg", {11, 11, 12}, "cusolver", "libcusolver"},
    {"libcusparse", "cusparse", {11, 12, 12}, "cusparse", "libcusparse"},
    {"libnvrtc", "nvrtc", {11, 12, 13}, "cuda-nvrtc", "cuda-nvrtc"},
    {"libnvrtc-builtins", "", {11, 12, 13}, "cuda-nvrtc", "cuda-nvrtc"},
    {"libnvJitLink", "__nvJitLink", {kNone, 12, 13}, "nvjitlink", "libnvjitlink", false, 12},
    {"libnvfatbin", "nvFatbin", {kNone, 12, 13}, "nvfatbin", "libnvfatbin", false, 12},
    {"libcupti", "cupti", {11, 12, 13}, "cuda-cupti", "cuda-cupti"},
    {"libnvjpeg", "nvjpeg", {11, 12, 13}, "nvjpeg", "libnvjpeg"},
    {"libnpp*", "npp", {11, 12, 13}, "npp", "libnpp"},
    {"libcufile", "cuFile", {0, 0, 0}, "cufile", "libcufile", false, 12},
    {"libnvToolsExt", "nvtx", {1, 1, kNone}, "nvtx", "cuda-nvtx"},
    // These are released apart from CUDA, so their numbers say nothing about it.
    {"libcudnn*", "cudnn", {kNone, kNone, kNone}, "cudnn", "cudnn", true},
    {"libnccl", "nccl", {kNone, kNone, kNone}, "nccl", "nccl", true},
    {"libcusparseLt", "cusparseLt", {kNone, kNone, kNone}, "cusparselt", "cusparselt", true, 12},
    {"libnvshmem_host", "nvshmem", {kNone, kNone, kNone}, "nvshmem", "libnvshmem3", true, 12},
    {"libcudss", "cudss", {kNone, kNone, kNone}, "cudss", "libcudss", true, 12},
};

// By the start of a text, such as a file's name. A copy that auditwheel has renamed is none of these.
inline const NvidiaLibrary* find_nvidia_library(const char* name) {
  // Every dlopen of every process comes through here.
  if (strncmp(name, "libc", 4) != 0 && strncmp(name, "libn", 4) != 0) return nullptr;
  for (const NvidiaLibrary& library : kNvidiaLibraries) {
    const size_t length = strcspn(library.stem, "*");
    if (strncmp(name, library.stem, length) != 0) continue;
    const char* rest = name + length;
    if (library.stem[length] == '*') rest += strspn(rest, "abcdefghijklmnopqrstuvwxyz_");
    if (strncmp(rest, ".so", 3) == 0) return &library;
  }
  return nullptr;
}

// Whether a library that is not in the table may still be NVIDIA's, such as TensorRT's libnvinfer. If it is
// missing, the installed packages' own lists of files decide.
inline bool may_be_nvidia_library(const char* name) {
  // Programs that use no CUDA ask for these, and should not pay for a search.
  for (const char* other : {"libcurl", "libcurses", "libcups", "libnvme", "libnvpair"}) {
    if (strncmp(name, other, strlen(other)) == 0) return false;
  }
  for (const char* start : {"libcu", "libnv", "libnpp", "libnccl"}) {
    if (strncmp(name, start, strlen(start)) == 0) return strncmp(name, "libcuda.so", 10) != 0;
  }
  return false;
}

// Such as NVML, the driver's compilers, and its libraries for video and for OptiX.
inline bool is_released_with_driver(const char* name) {
  for (const char* start : {"libnvidia-", "libcudadebugger.", "libnvcuvid.", "libnvoptix."}) {
    if (strncmp(name, start, strlen(start)) == 0) return true;
  }
  return false;
}

// Whether it is a file of a library whose parts must all be of one release.
inline bool has_matching_parts(const char* file) {
  return strncmp(file, "libcublas", 9) == 0 || strncmp(file, "libcudnn", 8) == 0;
}

struct CudnnPart {
  char soname[40];
  int first_minor;
};

// The parts of cuDNN 9. A release also asks for parts that came after it, looks for them everywhere, and does
// without one that is not its own.
inline constexpr CudnnPart kCudnnParts[] = {
    {"libcudnn_graph.so.9", 0},
    {"libcudnn_ops.so.9", 0},
    {"libcudnn_cnn.so.9", 0},
    {"libcudnn_adv.so.9", 0},
    {"libcudnn_heuristic.so.9", 0},
    {"libcudnn_engines_precompiled.so.9", 0},
    {"libcudnn_engines_runtime_compiled.so.9", 0},
    {"libcudnn_engines_tensor_ir.so.9", 21},
    {"libcudnn_ext.so.9", 22},
};

// Whether it is one of the libraries that try each of their plugins, and work without those that do not load.
inline bool tries_plugins(const char* file) {
  for (const char* stem : {"libucs", "libucm", "libucc", "libopen-pal", "libpmix", "libfabric", "libhwloc",
                           "libomptarget", "libgomp", "libOpenMM"}) {
    const size_t length = strlen(stem);
    // A wheel's copy has a hash in its name.
    if (strncmp(file, stem, length) == 0 && (file[length] == '.' || file[length] == '-')) return true;
  }
  return false;
}

// By the start of a function's name. The longest prefix wins.
inline const NvidiaLibrary* library_with_symbol(const char* symbol) {
  const NvidiaLibrary* found = nullptr;
  for (const NvidiaLibrary& library : kNvidiaLibraries) {
    const size_t length = strlen(library.symbol_prefix);
    const bool is_longer = length > (found ? strlen(found->symbol_prefix) : 0);
    if (is_longer && strncmp(symbol, library.symbol_prefix, length) == 0) found = &library;
  }
  return found;
}

}  // namespace cudashim
