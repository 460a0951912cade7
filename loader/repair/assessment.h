// Whether a driver would refuse an image, from its headers alone. Most images need nothing, and a
// library may load thousands, so nothing here decompresses or allocates.
#pragma once

#include <algorithm>
#include <cstdint>

#include "loader/image/image.h"
#include "loader/repair/target.h"

namespace cudashim {

// Why the driver would refuse an image as it is.
enum class Fault : std::uint8_t {
  none,
  // A repair may help with these.
  packing,  // it cannot unpack the entry, or takes machine code that is too new although there is PTX
  newer_ptx,
  missing_jit,
  other_target,  // its PTX would do under another target; only a plan finds that
  // No repair helps with these.
  hidden_target,  // the PTX is for another GPU than its header says; only a plan finds that
  disabled_jit,
  no_code,
  newer_cubin,
  newer_tile_ir,
};

struct Assessment {
  // Where GPUs differ, one that a repair may help with.
  Fault fault = Fault::none;
  bool unpack_zstd = false;
  bool unpack_concatenated = false;
  bool drop_cubins = false;
  bool uses_ptx = false;
  // The newest of each that it would use.
  PtxIsa isa;
  CudaVersion tile_ir;

  // Sets `fault` to the worst that the other fields show.
  void conclude(const Target& target);

  bool may_be_repaired() const {
    return fault == Fault::packing || fault == Fault::newer_ptx || fault == Fault::missing_jit ||
           fault == Fault::other_target;
  }
};

// A quick look. False if no repair can be necessary, on the target's GPUs or on some of them.
bool may_need_repair(const Image& image, const Target& target);
// False if each GPU has machine code.
bool may_lack_code(const Image& image, const Target& target);

// A malformed image has no fault: it is the driver's to refuse.
Assessment assess(const Image& image, const Target& target);

// Whether the driver would link a wrapper's prelinked fatbins, because the linked one does not serve a GPU.
bool needs_prelinked(const Image& image, const Target& target);

}  // namespace cudashim
