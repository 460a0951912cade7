// A cubin is an ELF file of machine code for one generation of GPUs. This reads which GPU it is for, which
// compiler made it, and its ABI version, for which an older driver may refuse it.
#pragma once

#include <optional>
#include <string_view>

#include "tables/versions.h"

namespace cudashim {

// From the ELF header of a file of machine code.
struct CubinHeader {
  int abi = 0;
  Arch arch;
};

std::optional<CubinHeader> read_cubin_header(std::string_view bytes);
// Empty if it has none of that name.
std::string_view cubin_section(std::string_view bytes, std::string_view name);

// The target of the PTX that it was compiled from, which the driver reports for its kernels; 0 if it does not
// say.
int cubin_ptx_target(std::string_view bytes);

// The compiler's version, where the cubin records it.
std::optional<CudaVersion> cubin_toolkit(std::string_view bytes);

inline constexpr std::string_view kBannerLead = "Cuda compilation tools, release ";

// From the words with which the toolkit's programs answer --version.
std::optional<CudaVersion> release_in_banner(std::string_view bytes);

// ABI 8 came with CUDA 12.8 for Blackwell, and with CUDA 13 for the older GPUs.
constexpr int cuda_major_needed(int abi, Arch arch) { return abi >= 8 && arch.number < 100 ? 13 : 0; }

}  // namespace cudashim
