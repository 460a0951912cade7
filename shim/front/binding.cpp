// Loads the core, and through it the driver, and points the trampolines at the result.
#include <dlfcn.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstring>

#include "loader/driver/dynamic_section.h"
#include "shim/front/front.h"

namespace {

// One string, since an array of pointers would cost every process 740 relocations.
constexpr char kSymbols[] =
#define CUDASHIM_FUNCTION(symbol, name, since, per_thread) #symbol "\0"
#include "tables/driver_api.inc"
#undef CUDASHIM_FUNCTION
    ;

constexpr unsigned kCount = 0
// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define CUDASHIM_FUNCTION(symbol, name, since, per_thread) +1
#include "tables/driver_api.inc"
#undef CUDASHIM_FUNCTION
    ;

const char* next_symbol(const char* symbol) { return symbol + strlen(symbol) + 1; }

}  // namespace

extern "C" {
// Null before the driver is loaded, and afterwards for the functions that it lacks.
std::atomic<void*> cudashim_slots[kCount];
}

namespace cudashim::front {
namespace {

std::atomic<const CoreApi*> the_core;
std::atomic<bool> has_complained;
std::atomic<bool> is_bound;

int without_core() { return 303; }  // CUDA_ERROR_SHARED_OBJECT_INIT_FAILED

const CoreApi* open_core() {
  // Not on the stack: the caller's may be as small as 16 KB.
  constexpr size_t kRoom = PATH_MAX + 64;
  const Buffer buffer = allocate(kRoom);
  char* const path = buffer.get();
  if (!path || !own_directory(path)) return nullptr;
  const size_t used = strlen(path);
  snprintf(path + used, kRoom - used, "/%s", kCoreFile);
  // Where links were turned into copies, as in a wheel, lib/libcudashim.so is a file of its own.
  if (used >= 4 && strncmp(path + used - 4, "/lib", 4) == 0 && access(path, F_OK) != 0) {
    snprintf(path + used, kRoom - used, "/cudashim/%s", kCoreFile);
  }
  const LibcLoader libc = libc_loader();
  void* library = libc.open(path, RTLD_NOW | RTLD_LOCAL);
  const auto entry = library ? reinterpret_cast<CoreEntry>(libc.find(library, kCoreEntry)) : nullptr;
  return entry ? entry(path, &libc) : nullptr;
}

// A program that links the driver has it from the start, and may count on that: it may go on to change
// directory, close its descriptors or register exit handlers. And without the filter, nothing would load
// the driver between the application's dlopen and its dlsym.
[[gnu::constructor]] void start() {
  install_fork_gate();
  const bool is_filtering = filters_dlopen();
  const bool is_linked = is_filtering && first_object_linking_driver();
  if ((is_filtering && !is_linked) || !is_first_copy()) return;
  const int saved_errno = errno;
  load_driver(nullptr, nullptr);
  if (is_linked && is_bound.load()) core()->make_driver_global();
  errno = saved_errno;
}

}  // namespace

const CoreApi* core() {
  const CoreApi* api = the_core.load();
  if (api) return api;
  api = open_core();
  if (api) {
    the_core.store(api);
  } else if (!has_complained.exchange(true)) {
    const char* why = dlerror();
    dprintf(STDERR_FILENO, "cudashim: CUDA is unavailable, because %s does not load: %s\n", kCoreFile,
            why ? why : "the installation was moved or removed");
  }
  return api;
}

void load_driver(const char* requested, const void* caller) {
  if (is_bound.load()) return;
  const LoadInFlight in_flight;
  const CoreApi* api = core();
  if (!api) return;
  api->load_driver(requested, caller, filters_dlopen());

  // Racing threads all write the same values.
  const char* symbol = kSymbols;
  for (std::atomic<void*>& slot : cudashim_slots) {
    void* function = api->find(symbol);
    // A wrapper that links libcuda.so.1 leads back to us for whatever it does not define.
    if (!is_trampoline(function)) slot.store(function, std::memory_order_release);
    symbol = next_symbol(symbol);
  }
  dlerror();
  hide_unbound_lookups();
  is_bound.store(true);
}

}  // namespace cudashim::front

extern "C" void* cudashim_bind(unsigned index, const void* caller) {
  using namespace cudashim::front;
  const int saved_errno = errno;
  load_driver(nullptr, caller);
  errno = saved_errno;
  if (!is_bound.load()) return reinterpret_cast<void*>(without_core);
  if (void* function = cudashim_slots[index].load()) return function;

  const char* symbol = kSymbols;
  while (index-- > 0) symbol = next_symbol(symbol);
  return core()->stand_in(symbol);
}
