// A fatbin holds one module in several forms: machine code for some GPUs, and PTX for the rest. NVIDIA
// documents only its wrapper; the layout here was read off nvcc's output, and is little-endian.
//
//   header: u32 magic, u16 version, u16 header size, u64 size of the entries
//   entry:   0 u16 kind              20 u32 offset of (u32 offset, u32 size) of the compiler's options
//            4 u32 header size       24 u16 minor, u16 major: PTX version, or a cubin's ABI version
//            8 u64 padded payload    28 u32 architecture
//           16 u32 compressed size   40 u64 flags              56 u64 uncompressed size
#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "loader/support/bytes.h"
#include "tables/versions.h"

namespace cudashim {

// Several times the largest in NVIDIA's own libraries. LZ4 cannot go past 2 GiB either.
inline constexpr std::size_t kImageLimit = std::size_t{2} << 30;
inline constexpr std::size_t kUnpackedLimit = std::size_t{1} << 30;

struct BadImage : std::runtime_error {
  using std::runtime_error::runtime_error;
};

enum class Compression : std::uint8_t { none, lz4, zstd };

class FatbinEntry {
 public:
  static constexpr std::size_t kHeaderSize = 64;

  // Nothing unless a whole entry starts the bytes.
  static std::optional<FatbinEntry> at(std::string_view bytes) {
    if (bytes.size() < kHeaderSize) return std::nullopt;
    const std::size_t header = load<std::uint32_t>(bytes, 4);
    const std::size_t payload = load<std::uint64_t>(bytes, 8);
    if (header < kHeaderSize || header > bytes.size() || payload > bytes.size() - header) return std::nullopt;
    return FatbinEntry({bytes.data(), header + payload});
  }

  bool is_ptx() const { return load<std::uint16_t>(bytes_, 0) == 1; }
  bool is_cubin() const { return load<std::uint16_t>(bytes_, 0) == 2; }
  PtxIsa isa() const { return {load<std::uint16_t>(bytes_, 26), load<std::uint16_t>(bytes_, 24)}; }
  int cubin_abi() const { return load<std::uint16_t>(bytes_, 24); }
  Arch arch() const {
    const auto scope = flags() & kExact ? Arch::Scope::exact
                                        : (flags() & kFamily ? Arch::Scope::family : Arch::Scope::portable);
    return {load<std::int32_t>(bytes_, 28), scope};
  }
  Compression compression() const {
    return flags() & kZstd ? Compression::zstd : (flags() & kLz4 ? Compression::lz4 : Compression::none);
  }
  std::string_view bytes() const { return bytes_; }

  // What nvcc would have passed to ptxas, such as "--fmad false".
  std::string_view compiler_options() const;

  // The code, unpacked; PTX without its NUL. Throws BadImage.
  std::string contents() const;

  // The bytes of this entry with other code in it.
  std::string with_contents(std::string_view code, Compression compression) const;
  static std::string for_cubin(std::string_view cubin, Arch arch);

 private:
  static constexpr std::uint64_t kLz4 = 0x2000;
  static constexpr std::uint64_t kZstd = 0x8000;
  static constexpr std::uint64_t kExact = 0x100000;
  static constexpr std::uint64_t kFamily = 0x200000;

  explicit FatbinEntry(std::string_view bytes) : bytes_(bytes) {}

  std::uint64_t flags() const { return load<std::uint64_t>(bytes_, 40); }
  std::string_view header() const { return bytes_.substr(0, load<std::uint32_t>(bytes_, 4)); }

  std::string_view bytes_;
};

class Fatbin {
 public:
  static constexpr std::size_t kHeaderSize = 16;
  static constexpr std::string_view kMagic = "\x50\xed\x55\xba";

  // Nothing unless a fatbin within the size limit starts the bytes. The entries are not looked at.
  static std::optional<Fatbin> at(std::string_view bytes) {
    if (bytes.size() < kHeaderSize || load<std::uint32_t>(bytes, 0) != load<std::uint32_t>(kMagic, 0) ||
        load<std::uint16_t>(bytes, 4) != 1)
      return std::nullopt;
    const std::size_t header = load<std::uint16_t>(bytes, 6);
    const std::size_t entries = load<std::uint64_t>(bytes, 8);
    if (header < kHeaderSize || entries > kImageLimit || header + entries > bytes.size()) return std::nullopt;
    return Fatbin({bytes.data(), header + entries});
  }

  std::string_view bytes() const { return bytes_; }

  // False if an entry is malformed, after visiting those before it.
  template <class Visit>
  bool for_each_entry(Visit visit) const {
    std::string_view rest = bytes_;
    for (rest.remove_prefix(load<std::uint16_t>(bytes_, 6)); !rest.empty();) {
      const auto entry = FatbinEntry::at(rest);
      if (!entry) return false;
      visit(*entry);
      rest.remove_prefix(entry->bytes().size());
    }
    return true;
  }

  bool is_whole() const {
    return for_each_entry([](const FatbinEntry&) {});
  }

  // A fatbin of the entries' bytes. If it is smaller than `size`, its last entry is padded to make it so.
  static std::string assemble(std::string_view entries, std::size_t size = 0);

 private:
  explicit Fatbin(std::string_view bytes) : bytes_(bytes) {}

  std::string_view bytes_;
};

}  // namespace cudashim
