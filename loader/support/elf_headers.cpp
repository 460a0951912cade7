// Reads the ELF header, the program headers and the dynamic section with pread, into an arena. The file may
// be damaged, so every read is bounded, and one whose segments run past its end counts as truncated.
#include "loader/support/elf_headers.h"

#include "loader/support/raw_files.h"

namespace cudashim {
namespace {

#if defined(__x86_64__)
constexpr int kMachine = EM_X86_64;
#elif defined(__aarch64__)
constexpr int kMachine = EM_AARCH64;
#endif

// It reads, and does not map: a file that shrinks under us must not raise SIGBUS.
struct HeaderReader {
  int file;
  std::uint64_t size;
  Arena& arena;

  bool fits(std::uint64_t offset, std::uint64_t length) const {
    return offset <= size && length <= size - offset;
  }

  // As many as the file has, and zeros after them.
  template <class T>
  List<T> read(std::uint64_t offset, size_t count) const {
    T* const items = arena.allocate<T>(count + 1);
    if (!items) return {};
    const ssize_t got = TEMP_FAILURE_RETRY(pread(file, items, count * sizeof(T), static_cast<off_t>(offset)));
    return {items, got < 0 ? 0 : static_cast<size_t>(got) / sizeof(T)};
  }

  const char* string_at(std::uint64_t offset) const {
    // A run path can take many kilobytes.
    for (size_t length = 128; length <= size_t{1} << 21; length *= 4) {
      const List<char> text = read<char>(offset, length);
      if (text.items && strlen(text.items) < length) return text.items;
    }
    return "";
  }

  Links links(const List<Elf64_Phdr>& segments) const {
    constexpr size_t kMostEntries = 1 << 16;
    const Elf64_Phdr* dynamic = std::ranges::find(segments, Elf64_Word{PT_DYNAMIC}, &Elf64_Phdr::p_type);
    if (dynamic == segments.end()) return {};
    const auto entries =
        read<Elf64_Dyn>(dynamic->p_offset, std::min(dynamic->p_filesz / sizeof(Elf64_Dyn), kMostEntries));
    const Elf64_Dyn* strings = std::ranges::find(entries, DT_STRTAB, &Elf64_Dyn::d_tag);
    if (strings == entries.end()) return {};
    for (const Elf64_Phdr& segment : segments) {
      const std::uint64_t inside = strings->d_un.d_ptr - segment.p_vaddr;
      if (segment.p_type != PT_LOAD || inside >= segment.p_filesz) continue;
      return links_in(entries.items, arena,
                      [&](std::uint64_t offset) { return string_at(segment.p_offset + inside + offset); });
    }
    return {};
  }

  Defect read_into(ElfHeaders& headers) const {
    if (size == 0) return Defect::empty;
    const Elf64_Ehdr* header = read<Elf64_Ehdr>(0, 1).items;
    if (!header || memcmp(header->e_ident, ELFMAG, SELFMAG) != 0) return Defect::not_elf;
    if (!fits(0, sizeof *header)) return Defect::truncated;
    if (header->e_ident[EI_CLASS] != ELFCLASS64) return Defect::other_machine;
    const auto segments = read<Elf64_Phdr>(header->e_phoff, header->e_phnum);
    headers.links = links(segments);
    headers.has_all_sections = fits(header->e_shoff, header->e_shnum * sizeof(Elf64_Shdr));
    if (header->e_machine != kMachine) return Defect::other_machine;
    if (header->e_type != ET_DYN) return Defect::not_library;
    const auto is_there = [&](const Elf64_Phdr& s) {
      return s.p_type != PT_LOAD || fits(s.p_offset, s.p_filesz);
    };
    const bool has_all_segments =
        segments.count > 0 && segments.count == header->e_phnum && std::ranges::all_of(segments, is_there);
    return has_all_segments ? Defect::none : Defect::truncated;
  }
};

}  // namespace

ElfHeaders read_elf_headers(int file, const struct stat& status, Arena& arena) {
  ElfHeaders headers;
  if (file >= 0) {
    headers.identity = {status.st_dev, status.st_ino};
    headers.defect = HeaderReader{file, static_cast<std::uint64_t>(status.st_size), arena}.read_into(headers);
  } else if (errno == EINVAL) {
    headers.defect = Defect::not_regular;
  } else {
    headers.error = errno;
    if (errno != ENOENT && errno != ENOTDIR && errno != ELOOP) headers.defect = Defect::unreadable;
  }
  return headers;
}

ElfHeaders read_elf_headers(const char* path, Arena& arena) {
  struct stat status{};
  const int file = open_regular(path, status);
  const ElfHeaders headers = read_elf_headers(file, status, arena);
  if (file >= 0) close(file);
  return headers;
}

}  // namespace cudashim
