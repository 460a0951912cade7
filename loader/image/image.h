// GPU code as an application hands it to the driver. A view: it owns nothing and writes nothing.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "loader/image/fatbin.h"

namespace cudashim {

// What nvcc puts around a fatbin for the runtime, as in fatbinary_section.h.
struct FatbinWrapper {
  static constexpr std::string_view kMagic = "\xb1\x43\x62\x46";

  std::int32_t magic;
  std::int32_t version;
  const void* fatbin;
  // Version 2, for separate compilation: the fatbins of the linked objects, ending in null. The driver
  // links them anew for a GPU that `fatbin` has no machine code for.
  const void* const* prelinked;
};

struct Image {
  // `other` is malformed or oversized, or of a format that we do not know.
  enum class Kind : std::uint8_t { other, ptx, fatbin, cubin, tile_ir };

  Kind kind = Kind::other;
  // PTX without its NUL, or the fatbin. Of a cubin or Tile IR, the header at least.
  std::string_view bytes;
  const FatbinWrapper* wrapper = nullptr;

  // The image's own headers give its size.
  static Image in_memory(const void* start);
  // Never a wrapper, whose pointers would mean nothing in a file.
  static Image in_file(std::string_view bytes);

  // The others can only be judged.
  bool is_repairable() const { return kind == Kind::ptx || kind == Kind::fatbin; }
  // Of Tile IR, which is numbered like the CUDA release that first reads it.
  CudaVersion tile_ir_version() const { return {load<std::uint8_t>(bytes, 8), load<std::uint8_t>(bytes, 9)}; }

  // The fatbin, and then a wrapper's prelinked ones. False if one is malformed.
  template <class Visit>
  bool for_each_fatbin(Visit visit) const {
    const auto visit_at = [&](std::string_view start) {
      const auto fatbin = Fatbin::at(start);
      if (fatbin) visit(*fatbin);
      return fatbin.has_value();
    };
    if (!visit_at(bytes)) return false;
    const void* const* next = wrapper && wrapper->version == 2 ? wrapper->prelinked : nullptr;
    for (; next && *next; ++next) {
      if (!visit_at(fatbin_bytes(*next))) return false;
    }
    return true;
  }

 private:
  // Empty if there is no fatbin there.
  static std::string_view fatbin_bytes(const void* start);
};

// listing.cpp
struct CodeListing {
  std::set<Arch> cubins;
  std::set<std::pair<Arch, PtxIsa>> ptx;
  std::set<CudaVersion> tile_ir;

  void add(const Image& image);
  // "machine code for sm_80 sm_90; PTX 8.4 for sm_90"; empty if there is none.
  std::string str() const;
};

}  // namespace cudashim
