#include <cuda.h>

#include <array>

#include "tools/helper/helper.h"

namespace cudashim::helper {
namespace {

std::vector<Gpu> list_gpus(const Library& driver) {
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

}  // namespace

ProbeResult probe(const char* path) {
  ProbeResult result;
  try {
    const Library driver(path);
    int version = 0;
    if (driver.call("cuDriverGetVersion", &version) == CUDA_SUCCESS)
      result.cuda = CudaVersion::from_api(version);
    result.init_result = driver.call("cuInit", 0U);
    if (result.init_result == CUDA_SUCCESS) result.gpus = list_gpus(driver);
    result.end = ProbeResult::End::answered;
  } catch (const std::runtime_error& error) {
    result.end = ProbeResult::End::unloadable;
    result.loader_message = error.what();
  }
  return result;
}

}  // namespace cudashim::helper
