// Passes the original targets on to kernels and functions, and holds the hooks that report them. A
// linked cubin has no handle until the caller loads it, so it is recognised by a digest of its bytes.
#include "shim/hooks/original_targets.h"

#include <elf.h>

#include <algorithm>

#include "loader/support/text.h"
#include "shim/hooks/driver.h"
#include "shim/hooks/hooks.h"
#include "shim/hooks/kept_code.h"
#include "shim/hooks/process.h"

namespace cudashim::hooks {
namespace {

// By a cubin's ELF header, which gives its size, and then by a digest of the whole.
using LinkedSizes = HandleMap<std::string, const std::size_t>;
using LinkedTargets = HandleMap<std::string, const OriginalTargets>;

// Until then, no handle needs noting.
std::atomic<bool> has_lowered_any;
std::atomic<bool> has_lost_a_note;

// What to report for a kernel, function or module of which the driver says `target`.
int original_target(const void* handle, int target) {
  const auto kept = KeptCodeByHandle::get(handle);
  return kept && kept->targets.contains(target) ? kept->targets.at(target) : target;
}

// A function's module is always the present one, where a note on its own handle may be left from an earlier
// function.
int original_target_of_function(CUfunction function, int target) {
  CUmodule module = nullptr;
  const bool has_module =
      driver().function_get_module && driver().function_get_module(&module, function) == CUDA_SUCCESS;
  const int by_module = has_module ? original_target(module, target) : target;
  return by_module != target ? by_module : original_target(function, target);
}

bool reports_target(CUresult result, CUfunction_attribute attribute) {
  return result == CUDA_SUCCESS && attribute == CU_FUNC_ATTRIBUTE_PTX_VERSION && has_lowered_any.load();
}

CUresult function_get_attribute(int* value, CUfunction_attribute attribute, CUfunction function) {
  const CUresult result = driver().function_get_attribute(value, attribute, function);
  if (!reports_target(result, attribute)) return result;
  *value = original_target_of_function(function, *value);
  return has_lost_a_note.load() ? CUDA_ERROR_OUT_OF_MEMORY : result;
}

CUresult kernel_get_attribute(int* value, CUfunction_attribute attribute, CUkernel kernel, CUdevice device) {
  const CUresult result = driver().kernel_get_attribute(value, attribute, kernel, device);
  guarded([&] { explain_failure_of_kernel(result, kernel); });
  if (!reports_target(result, attribute)) return result;
  *value = original_target(kernel, *value);
  return has_lost_a_note.load() ? CUDA_ERROR_OUT_OF_MEMORY : result;
}

template <class Part, class Owner, class Enumerate>
CUresult enumerate_and_note(Enumerate enumerate, Part* parts, unsigned count, Owner owner) {
  // The driver fills only as many as there are.
  if (parts) std::fill_n(parts, count, nullptr);
  const CUresult result = enumerate(parts, count, owner);
  for (unsigned index = 0; result == CUDA_SUCCESS && index < count && parts[index]; ++index)
    note_part(parts[index], owner);
  return result;
}

CUresult library_enumerate_kernels(CUkernel* kernels, unsigned count, CUlibrary library) {
  return enumerate_and_note(driver().library_enumerate_kernels, kernels, count, library);
}

CUresult module_enumerate_functions(CUfunction* functions, unsigned count, CUmodule module) {
  return enumerate_and_note(driver().module_enumerate_functions, functions, count, module);
}

}  // namespace

void note_lowered_target() { has_lowered_any.store(true); }

bool has_lowered_target() { return has_lowered_any.load(); }

void note_part(const void* part, const void* owner) {
  if (!has_lowered_any.load()) return;
  const auto kept = KeptCodeByHandle::get(owner);
  if (!kept || kept->targets.empty()) return KeptCodeByHandle::erase(part);
  guarded([&] { KeptCodeByHandle::put(part, kept); }, [] { has_lost_a_note.store(true); });
}

void note_function_of_kernel(CUfunction function, CUkernel kernel) {
  note_part(function, kernel);
  CUmodule module = nullptr;
  if (has_lowered_any.load() && driver().function_get_module &&
      driver().function_get_module(&module, function) == CUDA_SUCCESS)
    note_part(module, kernel);
}

void note_linked_cubin(std::string_view cubin, const OriginalTargets& targets) {
  has_lowered_any.store(true);
  LinkedSizes::put(std::string(cubin.substr(0, sizeof(Elf64_Ehdr))),
                   std::make_shared<std::size_t>(cubin.size()));
  LinkedTargets::put(digest({cubin}), std::make_shared<OriginalTargets>(targets));
}

OriginalTargets targets_of_linked_cubin(const Image& image) {
  if (image.kind != Image::Kind::cubin || !has_lowered_any.load()) return {};
  const auto size = LinkedSizes::get(std::string(image.bytes.substr(0, sizeof(Elf64_Ehdr))));
  // Of one in memory, only the header is in view.
  const bool is_long_enough =
      size && (image.bytes.size() == sizeof(Elf64_Ehdr) || image.bytes.size() >= *size);
  const auto targets = is_long_enough ? LinkedTargets::get(digest({{image.bytes.data(), *size}})) : nullptr;
  return targets ? *targets : OriginalTargets();
}

std::vector<Hook> target_reporting_hooks() {
  return {{"cuFuncGetAttribute", erased(function_get_attribute)},
          {"cuKernelGetAttribute", erased(kernel_get_attribute)},
          {"cuLibraryEnumerateKernels", erased(library_enumerate_kernels)},
          {"cuModuleEnumerateFunctions", erased(module_enumerate_functions)}};
}

}  // namespace cudashim::hooks
