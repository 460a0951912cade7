// Device memory is host memory, and all work is done the moment it is asked for, by doing nothing.
#include <unistd.h>

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <span>

#include "tests/sim/sim.h"

SIM_API cuLibraryGetModule(std::string** module, void* library);

namespace {

thread_local std::span<std::uint32_t> newest_memory;

[[gnu::noinline]] int allocate(void** memory, std::size_t size) {
  *memory = calloc(size, 1);
  newest_memory = {static_cast<std::uint32_t*>(*memory), size / sizeof(std::uint32_t)};
  return *memory ? 0 : 2;
}

[[gnu::noinline]] int release(void* memory) {
  free(memory);
  return 0;
}

// No test's kernel has one. It takes its caller's arguments as they are, so that nothing is moved ahead of
// SIM_PATCHABLE there.
// NOLINTNEXTLINE(clang-diagnostic-unknown-attributes)
[[gnu::noipa]] int find_variable(void* /*address*/, std::size_t* /*size*/, void* library) {
  std::string* module = nullptr;
  const int error = cuLibraryGetModule(&module, library);
  return error ? error : 500;
}

}  // namespace

SIM_API cuMemAlloc_v2(void** memory, std::size_t size) {
  SIM_PATCHABLE;
  return allocate(memory, size);
}

SIM_API cuLibraryGetGlobal(void* address, std::size_t* size, void* library, const char* /*name*/) {
  SIM_PATCHABLE;
  return find_variable(address, size, library);
}

// For the tests of whatever judges a GPU's numbers, it can be told to do what the kernel `scale` does.
SIM_API cuLaunchKernel() {
  const std::string launch = sim::setting("launch");
  if (launch == "hang") pause();
  if (launch == "crash") abort();
  if (!launch.starts_with("scale")) return 0;
  for (std::uint32_t& word : newest_memory) word = 3 * word + 1;
  if (launch == "scale wrongly") ++newest_memory.back();
  return 0;
}

SIM_API cuMemHostAlloc(void** memory, std::size_t size, unsigned /*flags*/) { return allocate(memory, size); }

SIM_API cuMemHostGetDevicePointer_v2(void** on_device, void* on_host, unsigned /*flags*/) {
  *on_device = on_host;
  return 0;
}

SIM_API cuMemFree_v2(void* memory) {
  SIM_PATCHABLE;
  return release(memory);
}
SIM_API cuMemFreeHost(void* memory) {
  SIM_PATCHABLE;
  return release(memory);
}

SIM_API cuMemcpyHtoD_v2(void* to, const void* from, std::size_t size) {
  memcpy(to, from, size);
  return 0;
}

SIM_API cuMemGetInfo_v2(std::size_t* available, std::size_t* total) {
  *available = *total = std::size_t{1} << 34;
  return 0;
}

SIM_API cuStreamCreate(std::intptr_t* handle, unsigned /*flags*/) {
  *handle = 0x100;
  return 0;
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define SAME_AS(symbol, other) \
  extern "C" [[gnu::visibility("default"), gnu::alias(#other)]] decltype(other) symbol;
#define SUCCEEDS(symbol) \
  SIM_API symbol() { return 0; }
// NOLINTEND(bugprone-macro-parentheses)

SAME_AS(cuEventCreate, cuStreamCreate)
SAME_AS(cuMemcpyDtoDAsync_v2, cuMemcpyHtoD_v2)
SAME_AS(cuMemcpyDtoD_v2, cuMemcpyHtoD_v2)
SAME_AS(cuMemcpyDtoHAsync_v2, cuMemcpyHtoD_v2)
SAME_AS(cuMemcpyDtoH_v2, cuMemcpyHtoD_v2)
SAME_AS(cuMemcpyHtoDAsync_v2, cuMemcpyHtoD_v2)

SUCCEEDS(cuCtxDestroy_v2)
SUCCEEDS(cuCtxSetCacheConfig)
SUCCEEDS(cuCtxSetLimit)
SUCCEEDS(cuCtxSynchronize)
SUCCEEDS(cuDevicePrimaryCtxRelease_v2)
SUCCEEDS(cuEventDestroy_v2)
SUCCEEDS(cuEventRecord)
SUCCEEDS(cuEventSynchronize)
SUCCEEDS(cuFuncSetCacheConfig)
SUCCEEDS(cuProfilerStop)
SUCCEEDS(cuStreamDestroy_v2)
SUCCEEDS(cuStreamSynchronize)
SUCCEEDS(cuStreamWaitEvent)
