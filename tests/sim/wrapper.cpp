// Like a GPU-sharing wrapper or WSL's library: it opens the driver in $SIM_WRAPPED, and forwards to it.
#include <dlfcn.h>

#include <cstdint>
#include <cstdlib>

namespace {

template <class... Arguments>
int forward(const char* function, Arguments... arguments) {
  static void* const driver = dlopen(getenv("SIM_WRAPPED"), RTLD_LAZY);
  return reinterpret_cast<int (*)(Arguments...)>(dlsym(driver, function))(arguments...);
}

using Word = std::uintptr_t;

}  // namespace

// NOLINTBEGIN(bugprone-macro-parentheses)
#define FORWARDS(symbol)                                                                         \
  extern "C" [[gnu::visibility("default")]] int symbol(Word a, Word b, Word c, Word d, Word e) { \
    return forward(#symbol, a, b, c, d, e);                                                      \
  }
// NOLINTEND(bugprone-macro-parentheses)

FORWARDS(cuCtxGetDevice)
FORWARDS(cuCtxSetCurrent)
FORWARDS(cuDeviceGet)
FORWARDS(cuDeviceGetAttribute)
FORWARDS(cuDeviceGetCount)
FORWARDS(cuDevicePrimaryCtxRetain)
FORWARDS(cuDriverGetVersion)
FORWARDS(cuGetProcAddress)
FORWARDS(cuInit)
FORWARDS(cuModuleGetFunction)
FORWARDS(cuModuleLoadData)
FORWARDS(cuModuleLoadDataEx)
FORWARDS(cuModuleUnload)
