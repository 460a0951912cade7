// usage: ucx_hooks LIBRARY_DIRECTORY driver-first|ucx-first
// Has UCX hook the driver's allocations, as an MPI library does, and says by which routes it then sees one.
// It is built twice, and ucx_hooks_linked links the driver.
#include <cuda.h>
#include <dlfcn.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>

namespace {

int events = 0;

void count_event(int /*type*/, void* /*event*/, void* /*argument*/) { ++events; }

void* open_library(const std::string& name, int scope) {
  void* library = dlopen(name.c_str(), RTLD_NOW | scope);
  if (library) return library;
  printf("error=%s\n", dlerror());
  exit(1);
}

template <class... Arguments>
int call(void* function, Arguments... arguments) {
  return reinterpret_cast<int (*)(Arguments...)>(function)(arguments...);
}

void* by_proc_address(void* driver, const char* name) {
  void* function = nullptr;
  call(dlsym(driver, "cuGetProcAddress"), name, &function, 11030, std::uint64_t{0});
  return function;
}

}  // namespace

int main(int /*count*/, char** arguments) {
  const std::string directory = arguments[1];
  void* early_by_dlsym = nullptr;
  void* early_by_proc_address = nullptr;
  if (std::string(arguments[2]) == "driver-first") {
    void* driver = open_library("libcuda.so.1", RTLD_GLOBAL);
    early_by_dlsym = dlsym(driver, "cuMemAlloc_v2");
    early_by_proc_address = by_proc_address(driver, "cuMemAlloc");
  }
  open_library(directory + "/libucs.so.0", RTLD_GLOBAL);
  void* ucm = open_library(directory + "/libucm.so.0", RTLD_GLOBAL);
  open_library(directory + "/ucx/libucm_cuda.so.0", RTLD_GLOBAL);
  constexpr int kGpuAllocation = 1 << 20;
  printf("installed=%d\n", static_cast<std::int8_t>(call(dlsym(ucm, "ucm_set_event_handler"), kGpuAllocation,
                                                         1000, count_event, nullptr)));

  void* driver = open_library("libcuda.so.1", RTLD_LOCAL);
  void* context = nullptr;
  call(dlsym(driver, "cuInit"), 0U);
  call(dlsym(driver, "cuDevicePrimaryCtxRetain"), &context, 0);
  call(dlsym(driver, "cuCtxSetCurrent"), context);
  std::string seen;
  const auto allocate = [&](const char* route, void* function) {
    std::uint64_t memory = 0;
    events = 0;
    if (function && call(function, &memory, std::size_t{4096}) == 0 && events > 0)
      seen += route + (':' + std::to_string(events)) + ' ';
  };
#ifdef LINKS_DRIVER
  allocate("linked", reinterpret_cast<void*>(cuMemAlloc));
#endif
  allocate("dlsym", dlsym(driver, "cuMemAlloc_v2"));
  allocate("cuGetProcAddress", by_proc_address(driver, "cuMemAlloc"));
  allocate("earlier-dlsym", early_by_dlsym);
  allocate("earlier-cuGetProcAddress", early_by_proc_address);
  printf("seen=%s\n", seen.c_str());
  return 0;
}
