// Tries a driver library: loads it, asks for its CUDA version, calls cuInit and lists the GPUs. A crash or a
// hang is for the parent to notice, in loader/driver/probe.h.
#include <cuda.h>

#include "tools/helper/helper.h"

namespace cudashim::helper {

ProbeResult probe(const char* path) {
  ProbeResult result;
  try {
    const CalledLibrary driver(path);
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
