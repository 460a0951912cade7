// Changes what the front offers to the system loader, by editing this process's copy of its dynamic tables.
//
// dlsym must fail for a function that the driver lacks, because callers choose by what they find: Numba takes
// cuCtxGetDevice_v2 if it is there, and dies if it only returns an error. An IFUNC that returns null will not
// do. Before glibc 2.34 that leaves dlerror() empty, and Python's ctypes crashes on the null message. But
// every glibc passes over a local symbol, and then fails in the ordinary way.
//
// The front can also step aside altogether. It then has neither the driver's SONAME nor its functions, so the
// system loader searches for the real driver, and succeeds or fails exactly as it does without the shim.
#include <link.h>
#include <sys/mman.h>

#include <atomic>

#include "loader/ldso/loaded_objects.h"
#include "loader/ldso/loader_lock.h"
#include "shim/front/front.h"
#include "shim/front/symbols.h"

// NOLINTNEXTLINE(bugprone-reserved-identifier): the linker's name for this library's first byte
extern "C" [[gnu::visibility("hidden")]] char __ehdr_start[];

namespace cudashim::front {
namespace {

std::atomic<Exports> current_exports = Exports::everything;

bool is_offered(Exports exports, const Elf64_Sym& symbol, size_t function) {
  if (exports == Exports::nothing) return false;
  const bool is_for_linking = ELF64_ST_TYPE(symbol.st_info) != STT_GNU_IFUNC;
  return cudashim_slots[function].load() || (is_for_linking && exports == Exports::drivers_and_stand_ins);
}

void edit_tables(Exports exports) {
  auto* const symbols = static_cast<Elf64_Sym*>(ldso::table_of(__ehdr_start, DT_SYMTAB));
  auto* const strings = static_cast<char*>(ldso::table_of(__ehdr_start, DT_STRTAB));
  const auto* const hashes = static_cast<const Elf64_Word*>(ldso::table_of(__ehdr_start, DT_HASH));
  if (!symbols || !strings || !hashes) return;
  const List<Elf64_Sym> table{symbols, hashes[1]};
  char* const soname = strings + ldso::value_in(_DYNAMIC, DT_SONAME);
  // The tables lie in the first segment, which -z separate-code keeps free of code.
  char* const end = std::max(soname + 1, reinterpret_cast<char*>(table.end()));
  const auto length = static_cast<size_t>(end - __ehdr_start);
  if (mprotect(__ehdr_start, length, PROT_READ | PROT_WRITE) != 0) return;

  // Each page that is written costs a copy, so only what changes is written.
  for (Elf64_Sym& symbol : table) {
    const size_t function = function_at(__ehdr_start + symbol.st_value);
    if (function >= kFunctionCount) continue;
    const int binding = is_offered(exports, symbol, function) ? STB_GLOBAL : STB_LOCAL;
    if (ELF64_ST_BIND(symbol.st_info) != binding)
      symbol.st_info = static_cast<unsigned char>(ELF64_ST_INFO(binding, ELF64_ST_TYPE(symbol.st_info)));
  }
  const char initial = exports == Exports::nothing ? '-' : kDriverSoname[0];
  if (*soname != initial) *soname = initial;
  mprotect(__ehdr_start, length, PROT_READ);
  current_exports.store(exports);
}

}  // namespace

void offer(Exports exports) {
  ldso::with_loader_lock([&] {
    // Another thread may have loaded a driver in the meantime, and given out the front for it.
    if (exports == Exports::nothing && has_driver()) return;
    if (exports != current_exports.load()) edit_tables(exports);
  });
}

bool has_stepped_aside() { return current_exports.load() == Exports::nothing; }

}  // namespace cudashim::front
