// The driver for a machine that has none. cuInit says "no device", as a real driver does without a GPU, so
// that programs can fall back to the CPU. The version, error texts and cuGetProcAddress work; every other
// function says "not initialized".
#include <cuda.h>

#include <string_view>

#include "shim/hooks/hooks.h"
#include "tables/driver_api.h"
#include "tables/releases.h"

namespace cudashim::hooks {
namespace {
namespace null {

// With 0 here, cudart would report an insufficient driver and CuPy would raise.
int newest_version() { return releases().back().cuda.api(); }

CUresult not_initialized() { return CUDA_ERROR_NOT_INITIALIZED; }

CUresult init(unsigned flags) { return flags == 0 ? CUDA_ERROR_NO_DEVICE : CUDA_ERROR_INVALID_VALUE; }

CUresult get_version(int* version) {
  if (!version) return CUDA_ERROR_INVALID_VALUE;
  *version = newest_version();
  return CUDA_SUCCESS;
}

CUresult get_error_name(CUresult error, const char** name) {
  if (name) *name = error_name(error);
  return name && *name ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

// Programs match on the words of the errors that they meet here. For the rest the name will do.
CUresult get_error_string(CUresult error, const char** text) {
  const CUresult result = get_error_name(error, text);
  if (result != CUDA_SUCCESS) return result;
  if (error == CUDA_SUCCESS) *text = "no error";
  if (error == CUDA_ERROR_INVALID_VALUE) *text = "invalid argument";
  if (error == CUDA_ERROR_NOT_INITIALIZED) *text = "initialization error";
  if (error == CUDA_ERROR_NO_DEVICE) *text = "no CUDA-capable device is detected";
  return CUDA_SUCCESS;
}

CUresult get_proc_address_v2(const char* name, void** function, int version, cuuint64_t flags,
                             CUdriverProcAddressQueryResult* status) {
  constexpr cuuint64_t kKnownFlags =
      CU_GET_PROC_ADDRESS_LEGACY_STREAM | CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM;
  if (!name || !function || version > newest_version() || (flags & ~kKnownFlags))
    return CUDA_ERROR_INVALID_VALUE;
  const Revision revision =
      find_revision(name, version, flags & CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM);
  *function = revision.function ? null_driver_function(revision.function->symbol) : nullptr;
  if (status && *function) *status = CU_GET_PROC_ADDRESS_SUCCESS;
  if (status && !*function) {
    *status = revision.name_is_known ? CU_GET_PROC_ADDRESS_VERSION_NOT_SUFFICIENT
                                     : CU_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND;
  }
  return CUDA_SUCCESS;
}

CUresult get_proc_address_v1(const char* name, void** function, int version, cuuint64_t flags) {
  void* found = nullptr;
  const CUresult result = get_proc_address_v2(name, function ? &found : nullptr, version, flags, nullptr);
  if (result != CUDA_SUCCESS) return result;
  if (found) *function = found;
  return found ? CUDA_SUCCESS : CUDA_ERROR_NOT_FOUND;
}

}  // namespace null
}  // namespace

void* null_driver_function(const char* symbol) {
  const std::string_view name = symbol;
  if (name == "cuInit") return erased(null::init);
  if (name == "cuDriverGetVersion") return erased(null::get_version);
  if (name == "cuGetErrorName") return erased(null::get_error_name);
  if (name == "cuGetErrorString") return erased(null::get_error_string);
  if (name == "cuGetProcAddress") return erased(null::get_proc_address_v1);
  if (name == "cuGetProcAddress_v2") return erased(null::get_proc_address_v2);
  return erased(null::not_initialized);
}

}  // namespace cudashim::hooks
