// Asks an initialised driver library for the name and compute capability of each GPU that it shows.
#include "loader/driver/called_library.h"

#include <cuda.h>

#include <array>

namespace cudashim {

std::vector<Gpu> list_gpus(const CalledLibrary& driver) {
  std::vector<Gpu> gpus;
  int count = 0;
  if (!driver.has("cuDeviceGetAttribute") || driver.call("cuDeviceGetCount", &count) != CUDA_SUCCESS)
    return gpus;
  for (int ordinal = 0; ordinal < count; ++ordinal) {
    CUdevice device = 0;
    int major = 0;
    int minor = 0;
    std::array<char, 256> name{};
    if (driver.call("cuDeviceGet", &device, ordinal) != CUDA_SUCCESS) continue;
    driver.call("cuDeviceGetAttribute", &major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, device);
    driver.call("cuDeviceGetAttribute", &minor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, device);
    if (driver.has("cuDeviceGetName"))
      driver.call("cuDeviceGetName", name.data(), static_cast<int>(name.size() - 1), device);
    gpus.push_back({name.data(), {major * 10 + minor}});
  }
  return gpus;
}

}  // namespace cudashim
