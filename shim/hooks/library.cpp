// The hooks that load and unload a CUlibrary: GPU code that belongs to no one context, and that the driver
// may read only when a kernel is first needed. So a repaired image is kept until the unload. The repair
// itself is in repair.h.
#include <algorithm>

#include "shim/hooks/driver.h"
#include "shim/hooks/hooks.h"
#include "shim/hooks/kept_code.h"

namespace cudashim::hooks {
namespace {

// Under lazy loading or CU_LIBRARY_BINARY_IS_PRESERVED, the driver reads the image until the unload.
template <class Call>
CUresult load_library(CUlibrary* library, const LibrarySource& source, const JitArguments& arguments,
                      const Call& submit) {
  std::optional<Outcome> outcome;
  const CUresult result = load_with_repair(Use::library, source.image, arguments, submit, outcome);
  if (result != CUDA_SUCCESS) return result;
  drop_held_warning();
  if (!keep_code(*library, Use::library, source.image, outcome)) {
    driver().library_unload(*library);
    return CUDA_ERROR_OUT_OF_MEMORY;
  }
  note_library(*library, source, outcome);
  return result;
}

CUresult library_load_data(CUlibrary* library, const void* code, CUjit_option* jit_options, void** jit_values,
                           unsigned jit_count, CUlibraryOption* options, void** values, unsigned count) {
  const LibrarySource source = LibrarySource::in_memory(code, options, values, count);
  return load_library(
      library, source, {jit_count, jit_options, jit_values}, [&](const Replacement* repaired) {
        return driver().library_load_data(library, repaired ? repaired->start() : code, jit_options,
                                          jit_values, jit_count, options, values, count);
      });
}

CUresult library_load_file(CUlibrary* library, const char* file_name, CUjit_option* jit_options,
                           void** jit_values, unsigned jit_count, CUlibraryOption* options, void** values,
                           unsigned count) {
  const auto submit = [&](const Replacement* repaired) {
    return repaired ? driver().library_load_data(library, repaired->start(), jit_options, jit_values,
                                                 jit_count, options, values, count)
                    : driver().library_load_file(library, file_name, jit_options, jit_values, jit_count,
                                                 options, values, count);
  };
  // That option is an error with a file, and must stay one.
  const bool is_invalid =
      !file_name || (options && std::count(options, options + count, CU_LIBRARY_BINARY_IS_PRESERVED) > 0);
  if (is_invalid || !driver().library_load_data) return submit(nullptr);
  const std::string code = code_in_file(file_name);
  return load_library(library, {Image::in_file(code), nullptr, file_name},
                      {jit_count, jit_options, jit_values}, submit);
}

CUresult library_unload(CUlibrary library) {
  // First, because another thread may be given the same handle as soon as the driver is done with it.
  forget_library(library);
  return unload_kept_code(library, driver().library_unload);
}

}  // namespace

std::vector<Hook> library_hooks() {
  return {{"cuLibraryLoadData", erased(library_load_data)},
          {"cuLibraryLoadFromFile", erased(library_load_file)},
          {"cuLibraryUnload", erased(library_unload)}};
}

}  // namespace cudashim::hooks
