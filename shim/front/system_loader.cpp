// What the front needs to know about the dynamic loader and about its own place in the process.
#include <dlfcn.h>

#include <atomic>

#include "shim/front/front.h"

// Marks a copy of the shim, in a file and in a process.
extern "C" [[gnu::visibility("default")]] const char cudashim_front[] = CUDASHIM_VERSION;

// GCC's AddressSanitizer refuses to start behind any preloaded library without the first option. Without
// the second, its leak check can crash on a driver's thread-local storage, as the heap happens to lie.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" [[gnu::visibility("default")]] const char* __asan_default_options() {
  return "verify_asan_link_order=0:intercept_tls_get_addr=0";
}

namespace cudashim::front {
namespace {

#if defined(__x86_64__)
constexpr const char* kOldestGlibc = "GLIBC_2.2.5";
#elif defined(__aarch64__)
constexpr const char* kOldestGlibc = "GLIBC_2.17";
#endif

std::atomic<Dlopen> the_next_dlopen;
std::atomic<bool> is_next_in_libc;

// A hook defines its dlopen or dlsym without a version, so asking for one gets past it.
void* from_libc(const char* symbol) {
  return can_load_libraries() ? dlvsym(RTLD_DEFAULT, symbol, kOldestGlibc) : dlsym(RTLD_NEXT, symbol);
}

// RTLD_DEFAULT would also search this library's own dlopen group.
void* in_global_scope(const char* symbol) {
  const LibcLoader libc = libc_loader();
  void* found = libc.find(libc.open(nullptr, RTLD_LAZY), symbol);
  if (!found) dlerror();
  return found;
}

}  // namespace

LibcLoader libc_loader() {
  return {reinterpret_cast<Dlopen>(from_libc("dlopen")),
          reinterpret_cast<decltype(LibcLoader::find)>(from_libc("dlsym"))};
}

Dlopen next_dlopen() {
  Dlopen next = the_next_dlopen.load();
  if (next) return next;
  const LibcLoader libc = libc_loader();
  next = reinterpret_cast<Dlopen>(libc.find(RTLD_NEXT, "dlopen"));
  if (!next) next = libc.open;
  is_next_in_libc.store(next == libc.open);
  the_next_dlopen.store(next);
  return next;
}

bool is_last_before_libc() { return next_dlopen() && is_next_in_libc.load(); }

bool is_first_copy() {
  if (!can_load_libraries()) return false;
  const void* first = in_global_scope("cudashim_front");
  return !first || first == cudashim_front;
}

bool filters_dlopen() {
  return can_load_libraries() && in_global_scope("cudashim_front") &&
         in_global_scope("dlopen") != from_libc("dlopen");
}

}  // namespace cudashim::front
