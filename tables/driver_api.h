#pragma once

#include <string_view>

namespace cudashim {

struct DriverFunction {
  std::string_view symbol;  // as exported: cuMemAlloc_v2
  std::string_view name;    // as cuGetProcAddress takes it: cuMemAlloc
  int since;                // as cuDriverGetVersion counts; 0 where no header declares it
  bool per_thread;
};

const DriverFunction* find_driver_function(std::string_view symbol);

// What cuGetProcAddress means by a name at a CUDA version.
struct Revision {
  const DriverFunction* function = nullptr;
  bool name_is_known = false;
};
Revision find_revision(std::string_view name, int version, bool per_thread);

// "CUDA_ERROR_NO_DEVICE" for 100; null for a code that cuda.h does not know.
const char* error_name(int code);

}  // namespace cudashim
