// FUZZ_TARGET names the target.
#include <cstdlib>

#include "tests/fuzz/targets.h"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  static const auto target = cudashim::fuzz::target_named(getenv("FUZZ_TARGET"));
  target({data, size});
  return 0;
}
