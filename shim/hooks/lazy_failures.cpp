// A lazily loaded library is accepted whatever is in it, and fails when one of its kernels is first needed.
// That is the moment to say why: before it, the code may be for another GPU and never be wanted.
#include "shim/hooks/repair.h"

#include <algorithm>

#include "loader/image/image.h"
#include "loader/repair/wording.h"
#include "shim/hooks/driver.h"
#include "shim/hooks/handle_map.h"
#include "shim/hooks/handle_table.h"
#include "shim/hooks/hooks.h"
#include "shim/hooks/process.h"

namespace cudashim::hooks {
namespace {

struct Unloadable {
  // Empty for code that was made in memory.
  std::string file;
  std::string code;
  std::string why;
  bool would_be_repaired = false;
};

// For the libraries that are expected to fail. The rest must not cost an allocation.
using Notes = HandleMap<CUlibrary, Unloadable>;
constinit LossyHandleTable lasting_images;
// From a kernel or module.
constinit LossyHandleTable libraries;
// By file, or for code without one by all that is said about it.
using Reported = HandleMap<std::string, const bool>;

Unloadable describe_source(const LibrarySource& source, std::string why) {
  CodeListing listing;
  listing.add(source.image);
  return {source.file_name ? source.file_name : file_holding(source.image), listing.str(), std::move(why)};
}

// A file that was built for these GPUs may still hold modules for others. NCCL asks about each of its own on
// every GPU, and so does the runtime when it loads eagerly.
bool is_only_trying(const std::string& file, std::span<const Arch> gpus) {
  return !loads_lazily() || std::ranges::all_of(gpus, [&](Arch gpu) { return is_built_for(file, gpu); });
}

void report(CUlibrary library, CUresult error) {
  const std::span<const Arch> gpus = current_gpu().empty() ? visible_gpus() : current_gpu();
  const Image image = Image::in_memory(lasting_images.get(library));
  const auto noted = Notes::get(library);
  if (noted && noted->would_be_repaired) return;
  Unloadable found = noted ? *noted : describe_source({image}, why_unserved(image, gpus).why);
  if (found.why.empty() && error == CUDA_ERROR_INVALID_PTX)
    found.why = "the driver's compiler refuses its PTX. It has to be rebuilt.";

  const std::string line = describe_unloadable(found.file, found.code, gpus, error, found.why);
  const bool lacks_code = error == CUDA_ERROR_NO_BINARY_FOR_GPU;
  // What may be harmless must not use up the file's one line.
  if (!Reported::put_if_absent((found.file.empty() ? line : found.file) + (lacks_code ? "\n209" : "")))
    return;
  if (lacks_code && is_only_trying(found.file, gpus)) {
    context().log.detail(line);
  } else {
    context().log.warn({event::kCodeFailed, line, {{"error", int(error)}, {"path", found.file}}});
  }
}

bool cannot_load(CUresult result) {
  return result == CUDA_ERROR_NO_BINARY_FOR_GPU || result == CUDA_ERROR_UNSUPPORTED_PTX_VERSION ||
         result == CUDA_ERROR_INVALID_PTX || result == CUDA_ERROR_INVALID_IMAGE ||
         result == CUDA_ERROR_JIT_COMPILER_NOT_FOUND || result == CUDA_ERROR_JIT_COMPILATION_DISABLED;
}

CUresult resolved_in(CUlibrary library, CUresult result) {
  if (cannot_load(result) && library) guarded([&] { report(library, result); });
  return result;
}

// For a call that has given out a module, kernel or function.
template <class Part>
CUresult with_note(CUresult result, Part* part, const void* owner) {
  return result == CUDA_SUCCESS && !note_part(*part, owner) ? CUDA_ERROR_OUT_OF_MEMORY : result;
}

// For a call that has only a kernel or module. One that came from no library stays quiet.
CUresult resolved_from(const void* part, CUresult result) {
  if (!cannot_load(result)) return result;
  return resolved_in(static_cast<CUlibrary>(const_cast<void*>(libraries.get(part))), result);
}

CUresult library_get_module(CUmodule* module, CUlibrary library) {
  const CUresult result = with_note(driver().library_get_module(module, library), module, library);
  if (result == CUDA_SUCCESS) libraries.put(*module, library);
  return resolved_in(library, result);
}

CUresult library_get_kernel(CUkernel* kernel, CUlibrary library, const char* name) {
  const CUresult result = with_note(driver().library_get_kernel(kernel, library, name), kernel, library);
  // From CUDA 12.5 on, the driver can be asked.
  if (result == CUDA_SUCCESS && !driver().kernel_get_library) libraries.put(*kernel, library);
  return resolved_in(library, result);
}

CUresult resolved_kernel(CUkernel kernel, CUresult result) {
  CUlibrary library = nullptr;
  if (cannot_load(result) && driver().kernel_get_library &&
      driver().kernel_get_library(&library, kernel) == CUDA_SUCCESS)
    return resolved_in(library, result);
  return resolved_from(kernel, result);
}

CUresult library_get_global(CUdeviceptr* address, std::size_t* size, CUlibrary library, const char* name) {
  return resolved_in(library, driver().library_get_global(address, size, library, name));
}

CUresult kernel_get_function(CUfunction* function, CUkernel kernel) {
  const CUresult result = driver().kernel_get_function(function, kernel);
  if (result == CUDA_SUCCESS && !note_function_of_kernel(*function, kernel)) return CUDA_ERROR_OUT_OF_MEMORY;
  return resolved_kernel(kernel, result);
}

CUresult kernel_get_attribute(int* value, CUfunction_attribute attribute, CUkernel kernel, CUdevice device) {
  const CUresult result = driver().kernel_get_attribute(value, attribute, kernel, device);
  if (result == CUDA_SUCCESS && attribute == CU_FUNC_ATTRIBUTE_PTX_VERSION)
    *value = original_target(kernel, *value);
  return resolved_kernel(kernel, result);
}

CUresult kernel_set_attribute(CUfunction_attribute attribute, int value, CUkernel kernel, CUdevice device) {
  return resolved_kernel(kernel, driver().kernel_set_attribute(attribute, value, kernel, device));
}

CUresult module_get_function(CUfunction* function, CUmodule module, const char* name) {
  return resolved_from(module,
                       with_note(driver().module_get_function(function, module, name), function, module));
}

}  // namespace

void note_library(CUlibrary library, const LibrarySource& source, const Outcome* outcome) {
  if (source.lasting) lasting_images.put(library, source.lasting);
  if (outcome && outcome->would_be_repaired)
    return Notes::put(library, std::make_shared<Unloadable>(Unloadable{{}, {}, {}, true}));
  const bool has_words = outcome && !(outcome->explanation.empty() && outcome->doubt.empty());
  const bool is_repaired = outcome && outcome->replacement;
  if ((source.lasting || is_repaired) && !has_words) return;
  guarded([&] {
    std::string why =
        has_words ? outcome->explanation + outcome->doubt : why_unserved(source.image, visible_gpus()).why;
    if (!why.empty())
      Notes::put(library, std::make_shared<Unloadable>(describe_source(source, std::move(why))));
  });
}

CUresult unload_noted_library(CUlibrary library) {
  // First, because another thread may be given the same handle as soon as the driver is done with it.
  lasting_images.erase(library);
  return TargetsByHandle::release(
      library, [&](const void*) { return Notes::release(library, driver().library_unload); });
}

std::vector<Hook> resolving_hooks() {
  return {{"cuLibraryGetModule", erased(library_get_module)},
          {"cuLibraryGetKernel", erased(library_get_kernel)},
          {"cuLibraryGetGlobal", erased(library_get_global)},
          {"cuKernelGetFunction", erased(kernel_get_function)},
          {"cuKernelGetAttribute", erased(kernel_get_attribute)},
          {"cuKernelSetAttribute", erased(kernel_set_attribute)},
          {"cuModuleGetFunction", erased(module_get_function)}};
}

}  // namespace cudashim::hooks
