// Tells an image's format by its first bytes. The driver's load calls pass a pointer and no size, so an image
// in memory is read only as far as its magic number and headers allow.
#include "loader/image/image.h"

#include <elf.h>

#include <cstring>

#include "loader/image/cubin.h"
#include "loader/ptx/lexer.h"

namespace cudashim {
namespace {

// Byte by byte, since the image may be a string that is shorter than the magic.
bool starts_with(const void* start, std::string_view magic) {
  const auto* bytes = static_cast<const char*>(start);
  return start && bytes[0] == magic[0] && bytes[1] == magic[1] && bytes[2] == magic[2] &&
         bytes[3] == magic[3];
}

constexpr std::string_view kTileIrMagic("\x7fTileIR\0", 8);
constexpr std::size_t kTileIrHeaderSize = 12;

Image as_binary(std::string_view bytes) {
  if (read_cubin_header(bytes)) return {Image::Kind::cubin, bytes};
  const bool is_tile_ir = bytes.starts_with(kTileIrMagic) && bytes.size() >= kTileIrHeaderSize;
  return is_tile_ir ? Image{Image::Kind::tile_ir, bytes} : Image{};
}

[[gnu::noinline]] Image as_ptx(std::string_view text) {
  return text.size() <= kImageLimit && read_ptx_header(text) ? Image{Image::Kind::ptx, text} : Image{};
}

}  // namespace

std::string_view Image::fatbin_bytes(const void* start) {
  if (!starts_with(start, Fatbin::kMagic)) return {};
  const auto fatbin = Fatbin::at({static_cast<const char*>(start), 2 * kImageLimit});
  return fatbin ? fatbin->bytes() : std::string_view();
}

[[gnu::flatten]] Image Image::in_memory(const void* start) {
  if (!start) return {};
  const auto* wrapper =
      starts_with(start, FatbinWrapper::kMagic) ? static_cast<const FatbinWrapper*>(start) : nullptr;
  if (wrapper && wrapper->version != 1 && wrapper->version != 2) return {};
  if (const std::string_view fatbin = fatbin_bytes(wrapper ? wrapper->fatbin : start); !fatbin.empty()) {
    return {Kind::fatbin, fatbin, wrapper};
  }
  const auto* text = static_cast<const char*>(start);
  if (starts_with(start, ELFMAG)) return as_binary({text, sizeof(Elf64_Ehdr)});
  if (strcmp(text, kTileIrMagic.data()) == 0) return as_binary({text, kTileIrHeaderSize});
  // Every binary format has a NUL among its first bytes.
  return as_ptx({text, strnlen(text, kImageLimit + 1)});
}

Image Image::in_file(std::string_view bytes) {
  if (const auto fatbin = Fatbin::at(bytes)) return {Kind::fatbin, fatbin->bytes()};
  if (!read_ptx_header(bytes)) return as_binary(bytes);
  return as_ptx(bytes.substr(0, bytes.substr(0, kImageLimit + 1).find('\0')));
}

}  // namespace cudashim
