// Records loaded code, and holds the hooks that destroy a context: the driver unloads a context's modules
// then, with no call of cuModuleUnload.
#include "shim/hooks/kept_code.h"

#include "shim/hooks/hooks.h"
#include "shim/hooks/process.h"

namespace cudashim::hooks {
namespace {

std::atomic<std::uint64_t> next_serial;
// Until then, these hooks make no call of their own.
std::atomic<bool> has_kept_module;

// `before` is the next serial as it was before the driver was called.
void forget_modules_of(CUcontext context, std::uint64_t before) {
  if (!context) return;
  KeptCodeByHandle::erase_if(
      [&](const KeptCode& code) { return code.context == context && code.serial < before; });
}

template <int kRevision>
CUresult context_destroy(CUcontext context) {
  const std::uint64_t before = next_serial.load();
  const CUresult result = driver().context_destroy[kRevision](context);
  if (result == CUDA_SUCCESS) forget_modules_of(context, before);
  return result;
}

// A driver that will not say may still have it.
bool may_have_primary_context(CUdevice device) {
  unsigned flags = 0;
  int is_active = 1;
  return !driver().primary_context_state ||
         driver().primary_context_state(device, &flags, &is_active) != CUDA_SUCCESS || is_active;
}

// Null if it does not matter or does not exist. Retaining it is the only way to learn its handle.
CUcontext primary_context_of(CUdevice device) {
  CUcontext context = nullptr;
  const auto release = driver().primary_context_release[driver().primary_context_release[1] ? 1 : 0];
  if (has_kept_module.load() && driver().primary_context_retain && release &&
      may_have_primary_context(device) && driver().primary_context_retain(&context, device) == CUDA_SUCCESS)
    release(device);
  return context;
}

template <int kRevision>
CUresult primary_context_reset(CUdevice device) {
  const std::uint64_t before = next_serial.load();
  CUcontext context = primary_context_of(device);
  const CUresult result = driver().primary_context_reset[kRevision](device);
  if (result == CUDA_SUCCESS) forget_modules_of(context, before);
  return result;
}

// Only the last release destroys it.
template <int kRevision>
CUresult primary_context_release(CUdevice device) {
  const std::uint64_t before = next_serial.load();
  CUcontext context = primary_context_of(device);
  const CUresult result = driver().primary_context_release[kRevision](device);
  if (result == CUDA_SUCCESS && context && !may_have_primary_context(device))
    forget_modules_of(context, before);
  return result;
}

void record(const void* handle, Use use, const Image& image, const std::optional<Outcome>& outcome) {
  KeptCode code;
  // A caller may free a module's image once the load returns, so the driver cannot read a replacement later
  // either. A wrapper is the exception: nvcc's are static, and the driver may count on that.
  if (outcome && (use == Use::library || image.wrapper)) code.replacement = outcome->replacement;
  if (outcome) code.targets = outcome->original_targets;
  if (code.targets.empty()) code.targets = targets_of_linked_cubin(image);
  if (!code.replacement && code.targets.empty()) return KeptCodeByHandle::erase(handle);

  if (!code.targets.empty()) note_lowered_target();
  if (use == Use::module && driver().context_get_current) {
    driver().context_get_current(&code.context);
    has_kept_module.store(true);
  }
  code.serial = next_serial++;
  KeptCodeByHandle::put(handle, std::make_shared<const KeptCode>(std::move(code)));
}

}  // namespace

bool keep_code(const void* handle, Use use, const Image& image, const std::optional<Outcome>& outcome) {
  if (!outcome && !has_lowered_target()) return true;
  return guarded([&] { return record(handle, use, image, outcome), true; }, [] { return false; });
}

std::vector<Hook> context_hooks() {
  return {{"cuCtxDestroy", erased(context_destroy<0>)},
          {"cuCtxDestroy_v2", erased(context_destroy<1>)},
          {"cuDevicePrimaryCtxReset", erased(primary_context_reset<0>)},
          {"cuDevicePrimaryCtxReset_v2", erased(primary_context_reset<1>)},
          {"cuDevicePrimaryCtxRelease", erased(primary_context_release<0>)},
          {"cuDevicePrimaryCtxRelease_v2", erased(primary_context_release<1>)}};
}

}  // namespace cudashim::hooks
