// GPU architectures by compute capability (80 for sm_80): which compilers know each, and what runs on it.
//
// Machine code runs only within one major version, on the same minor version or a later one. PTX, the
// portable form, runs on every later GPU too. A suffix, as in sm_90a, narrows both, and machine code for
// Tegra (Jetson) runs only on its own chip.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "tables/releases.h"

namespace cudashim {

struct Architecture {
  int number;
  // The first PTX version, and so the first compiler and driver, that knows it.
  PtxIsa since;
};

std::span<const Architecture> architectures();

// Nothing for a target that is newer than the table.
std::optional<PtxIsa> first_isa_with(Arch target);

// The last major version of CUDA that compiles for it. Nothing if none has dropped it yet.
std::optional<int> last_compiler_major(Arch target);
bool compiler_knows(CudaVersion compiler, Arch target);

// The most that one multiprocessor holds at once, from the programming guide.
struct Residency {
  std::uint64_t threads;
  std::uint64_t blocks;
};
Residency residency_of(Arch gpu);

// A kernel's static shared memory, for any target without a suffix.
inline constexpr std::uint64_t kPortableSharedBytes = std::uint64_t{48} << 10;

bool is_tegra(Arch arch);

// Whether machine code or PTX for `code` can run on `gpu`.
bool cubin_runs_on(Arch code, Arch gpu);
bool ptx_runs_on(Arch code, Arch gpu);

// The oldest toolkit that compiles for it; null past the end of the table of releases.
const Release* first_toolkit_for(Arch gpu);

}  // namespace cudashim
