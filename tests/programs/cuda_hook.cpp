// Like a profiler's preloaded library: it sees cuInit, and passes it on.
#include <dlfcn.h>

#include <cstdio>

extern "C" [[gnu::visibility("default")]] int cuInit(unsigned flags) {
  puts("hooked=cuInit");
  return reinterpret_cast<int (*)(unsigned)>(dlsym(RTLD_NEXT, "cuInit"))(flags);
}
