// What the system loader reads of a file before it maps it. Like the loader, this goes by the program headers
// and needs no sections. The front uses it too, so it needs libc alone; elf_file.h reads the rest.
#pragma once

#include <elf.h>
#include <sys/stat.h>

#include <cstdint>

#include "loader/support/arena.h"

namespace cudashim {

// Why a file cannot be loaded as a library here.
enum class Defect : std::uint8_t {
  none,
  missing,
  dangling,
  unreadable,
  not_regular,
  empty,
  not_elf,
  other_machine,
  not_library,
  truncated,
};

// The system loader moves on from these, and fails on the others.
inline bool loader_skips(Defect defect) {
  return defect == Defect::missing || defect == Defect::dangling || defect == Defect::unreadable ||
         defect == Defect::other_machine;
}

// From a dynamic section.
struct Links {
  const char* soname = "";
  Names needed;
  // DT_RUNPATH, else DT_RPATH.
  const char* run_path = "";
  bool is_runpath = false;
  bool is_program = false;
  bool binds_now = false;
  bool skips_default_directories = false;
};

// `string_at` gives the text at an offset in the section's strings.
template <class StringAt>
Links links_in(const Elf64_Dyn* entry, Arena& arena, StringAt string_at) {
  Links links;
  for (; entry && entry->d_tag != DT_NULL; ++entry) {
    const auto [tag, value] = std::pair(entry->d_tag, entry->d_un.d_val);
    if (tag == DT_SONAME) links.soname = string_at(value);
    if (tag == DT_NEEDED) links.needed.add(arena, string_at(value));
    if (tag == DT_RUNPATH || (tag == DT_RPATH && !links.is_runpath)) links.run_path = string_at(value);
    links.is_runpath |= tag == DT_RUNPATH;
    links.is_program |= tag == DT_DEBUG;
    links.binds_now |= tag == DT_BIND_NOW || (tag == DT_FLAGS && value & DF_BIND_NOW);
    links.skips_default_directories |= tag == DT_FLAGS_1 && value & DF_1_NODEFLIB;
  }
  return links;
}

struct ElfHeaders {
  Defect defect = Defect::missing;
  // The errno of a file that did not open.
  int error = 0;
  // A file that has lost only these still loads.
  bool has_all_sections = false;
  std::pair<dev_t, ino_t> identity;
  Links links;
};

// `file` and `status` are what open_regular has just given, and errno is as it left it.
ElfHeaders read_elf_headers(int file, const struct stat& status, Arena& arena);
ElfHeaders read_elf_headers(const char* path, Arena& arena);

}  // namespace cudashim
