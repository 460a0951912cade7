// Whether a driver would refuse an image, from its headers alone. Most images need nothing, and a
// library may load thousands, so nothing here decompresses or allocates.
#pragma once

#include <optional>
#include <span>

#include "loader/image/image.h"
#include "tables/versions.h"

namespace cudashim {

struct Target {
  CudaVersion cuda;
  PtxIsa isa;
  std::span<const Arch> gpus;
  // Ahead of time the GPU is unknown, so every entry counts that the driver could use for any.
  bool any_gpu = false;
  bool has_jit = true;
  bool force_ptx = false;   // CUDA_FORCE_PTX_JIT
  bool prefer_ptx = false;  // CU_PREFER_PTX

  static Target of_driver(CudaVersion cuda);
  bool reads_zstd() const { return cuda >= CudaVersion{12, 4}; }
  bool is_too_new(const FatbinEntry& cubin) const;
};

struct Plan {
  bool unpack = false;
  // The PTX that the driver would use is newer than it can read.
  bool lower = false;
  // The driver would pick a cubin of a newer major version, although there is PTX too.
  bool drop_cubins = false;
  bool uses_ptx = false;
  PtxIsa isa;  // the newest that it would use

  bool needs_rewrite() const { return unpack || lower || drop_cubins; }
};

// The entry that the driver would load for a GPU, once cubins that are too new for it are out of the way.
std::optional<FatbinEntry> select_entry(const Fatbin& fatbin, Arch gpu, const Target& target);

// Whether `entry` is selected for any of the target's GPUs.
bool is_used(const FatbinEntry& entry, const Fatbin& fatbin, const Target& target);

// False if no choice of GPUs could make a repair necessary, so that they need not be asked for.
bool may_need_repair(const Image& image, const Target& target);

// A malformed image needs nothing: it is the driver's to refuse.
Plan plan_repair(const Image& image, const Target& target);

}  // namespace cudashim
