// nvcc's own sections hold nothing but fatbins, so they are walked from one to the next. Other data is
// searched for the magic number, and a hit there counts only if it parses and holds loadable code.
#include "loader/image/embedded.h"

#include "loader/support/text.h"

namespace cudashim {
namespace {

// An entry that is larger than this has real code, so it need not be unpacked to tell.
constexpr std::size_t kLargestPlaceholder = 4096;

// `nvcc --enable-tile` gives every source file without tile code one of these, and nothing ever launches it.
bool is_tile_placeholder(const Fatbin& fatbin) {
  std::optional<bool> is_placeholder;
  fatbin.for_each_entry([&](const FatbinEntry& entry) {
    is_placeholder =
        is_placeholder.value_or(true) && entry.is_tile_ir() && contains(entry.contents(), "__$dummy_kernel");
  });
  return is_placeholder.value_or(false);
}

// One with LTO code is an input to a link at run time, as in cuSPARSE, and is never loaded as it is.
bool is_loadable(const Fatbin& fatbin) {
  bool has_code = false;
  bool has_lto = false;
  const bool is_complete = fatbin.for_each_entry([&](const FatbinEntry& entry) {
    has_code |= entry.is_ptx() || entry.is_cubin() || entry.is_tile_ir();
    has_lto |= entry.is_lto();
  });
  return is_complete && has_code && !has_lto;
}

bool is_nvcc_section(const ElfFile::Section& section) {
  return section.name == ".nv_fatbin" || section.name == "__nv_relfatbin";
}

// A fatbin whose large PTX and cubins are cut short, so that a gigabyte of them need not be read. Empty if an
// entry is malformed.
std::string read_abridged(const ElfFile& elf, std::uint64_t start, std::uint64_t end) {
  std::string entries;
  while (start < end) {
    std::string entry = elf.read(start, std::min<std::uint64_t>(end - start, kLargestPlaceholder + 8));
    if (entry.size() < FatbinEntry::kHeaderSize) return {};
    const std::uint64_t header = entry_field::kHeaderSize.in(entry);
    const std::uint64_t payload = entry_field::kPayloadSize.in(entry);
    if (header < FatbinEntry::kHeaderSize || header > end - start || payload > end - start - header)
      return {};
    const auto kind = entry_field::kKind.in(entry);
    if (header + payload <= entry.size()) {
      entry.resize(header + payload);
    } else if (header < entry.size() && (kind == entry_kind::kPtx || kind == entry_kind::kCubin)) {
      entry_field::kPayloadSize.set(entry, entry.size() - header);
    } else {
      entry = elf.read(start, header + payload);
    }
    entries += entry;
    start += header + payload;
  }
  return Fatbin::assemble(std::move(entries));
}

// Zeros pad each fatbin to its alignment.
void add_packed(std::string_view rest, const MappedFile& file, std::vector<Fatbin>& fatbins) {
  for (std::size_t start = 0; (start = rest.find_first_not_of('\0')) != std::string_view::npos;) {
    rest.remove_prefix(start);
    const auto fatbin = Fatbin::at(rest);
    if (!fatbin || !fatbin->is_complete()) {
      throw BadImage(fmt::format("the fatbin at offset {} is malformed or over 2 GiB",
                                 rest.data() - file.bytes().data()));
    }
    if (!is_tile_placeholder(*fatbin)) fatbins.push_back(*fatbin);
    rest.remove_prefix(fatbin->bytes().size());
    file.note_read(fatbin->bytes().size());
  }
}

// cuFFT, and programs that load their own modules, keep them among their other data.
void add_scattered(std::string_view rest, const MappedFile& file, std::vector<Fatbin>& fatbins) {
  for (std::size_t start = 0; (start = file.find(rest, Fatbin::kMagic)) != std::string_view::npos;) {
    rest.remove_prefix(start);
    const auto fatbin = Fatbin::at(rest);
    const bool is_one = fatbin && is_loadable(*fatbin);
    if (is_one) fatbins.push_back(*fatbin);
    const std::size_t passed = is_one ? fatbin->bytes().size() : 1;
    rest.remove_prefix(passed);
    file.note_read(passed);
  }
}

}  // namespace

std::vector<Fatbin> embedded_fatbins(const ElfFile& elf, const MappedFile& file, Sections where) {
  const std::string_view bytes = file.bytes();
  const std::vector<ElfFile::Section> sections = elf.sections();
  std::vector<Fatbin> fatbins;
  // The section table may have been stripped.
  if (sections.empty() && where == Sections::all_data) add_scattered(bytes, file, fatbins);
  for (const ElfFile::Section& section : sections) {
    const bool is_nvccs = is_nvcc_section(section);
    const bool is_other_data = where == Sections::all_data && section.is_loaded_data;
    if (!is_nvccs && !is_other_data) continue;
    if (section.offset > bytes.size() || section.size > bytes.size() - section.offset)
      throw BadImage(fmt::format("section {} reaches past the end of the file", section.name));
    (is_nvccs ? add_packed : add_scattered)(bytes.substr(section.offset, section.size), file, fatbins);
  }
  return fatbins;
}

void read_embedded_fatbins(const ElfFile& elf, const std::function<void(const Fatbin&)>& visit) {
  std::vector<ElfFile::Section> sections = elf.sections();
  // The section table may have been stripped.
  if (sections.empty()) sections.push_back({"", 0, INT64_MAX, 0, true, true});
  for (const ElfFile::Section& section : sections) {
    if (!is_nvcc_section(section) && !section.is_loaded_data) continue;
    const std::uint64_t end = section.offset + section.size;
    std::uint64_t next = section.offset;
    while (const auto start = find_in_file(elf.descriptor(), Fatbin::kMagic, next, end - next)) {
      const std::string header = elf.read(*start, Fatbin::kHeaderSize);
      const std::size_t size = Fatbin::size_by_header(header);
      const bool fits = size > 0 && size <= end - *start;
      const std::string bytes =
          fits ? read_abridged(elf, *start + fatbin_field::kHeaderSize.in(header), *start + size) : "";
      const auto fatbin = Fatbin::at(bytes);
      const bool is_one = fatbin && (is_nvcc_section(section) ? fatbin->is_complete() : is_loadable(*fatbin));
      if (is_one && !is_tile_placeholder(*fatbin)) visit(*fatbin);
      next = *start + (is_one ? size : 1);
    }
  }
}

bool has_kernels(const Fatbin& fatbin) {
  bool found = false;
  fatbin.for_each_entry([&](const FatbinEntry& entry) {
    const bool is_code = entry.is_ptx() || entry.is_cubin() || entry.is_tile_ir();
    if (!is_code || found) return;
    if (entry.is_tile_ir() || entry.bytes().size() > kLargestPlaceholder) {
      found = true;
      return;
    }
    const std::string code = entry.contents();
    found = entry.is_ptx() ? contains(code, ".entry") || contains(code, ".func") : contains(code, ".text.");
  });
  return found;
}

std::vector<Fatbin> fatbins_anywhere_in(std::string_view bytes) {
  std::vector<Fatbin> fatbins;
  for (std::size_t start = 0; (start = bytes.find(Fatbin::kMagic)) != std::string_view::npos;) {
    bytes.remove_prefix(start);
    const auto fatbin = Fatbin::at(bytes);
    bytes.remove_prefix(fatbin ? fatbin->bytes().size() : 1);
    if (fatbin) fatbins.push_back(*fatbin);
  }
  return fatbins;
}

}  // namespace cudashim
