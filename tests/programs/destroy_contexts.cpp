// usage: destroy_contexts destroy|reset|release FATBIN
// Loads a module a thousand times, and lets it go with its context each time. A module in another context
// stays loaded throughout. Prints how much the heap has grown, in kilobytes.
#include <malloc.h>

#include <cstdio>

#include "tests/programs/borrowed_code.h"

int main(int /*count*/, char** arguments) {
  const std::string way = arguments[1];
  const std::string fatbin = contents_of(arguments[2]);
  const Wrapper wrapper{.fatbin = fatbin.data()};
  driver = dlopen("libcuda.so.1", RTLD_NOW);
  void* context = nullptr;
  void* module = nullptr;
  call("cuCtxCreate_v2", &context, 0, 0);
  int result = call("cuModuleLoadData", &module, &wrapper);

  // mallinfo2 is missing before glibc 2.33.
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
  const int before = mallinfo().uordblks;
  for (int round = 0; round < 1000 && result == 0; ++round) {
    call(way == "destroy" ? "cuCtxCreate_v2" : "cuDevicePrimaryCtxRetain", &context, 0, 0);
    call("cuCtxSetCurrent", context);
    result = call("cuModuleLoadData", &module, &wrapper);
    if (way == "destroy") call("cuCtxDestroy_v2", context);
    if (way == "reset") call("cuDevicePrimaryCtxReset_v2", 0);
    if (way != "release") continue;
    // This release is not the last one, so the module must outlive it.
    call("cuDevicePrimaryCtxRetain", &context, 0);
    call("cuDevicePrimaryCtxRelease_v2", 0);
    call("cuCtxSynchronize");
    call("cuDevicePrimaryCtxRelease_v2", 0);
  }
  printf("result=%d\ngrowth=%d\n", result, (mallinfo().uordblks - before) / 1024);
  printf("loaded=%d\n", call("cuCtxSynchronize"));
  return 0;
}
