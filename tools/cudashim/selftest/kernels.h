// The kernels of `cudashim selftest`, each with what the CPU says that it should compute.
//
// Each of 32 threads owns eight words. They start in w0 to w7, as 8t+1 to 8t+8 for thread t, and are stored
// when the body has run. The body also finds t, m = 2t, n = 7t mod 41, and in `at` 32 bytes of shared memory.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tables/versions.h"

namespace cudashim::cli {

inline constexpr unsigned kThreads = 32;
inline constexpr const char* kKernelName = "scale";

using ThreadWords = std::array<std::uint32_t, 8>;
using Words = std::vector<std::uint32_t>;

Words initial_words();

struct Kernel {
  Arch target;
  PtxIsa isa;
  std::string body;
  // Does to one thread's words what the PTX manual says that the body does.
  std::function<void(std::uint32_t thread, ThreadWords& words)> compute;

  std::string ptx() const;
  Words expected() const;
};

// One that any driver takes, for this GPU.
Kernel plain_kernel(Arch gpu);
// Sums over the warp with shuffles, and hands the sum round through shared memory, as CUB's reductions do.
Kernel reduction_kernel();

// A kernel for the rules of loader/ptx/rules that compute in another way than the instruction that they
// replace.
struct Expansion {
  // The rules' names.
  std::vector<std::string> rules;
  // A version for which they apply.
  PtxIsa lowered_isa;
  Kernel kernel;
  // The oldest GPU that can run the lowered form, where that is older than the kernel's target.
  std::optional<Arch> lowered_target = {};
};

// expansions.cpp
std::vector<Expansion> expansions();

// Nothing if they are the same; else the first word that differs, in words.
std::optional<std::string> first_difference(const Words& got, const Words& expected);

}  // namespace cudashim::cli
