// Makes dlsym fail for the functions that the driver lacks. Callers choose by what they find: Numba
// takes cuCtxGetDevice_v2 if it is there, and dies if it only returns an error.
//
// An IFUNC that returns null will not do. Before glibc 2.34 that leaves dlerror() empty, and Python's
// ctypes crashes on the null message. But every glibc skips a symbol whose value is zero, and then fails
// in the ordinary way. So those values are cleared in this process's copy of our symbol table.
#include <link.h>
#include <sys/mman.h>

#include <atomic>

#include "loader/ldso/loaded_objects.h"
#include "shim/front/front.h"
#include "shim/front/symbols.h"

// NOLINTNEXTLINE(bugprone-reserved-identifier): the linker's name for this library's first byte
extern "C" [[gnu::visibility("hidden")]] char __ehdr_start[];

namespace cudashim::front {
namespace {

// Threads that are between the two mprotect calls, or kSealed once the last of them has left.
constexpr int kSealed = -1;
std::atomic<int> writers;

bool join_writers() {
  int seen = writers.load();
  while (seen != kSealed && !writers.compare_exchange_weak(seen, seen + 1)) {
  }
  return seen != kSealed;
}

bool leave_as_last_writer() {
  int seen = writers.load();
  while (!writers.compare_exchange_weak(seen, seen == 1 ? kSealed : seen - 1)) {
  }
  return seen == 1;
}

}  // namespace

void hide_unbound_lookups() {
  auto* const symbols = static_cast<Elf64_Sym*>(ldso::table_of(__ehdr_start, DT_SYMTAB));
  const auto* const hashes = static_cast<const Elf64_Word*>(ldso::table_of(__ehdr_start, DT_HASH));
  // Racing threads each do the whole job, since none may wait for another or return before it is done.
  if (!symbols || !hashes || !join_writers()) return;
  const Elf64_Word count = hashes[1];
  // The table lies in the first segment, which -z separate-code keeps free of code.
  const auto length = static_cast<size_t>(reinterpret_cast<char*>(symbols + count) - __ehdr_start);
  if (mprotect(__ehdr_start, length, PROT_READ | PROT_WRITE) != 0) return;

  for (Elf64_Sym* symbol = symbols; symbol != symbols + count; ++symbol) {
    const std::atomic_ref<Elf64_Addr> value(symbol->st_value);
    const Elf64_Addr offset = value.load(std::memory_order_relaxed);
    if (ELF64_ST_TYPE(symbol->st_info) != STT_GNU_IFUNC || offset == 0) continue;
    const size_t function = function_at(__ehdr_start + offset);
    if (function < kFunctionCount && !cudashim_slots[function].load())
      value.store(0, std::memory_order_relaxed);
  }
  if (leave_as_last_writer()) mprotect(__ehdr_start, length, PROT_READ);
}

}  // namespace cudashim::front
