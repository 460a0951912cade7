// usage: time_calls DRIVER
// Times a linked call beside the driver's own function.
#include <cuda.h>
#include <dlfcn.h>

#include <cstdio>

#include "tests/bench/stopwatch.h"

int main(int /*count*/, char** arguments) {
  void* const driver = dlopen(arguments[1], RTLD_NOW);
  const auto own_version =
      reinterpret_cast<decltype(&cuDriverGetVersion)>(dlsym(driver, "cuDriverGetVersion"));

  constexpr int kCalls = 10'000;
  int version = 0;
  print_medians(301, {{"linked",
                       [&] {
                         for (int call = 0; call < kCalls; ++call) cuDriverGetVersion(&version);
                       }},
                      {"direct", [&] {
                         for (int call = 0; call < kCalls; ++call) own_version(&version);
                       }}});
  printf("calls=%d\n", kCalls);
  return 0;
}
