// The functions that libcuda.so.1 exports, and the names of its error codes.
//
// One function may have several symbols: revisions such as cuMemAlloc_v2, and variants for the per-thread
// default stream. cuGetProcAddress takes the plain name and a CUDA version, and this table gives the symbol.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace cudashim {

// Holds no pointer, since each would cost every process that uses CUDA a relocation.
struct DriverFunction {
  char symbol[59];  // as exported: cuMemAlloc_v2
  std::uint8_t name_length;
  std::uint16_t since;  // as cuDriverGetVersion counts; 0 where no header declares it
  bool per_thread;

  // As cuGetProcAddress takes it: cuMemAlloc.
  std::string_view name() const { return {symbol, name_length}; }
};

std::span<const DriverFunction> driver_functions();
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
