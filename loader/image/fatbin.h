// A fatbin holds one module in several forms: machine code for some GPUs, and PTX for the rest. NVIDIA
// documents only its wrapper; fatbin_layout.h has the rest.
#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "loader/image/fatbin_layout.h"
#include "tables/versions.h"

namespace cudashim {

// Several times the largest in NVIDIA's own libraries. LZ4 cannot go past 2 GiB either.
inline constexpr std::size_t kImageLimit = std::size_t{2} << 30;
inline constexpr std::size_t kUnpackedLimit = std::size_t{1} << 30;

struct BadImage : std::runtime_error {
  using std::runtime_error::runtime_error;
};

enum class Compression : std::uint8_t { none, lz4, zstd };

struct Packing {
  Compression compression = Compression::none;
  // It takes a hundred times as long, and is only for fitting a fatbin back into its place in a file.
  bool is_tight = false;
};

// Code as it lies in an image. Concatenated entries share their bytes, and differ only in their headers.
struct StoredCode {
  // Empty for PTX that is in no fatbin.
  std::string_view header;
  std::string_view bytes;

  // Tells it from all other code.
  const char* address() const { return header.empty() ? bytes.data() : header.data(); }
};

class FatbinEntry {
 public:
  static constexpr std::size_t kHeaderSize = 64;

  // Nothing unless a whole entry starts the bytes.
  static std::optional<FatbinEntry> at(std::string_view bytes) {
    if (bytes.size() < kHeaderSize) return std::nullopt;
    const std::size_t header = entry_field::kHeaderSize.in(bytes);
    const std::size_t payload = entry_field::kPayloadSize.in(bytes);
    if (header < kHeaderSize || header > bytes.size() || payload > bytes.size() - header) return std::nullopt;
    return FatbinEntry({bytes.data(), header}, {bytes.data(), header + payload});
  }

  bool is_ptx() const { return kind() == entry_kind::kPtx; }
  bool is_cubin() const { return kind() == entry_kind::kCubin; }
  bool is_lto() const { return kind() == entry_kind::kLto; }
  bool is_tile_ir() const { return kind() == entry_kind::kTileIr; }
  PtxIsa isa() const { return {entry_field::kMajor.in(header_), entry_field::kMinor.in(header_)}; }
  int cubin_abi() const { return entry_field::kMinor.in(header_); }
  CudaVersion tile_ir_version() const {
    return {entry_field::kTileIrMajor.in(header_), entry_field::kTileIrMinor.in(header_)};
  }
  Arch arch() const {
    const auto scope = flags() & kExact ? Arch::Scope::exact
                                        : (flags() & kFamily ? Arch::Scope::family : Arch::Scope::portable);
    return {entry_field::kArch.in(header_), scope};
  }
  Compression compression() const {
    const auto packing = entry_field::kFlags.in(stored_);
    return packing & kZstd ? Compression::zstd : (packing & kLz4 ? Compression::lz4 : Compression::none);
  }
  bool is_concatenated() const { return header_.data() != stored_.data(); }
  // As it stands in the fatbin; for a concatenated entry, together with the others.
  std::string_view bytes() const { return stored_; }
  StoredCode stored() const { return {header_, stored_}; }
  // Tells it from every other entry.
  const char* address() const { return header_.data(); }

  // What nvcc would have passed to ptxas, such as "--fmad false".
  std::string_view compiler_options() const;

  // Of PTX. The driver chooses an entry by its header, and then compiles the text, which may name another
  // target. Only the start is unpacked. If that is damaged, it is the header's.
  Arch target_in_text() const;

  // The code, unpacked; PTX without its NUL. Throws BadImage.
  std::string contents() const;

  // The bytes of an entry of its own like this one, with other code in it, and for PTX other options.
  std::string with_contents(std::string code, Packing packing, std::string_view options) const;
  static std::string for_cubin(const std::string& cubin, Arch arch);
  // It must have a readable header.
  static std::string for_ptx(const std::string& ptx, Packing packing = {});

 private:
  static constexpr std::uint64_t kLz4 = 0x2000;
  static constexpr std::uint64_t kZstd = 0x8000;
  static constexpr std::uint64_t kExact = 0x100000;
  static constexpr std::uint64_t kFamily = 0x200000;
  static constexpr std::uint64_t kHasCompatRecords = 0x1000000;

  friend class Fatbin;

  FatbinEntry(std::string_view header, std::string_view stored) : header_(header), stored_(stored) {}

  static std::string new_header(int kind, Arch arch);

  int kind() const { return entry_field::kKind.in(header_); }
  std::uint64_t flags() const { return entry_field::kFlags.in(header_); }
  // The headers of the entries that are concatenated in this one. Empty if there are none, or if they are
  // laid out in a way that we do not know.
  std::string_view inner_headers() const {
    return kind() == entry_kind::kConcatenation ? checked_inner_headers() : std::string_view();
  }
  std::string_view checked_inner_headers() const;
  // Of the first of those headers; 0 if it is cut short.
  static std::size_t inner_header_size(std::string_view headers);

  std::string_view header_;
  std::string_view stored_;
};

class Fatbin {
 public:
  static constexpr std::size_t kHeaderSize = 16;
  static constexpr std::string_view kMagic = "\x50\xed\x55\xba";

  // Nothing unless a fatbin within the size limit starts the bytes. The entries are not looked at.
  static std::optional<Fatbin> at(std::string_view bytes) {
    const std::size_t size = size_by_header(bytes);
    if (size == 0 || size > bytes.size()) return std::nullopt;
    return Fatbin({bytes.data(), size});
  }

  // 0 unless the header of a fatbin within the size limit starts the bytes.
  static std::size_t size_by_header(std::string_view bytes) {
    if (bytes.size() < kHeaderSize || fatbin_field::kMagic.in(bytes) != fatbin_field::kMagic.in(kMagic) ||
        fatbin_field::kVersion.in(bytes) != 1)
      return 0;
    const std::size_t header = fatbin_field::kHeaderSize.in(bytes);
    const std::size_t entries = fatbin_field::kEntriesSize.in(bytes);
    return header < kHeaderSize || entries > kImageLimit ? 0 : header + entries;
  }

  std::string_view bytes() const { return bytes_; }

  // Concatenated entries are visited one by one. False if an entry is malformed, after visiting those before
  // it.
  template <class Visit>
  bool for_each_entry(Visit visit) const {
    std::string_view rest = bytes_;
    for (rest.remove_prefix(fatbin_field::kHeaderSize.in(bytes_)); !rest.empty();) {
      const auto entry = FatbinEntry::at(rest);
      if (!entry) return false;
      std::string_view inner = entry->inner_headers();
      if (inner.empty()) visit(*entry);
      while (!inner.empty()) {
        const std::string_view header = inner.substr(0, FatbinEntry::inner_header_size(inner));
        visit(FatbinEntry(header, entry->bytes()));
        inner.remove_prefix(header.size());
      }
      rest.remove_prefix(entry->bytes().size());
    }
    return true;
  }

  bool is_complete() const {
    return for_each_entry([](const FatbinEntry&) {});
  }

  // A fatbin of the entries' bytes. If it is smaller than `size`, its last entry is padded to make it so.
  static std::string assemble(std::string entries, std::size_t size = 0);

 private:
  explicit Fatbin(std::string_view bytes) : bytes_(bytes) {}

  std::string_view bytes_;
};

}  // namespace cudashim
