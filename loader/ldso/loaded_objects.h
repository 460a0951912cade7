// What the system loader has in this process already.
#pragma once

#include <link.h>

#include "loader/support/elf_headers.h"

namespace cudashim::ldso {

// A file that the loader has mapped, or would try to.
struct File {
  // Empty if there is none.
  const char* path = "";
  ElfHeaders headers;
  // Found by a run path of the file that needs it, or of one above that: it was built for this copy.
  bool is_on_run_path = false;
  bool is_loaded = false;
  // Those by which a loaded one was asked for. It also answers to its path and its SONAME.
  Names names;

  bool is_usable() const { return is_loaded || headers.defect == Defect::none; }
  bool answers_to(const char* name) const;
};

// It holds a lock of the loader's, which a child that is forked meanwhile would inherit.
List<File> loaded_objects(Arena& arena);
// Whether some object has been asked for by this name or path. With a dynamic section, only its object
// counts. The caller must hold the system loader's lock.
bool is_loaded_as(const char* name, const Elf64_Dyn* entries = nullptr);
// True for the dynamic section of a preloaded library, and of any other that stands before the system loader
// in its list. It takes no lock.
bool came_with_program(const Elf64_Dyn* entries);

// The handles of the program and of the system loader itself; null without glibc.
link_map* program_map();
link_map* loader_map();
// 28 for glibc 2.28.
int glibc_minor();
Links program_links(Arena& arena);

// The file that is loaded at an address; empty if none is.
const char* file_at(const void* address);

struct FilePosition {
  const char* file = "";
  size_t offset = 0;
};
// Where the byte at an address was loaded from.
FilePosition origin_of(const void* address);
// The loaded segment that holds an address; empty if none does.
std::string_view segment_at(const void* address);
// Where a table such as DT_SYMTAB is, in the object that holds an address; null if it has none.
void* table_of(const void* address, Elf64_Sxword tag);

// Whether these bytes of a library hold the symbol that marks a copy of the shim.
bool names_the_front(std::string_view bytes);
// A library with the driver's SONAME that came in past the shim, as under its versioned name; or null.
const char* file_of_loaded_driver();
// An address in the first loaded object that links the driver, or null.
const void* first_object_linking_driver();

// The first value with this tag, or 0. For a tag that gives an address, use table_of.
Elf64_Xword value_in(const Elf64_Dyn* entries, Elf64_Sxword tag);

}  // namespace cudashim::ldso
