// A lazily loaded library is accepted whatever is in it, and fails when one of its kernels is first needed.
// That is the moment to say why: before it, the code may be for another GPU and never be wanted.
#include "shim/hooks/repair.h"

#include <algorithm>

#include "loader/advice/run_time.h"
#include "loader/image/image.h"
#include "shim/hooks/driver.h"
#include "shim/hooks/handle_map.h"
#include "shim/hooks/handle_table.h"
#include "shim/hooks/watching.h"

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
  if (found.why.empty() && error == CUDA_ERROR_INVALID_PTX) found.why = words::kPtxIsInvalid;

  const std::string line = describe_unloadable(found.file, found.code, gpus, error, found.why);
  const bool lacks_code = error == CUDA_ERROR_NO_BINARY_FOR_GPU;
  // What may be harmless must not use up the file's one line.
  if (!Reported::put_if_absent((found.file.empty() ? line : found.file) + (lacks_code ? "\n209" : "")))
    return;
  if (lacks_code && is_only_trying(found.file, gpus)) {
    context().log.detail(line);
  } else {
    context().log.warn(
        {event::kCodeFailed, line, {{"error", int(error)}, {"path", found.file}}, Effect::none, found.file});
  }
}

bool cannot_load(CUresult result) {
  return result == CUDA_ERROR_NO_BINARY_FOR_GPU || result == CUDA_ERROR_UNSUPPORTED_PTX_VERSION ||
         result == CUDA_ERROR_INVALID_PTX || result == CUDA_ERROR_INVALID_IMAGE ||
         result == CUDA_ERROR_JIT_COMPILER_NOT_FOUND || result == CUDA_ERROR_JIT_COMPILATION_DISABLED;
}

// For a call that has only a kernel or module. One that came from no library stays quiet.
void explain_failure_of_part(CUresult result, const void* part) {
  if (!cannot_load(result)) return;
  if (const void* library = libraries.get(part))
    report(static_cast<CUlibrary>(const_cast<void*>(library)), result);
}

void watch_get_module(CUresult result, const CUmodule* module, CUlibrary library) {
  if (cannot_load(result)) report(library, result);
  if (result != CUDA_SUCCESS) return;
  note_part(*module, library);
  libraries.put(*module, library);
}

void watch_get_kernel(CUresult result, const CUkernel* kernel, CUlibrary library, const char* /*name*/) {
  if (cannot_load(result)) report(library, result);
  if (result != CUDA_SUCCESS) return;
  note_part(*kernel, library);
  // From CUDA 12.5 on, the driver can be asked.
  if (!driver().kernel_get_library) libraries.put(*kernel, library);
}

void watch_get_global(CUresult result, const CUdeviceptr* /*address*/, const std::size_t* /*size*/,
                      CUlibrary library, const char* /*name*/) {
  if (cannot_load(result)) report(library, result);
}

void watch_function_of_kernel(CUresult result, const CUfunction* function, CUkernel kernel) {
  if (result == CUDA_SUCCESS) note_function_of_kernel(*function, kernel);
  explain_failure_of_kernel(result, kernel);
}

void watch_get_attribute(CUresult result, const int* /*value*/, CUfunction_attribute /*attribute*/,
                         CUkernel kernel, CUdevice /*device*/) {
  explain_failure_of_kernel(result, kernel);
}

void watch_set_attribute(CUresult result, CUfunction_attribute /*attribute*/, int /*value*/, CUkernel kernel,
                         CUdevice /*device*/) {
  explain_failure_of_kernel(result, kernel);
}

void watch_function_of_module(CUresult result, const CUfunction* function, CUmodule module,
                              const char* /*name*/) {
  if (result == CUDA_SUCCESS) note_part(*function, module);
  explain_failure_of_part(result, module);
}

}  // namespace

LibrarySource LibrarySource::in_memory(const void* code, const CUlibraryOption* options, void* const* values,
                                       unsigned count) {
  const CUlibraryOption* const end = options && values ? options + count : options;
  const CUlibraryOption* const option = std::find(options, end, CU_LIBRARY_BINARY_IS_PRESERVED);
  return {Image::in_memory(code), option != end && values[option - options] ? code : nullptr};
}

void note_library(CUlibrary library, const LibrarySource& source, const std::optional<Outcome>& outcome) {
  source.lasting ? lasting_images.put(library, source.lasting) : lasting_images.erase(library);
  const bool would_be_repaired = outcome && outcome->would_be_repaired;
  const bool has_words = outcome && !(outcome->explanation.empty() && outcome->doubt.empty());
  const bool is_repaired = outcome && outcome->replacement;
  if ((source.lasting || is_repaired) && !has_words && !would_be_repaired) return;
  guarded([&] {
    if (would_be_repaired)
      return Notes::put(library, std::make_shared<Unloadable>(Unloadable{{}, {}, {}, true}));
    std::string why =
        has_words ? outcome->explanation + outcome->doubt : why_unserved(source.image, visible_gpus()).why;
    if (!why.empty())
      Notes::put(library, std::make_shared<Unloadable>(describe_source(source, std::move(why))));
  });
}

void forget_library(CUlibrary library) {
  lasting_images.erase(library);
  Notes::erase(library);
}

void explain_failure_of_kernel(CUresult result, CUkernel kernel) {
  CUlibrary library = nullptr;
  if (cannot_load(result) && driver().kernel_get_library &&
      driver().kernel_get_library(&library, kernel) == CUDA_SUCCESS)
    return report(library, result);
  explain_failure_of_part(result, kernel);
}

std::vector<Hook> resolving_hooks() {
  return {Watching<watch_get_module>::hook_on("cuLibraryGetModule"),
          Watching<watch_get_kernel>::hook_on("cuLibraryGetKernel"),
          Watching<watch_get_global>::hook_on("cuLibraryGetGlobal"),
          Watching<watch_function_of_kernel>::hook_on("cuKernelGetFunction"),
          Watching<watch_get_attribute>::hook_on("cuKernelGetAttribute"),
          Watching<watch_set_attribute>::hook_on("cuKernelSetAttribute"),
          Watching<watch_function_of_module>::hook_on("cuModuleGetFunction")};
}

}  // namespace cudashim::hooks
