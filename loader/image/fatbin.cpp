// The work on fatbins that fatbin.h does not do inline: LZ4 and zstd, the strings in an entry's header,
// entries that share one payload ("concatenated"), and writing new entries and fatbins.
#include "loader/image/fatbin.h"

#include <lz4.h>
#include <lz4hc.h>
#include <sys/mman.h>
#include <unistd.h>
#include <zstd.h>

#include <algorithm>
#include <memory>

#include "loader/image/cubin.h"
#include "loader/ptx/lexer.h"
#include "loader/support/text.h"

namespace cudashim {
namespace {

std::string unpack(std::string_view packed, std::size_t size, Compression compression) {
  if (size > kUnpackedLimit) {
    throw BadImage(
        fmt::format("its GPU code unpacks to {} bytes, over the limit of 1 GiB. No real code is that large, "
                    "so the file is damaged: install it again",
                    size));
  }
  // Checked first, so that a few damaged bytes cannot make us allocate a gigabyte.
  // A zstd frame need not declare its size, but four bytes of it give 128 KiB at most.
  const bool is_lz4 = compression == Compression::lz4;
  const auto declared = is_lz4 ? size : ZSTD_getFrameContentSize(packed.data(), packed.size());
  const bool is_plausible = declared != ZSTD_CONTENTSIZE_ERROR && size <= declared &&
                            size <= packed.size() * (is_lz4 ? 255 : 32768);
  std::string plain(is_plausible ? size : 0, '\0');
  const std::size_t got =
      is_lz4
          ? static_cast<std::size_t>(LZ4_decompress_safe(
                packed.data(), plain.data(), static_cast<int>(packed.size()), static_cast<int>(plain.size())))
          : ZSTD_decompress(plain.data(), plain.size(), packed.data(), packed.size());
  if (got != size) throw BadImage("the compressed data of its GPU code is damaged");
  return plain;
}

// The first bytes, or fewer if the data is damaged.
std::string unpack_start(std::string_view packed, std::size_t size, Compression compression) {
  if (compression == Compression::none) return std::string(packed.substr(0, size));
  std::string plain(size, '\0');
  if (compression == Compression::lz4) {
    const int wanted = static_cast<int>(size);
    const int got = LZ4_decompress_safe_partial(packed.data(), plain.data(), static_cast<int>(packed.size()),
                                                wanted, wanted);
    plain.resize(static_cast<std::size_t>(std::max(got, 0)));
    return plain;
  }
  const std::unique_ptr<ZSTD_DStream, std::size_t (*)(ZSTD_DStream*)> stream(ZSTD_createDStream(),
                                                                             ZSTD_freeDStream);
  if (!stream) throw std::bad_alloc();
  ZSTD_inBuffer from{packed.data(), packed.size(), 0};
  ZSTD_outBuffer to{plain.data(), plain.size(), 0};
  ZSTD_decompressStream(stream.get(), &to, &from);
  plain.resize(to.pos);
  return plain;
}

// For a buffer that is about to be freed. malloc would keep its pages, in holes between the results that
// stay.
void give_back_pages(std::string_view buffer) {
  const auto page = static_cast<std::size_t>(getpagesize());
  const auto address = reinterpret_cast<std::uintptr_t>(buffer.data());
  const std::size_t skipped = round_up(address, page) - address;
  if (buffer.size() >= (std::size_t{1} << 20))
    madvise(const_cast<char*>(buffer.data()) + skipped, (buffer.size() - skipped) / page * page,
            MADV_DONTNEED);
}

// Appends the packed bytes to an entry's header. `plain` may lose its contents.
void append_packed(std::string& entry, std::string_view plain, Packing packing) {
  const int size = static_cast<int>(plain.size());
  const std::size_t room =
      std::max(ZSTD_compressBound(plain.size()), static_cast<std::size_t>(LZ4_compressBound(size)));
  // Not filled with zeros, so that only the part that is used takes memory.
  const auto packed = std::make_unique_for_overwrite<char[]>(room);
  std::size_t used = 0;
  if (packing.compression == Compression::zstd) {
    used = ZSTD_compress(packed.get(), room, plain.data(), plain.size(), packing.is_tight ? 19 : 1);
  } else {
    const int most = static_cast<int>(room);
    used = static_cast<std::size_t>(
        packing.is_tight ? LZ4_compress_HC(plain.data(), packed.get(), size, most, LZ4HC_CLEVEL_MAX)
                         : LZ4_compress_default(plain.data(), packed.get(), size, most));
  }
  if (used == 0 || used > room) throw BadImage("its GPU code cannot be compressed again");
  // That costs time, and matters only beside LZ4's results, which are three times as large as zstd's.
  const bool saves_memory = packing.compression == Compression::lz4;
  if (saves_memory) give_back_pages(plain);
  // With room for its padding and the fatbin's header, so that it is not copied again.
  entry.reserve(entry.size() + used + 8 + Fatbin::kHeaderSize);
  entry.append(packed.get(), used);
  if (saves_memory) give_back_pages({packed.get(), used});
}

// As fatbinary lays them out: last in the header, behind their descriptor, with a NUL and padding.
void set_options(std::string& header, std::string_view options) {
  const std::size_t old_descriptor = entry_field::kOptionsDescriptor.in(header);
  const std::size_t end_of_name =
      std::size_t{entry_field::string_start(entry_field::kSourceNameDescriptor).in(header)} +
      entry_field::string_size(entry_field::kSourceNameDescriptor).in(header);
  if (old_descriptor >= std::max(FatbinEntry::kHeaderSize, end_of_name) && old_descriptor < header.size())
    header.resize(old_descriptor);
  const std::size_t descriptor = header.size();
  header.append(entry_field::kDescriptorSize, '\0').append(options);
  header.resize(round_up(header.size() + 1, 8));
  entry_field::kOptionsDescriptor.set(header, descriptor);
  entry_field::string_start(descriptor).set(header, descriptor + entry_field::kDescriptorSize);
  entry_field::string_size(descriptor).set(header, options.size());
}

}  // namespace

// Nothing says where it ends, but for the two strings that it may hold. Each has a NUL and is padded.
std::size_t FatbinEntry::inner_header_size(std::string_view headers) {
  if (headers.size() < kHeaderSize) return 0;
  const auto end_of_string = [&](std::size_t descriptor) {
    const std::size_t start = entry_field::string_start(descriptor).in(headers);
    return start == 0 ? 0 : start + entry_field::string_size(descriptor).in(headers) + 1;
  };
  const std::size_t options = entry_field::kOptionsDescriptor.in(headers);
  if (options + entry_field::kDescriptorSize > headers.size()) return 0;
  const std::size_t end_of_name = end_of_string(entry_field::kSourceNameDescriptor);
  const std::size_t end_of_options = options ? end_of_string(options) : 0;
  const std::size_t size = round_up(std::max({kHeaderSize, end_of_name, end_of_options}), 8);
  return size <= headers.size() ? size : 0;
}

std::string_view FatbinEntry::checked_inner_headers() const {
  if (header_.size() < entry_field::kInnerHeaders) return {};
  const std::string_view headers = header_.substr(entry_field::kInnerHeaders);
  std::string_view rest = headers;
  for (auto count = entry_field::kInnerCount.in(header_); count > 0; --count) {
    const std::size_t size = inner_header_size(rest);
    if (size == 0) return {};
    rest.remove_prefix(size);
  }
  return rest.empty() ? headers : std::string_view();
}

std::string_view FatbinEntry::compiler_options() const {
  const std::string_view all = header_;
  const std::size_t descriptor = entry_field::kOptionsDescriptor.in(all);
  if (!is_ptx() || descriptor < kHeaderSize || descriptor + entry_field::kDescriptorSize > all.size())
    return {};
  const std::size_t start = entry_field::string_start(descriptor).in(all);
  if (start > all.size()) return {};
  const std::string_view options = all.substr(start, entry_field::string_size(descriptor).in(all));
  return options.substr(0, options.find('\0'));
}

Arch FatbinEntry::target_in_text() const {
  // Compilers start with a few lines of comment.
  constexpr std::size_t kUsualHeader = 4096;
  std::string_view payload = stored_.substr(entry_field::kHeaderSize.in(stored_));
  if (compression() != Compression::none) payload = payload.substr(0, entry_field::kPackedSize.in(stored_));
  std::string start = is_concatenated() ? "" : unpack_start(payload, kUsualHeader, compression());
  // The last word may be cut short.
  start.resize(std::min(start.size(), start.rfind('\n') + 1));
  if (const auto header = read_ptx_header(start)) return header->target;
  try {
    const std::string text = contents();
    return read_ptx_header(text).value_or(PtxHeader{{}, arch(), {}, {}}).target;
  } catch (const BadImage&) {
    return arch();
  }
}

std::string FatbinEntry::contents() const {
  const std::string_view payload = stored_.substr(entry_field::kHeaderSize.in(stored_));
  std::string code = compression() == Compression::none
                         ? std::string(payload)
                         : unpack(payload.substr(0, entry_field::kPackedSize.in(stored_)),
                                  entry_field::kUnpackedSize.in(stored_), compression());
  if (is_concatenated()) {
    const std::size_t start = entry_field::kInnerCodeOffset.in(header_);
    const std::size_t size = entry_field::kPayloadSize.in(header_);
    if (start > code.size() || size > code.size() - start) throw BadImage("its GPU code is cut short");
    code = code.substr(start, size);
  }
  if (is_ptx()) code.resize(std::min(code.size(), code.find('\0')));
  return code;
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): packing destroys the code
std::string FatbinEntry::with_contents(std::string code, Packing packing, std::string_view options) const {
  std::string entry(header_);
  if (options != compiler_options()) set_options(entry, options);
  entry_field::kHeaderSize.set(entry, entry.size());
  // PTX is stored with its NUL.
  const std::string_view payload(code.c_str(), code.size() + (is_ptx() ? 1 : 0));
  std::uint64_t new_flags = flags() & ~(kLz4 | kZstd);
  if (is_ptx()) {
    if (const auto ptx = read_ptx_header(code)) {
      entry_field::kMinor.set(entry, ptx->isa.minor);
      entry_field::kMajor.set(entry, ptx->isa.major);
      entry_field::kArch.set(entry, ptx->target.number);
      new_flags &= ~(kExact | kFamily);
      if (ptx->target.scope != Arch::Scope::portable)
        new_flags |= ptx->target.scope == Arch::Scope::exact ? kExact : kFamily;
    }
  }
  const std::size_t header_size = entry.size();
  const bool packs = packing.compression != Compression::none;
  if (packs) {
    append_packed(entry, payload, packing);
    new_flags |= packing.compression == Compression::lz4 ? kLz4 : kZstd;
  } else {
    entry += payload;
  }
  const std::size_t stored_size = entry.size() - header_size;
  entry.resize(header_size + round_up(stored_size, 8));
  entry_field::kUnpackedSize.set(entry, packs ? payload.size() : 0);
  entry_field::kPackedSize.set(entry, packs ? stored_size : 0);
  entry_field::kPayloadSize.set(entry, round_up(stored_size, 8));
  entry_field::kFlags.set(entry, new_flags);
  return entry;
}

std::string FatbinEntry::new_header(int kind, Arch arch) {
  constexpr std::uint64_t kLinux64 = 0x11;
  std::string header(kHeaderSize, '\0');
  entry_field::kKind.set(header, kind);
  entry_field::kVersion.set(header, 0x0101);
  entry_field::kHeaderSize.set(header, kHeaderSize);
  entry_field::kArch.set(header, arch.number);
  entry_field::kFlags.set(header, kLinux64 | (arch.scope == Arch::Scope::exact ? kExact : 0));
  return header;
}

std::string FatbinEntry::for_cubin(const std::string& cubin, Arch arch) {
  std::string header = new_header(entry_kind::kCubin, arch);
  entry_field::kMinor.set(header, read_cubin_header(cubin).value_or(CubinHeader{}).abi);
  entry_field::kMajor.set(header, 1);
  // From Blackwell on, the header repeats which GPUs the code can run on, where PTX has its options.
  if (const std::string_view records = cubin_section(cubin, ".nv.compat");
      arch.number >= 100 && !records.empty()) {
    set_options(header, records);
    // There the NUL comes first.
    header.insert(kHeaderSize + entry_field::kDescriptorSize, 1, '\0').pop_back();
    entry_field::kFlags.set(header, entry_field::kFlags.in(header) | kHasCompatRecords);
  }
  return FatbinEntry(header, header).with_contents(cubin, {}, {});
}

std::string FatbinEntry::for_ptx(const std::string& ptx, Packing packing) {
  std::string header = new_header(entry_kind::kPtx, read_ptx_header(ptx).value().target);
  set_options(header, {});
  return FatbinEntry(header, header).with_contents(ptx, packing, {});
}

std::string Fatbin::assemble(std::string entries, std::size_t size) {
  std::string header(kMagic);
  header.resize(kHeaderSize);
  fatbin_field::kVersion.set(header, 1);
  fatbin_field::kHeaderSize.set(header, kHeaderSize);
  fatbin_field::kEntriesSize.set(header, entries.size());
  std::string bytes = std::move(entries.insert(0, header));
  if (bytes.size() >= size || bytes.size() == kHeaderSize) return bytes;

  // Readers step from one fatbin of a section to the next by its size.
  std::size_t last = 0;
  Fatbin(bytes).for_each_entry([&](const FatbinEntry& entry) {
    last = static_cast<std::size_t>(entry.bytes().data() - bytes.data());
  });
  const BinaryField<std::uint64_t> last_payload{last + entry_field::kPayloadSize.offset};
  last_payload.set(bytes, last_payload.in(bytes) + size - bytes.size());
  fatbin_field::kEntriesSize.set(bytes, size - kHeaderSize);
  bytes.resize(size);
  return bytes;
}

}  // namespace cudashim
