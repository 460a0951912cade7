// What a driver can take, for which GPUs, and which entry of a fatbin it would use.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "loader/image/fatbin.h"
#include "tables/versions.h"

namespace cudashim {

// The driver's own compiler for PTX.
enum class Jit : std::uint8_t { available, missing, disabled };

// The variables with which users steer the driver's compiler.
struct JitSwitches {
  bool forced = false;    // CUDA_FORCE_PTX_JIT
  bool disabled = false;  // CUDA_DISABLE_PTX_JIT

  static JitSwitches from_environment();
};

struct Target {
  CudaVersion cuda;
  PtxIsa isa;
  std::span<const Arch> gpus;
  // Ahead of time the GPU may be unknown. Then every entry counts that the driver could use for any.
  bool any_gpu = false;
  Jit jit = Jit::available;
  bool force_ptx = false;
  bool prefer_ptx = false;  // CU_PREFER_PTX

  Target for_gpu(const Arch& gpu) const {
    Target one = *this;
    one.gpus = {&gpu, 1};
    return one;
  }
  static Target of_driver(CudaVersion cuda, JitSwitches switches = {}, bool has_jit_library = true);

  bool reads_zstd() const { return cuda >= CudaVersion{12, 4}; }
  // The first release whose tools write it. Whether any earlier driver reads it is unknown.
  bool reads_concatenated() const { return cuda >= CudaVersion{13, 4}; }
  bool can_unpack(const FatbinEntry& entry) const {
    return (entry.compression() != Compression::zstd || reads_zstd()) &&
           (!entry.is_concatenated() || reads_concatenated());
  }
  bool is_too_new(const FatbinEntry& cubin) const;
};

// Where a repaired fatbin goes, which decides what it holds.
enum class Destination : std::uint8_t {
  // It may stay in memory for the whole job. So it is packed, and has no PTX or cubin that the GPUs would not
  // use.
  driver,
  // It keeps every entry, except concatenated ones that the GPUs would not use.
  linker,
  file,
  // A place in a file. It is packed and padded to its old size, if that is possible.
  same_place,
};

// The entry that the driver would load for a GPU, once it can unpack them all, and cubins that are too new
// for it are out of the way.
std::optional<FatbinEntry> select_entry(const Fatbin& fatbin, Arch gpu, const Target& target);

// Whether `entry` is selected for any of the target's GPUs.
bool is_used(const FatbinEntry& entry, const Fatbin& fatbin, const Target& target);

}  // namespace cudashim
