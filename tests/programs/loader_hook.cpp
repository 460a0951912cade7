// Like an overlay or a tracer, it stands in for dlopen and dlsym, and calls the next ones.
#include <dlfcn.h>

#pragma GCC visibility push(default)

static void* libc_dlsym(void* handle, const char* symbol) {
  void* function = dlvsym(RTLD_NEXT, "dlsym", "GLIBC_2.2.5");
  // Not a tail call: RTLD_NEXT must count from this library.
  void* volatile found = reinterpret_cast<void* (*)(void*, const char*)>(function)(handle, symbol);
  return found;
}

extern "C" void* dlsym(void* handle, const char* symbol) noexcept { return libc_dlsym(handle, symbol); }

extern "C" void* dlopen(const char* name, int flags) noexcept {
  void* volatile handle =
      reinterpret_cast<void* (*)(const char*, int)>(libc_dlsym(RTLD_NEXT, "dlopen"))(name, flags);
  return handle;
}
