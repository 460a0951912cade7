// The hooks that load and unload a CUlibrary: GPU code that belongs to no one context, and that the driver
// may read only when a kernel is first needed. So a repaired image is kept until the unload. The repair
// itself is in repair.h.
#include <algorithm>

#include "shim/hooks/driver.h"
#include "shim/hooks/handle_map.h"
#include "shim/hooks/hooks.h"
#include "shim/hooks/repair.h"

namespace cudashim::hooks {
namespace {

using LibraryImages = HandleMap<CUlibrary, Replacement>;

// Under lazy loading or CU_LIBRARY_BINARY_IS_PRESERVED, the driver reads the image until the unload.
template <class Call>
CUresult load_library(CUlibrary* library, const LibrarySource& source, const JitArguments& arguments,
                      const Call& submit) {
  bool is_noted = false;
  OriginalTargets targets;
  const CUresult result =
      load_with_repair(Use::library, source.image, arguments, submit, [&](Outcome& outcome) {
        targets.swap(outcome.original_targets);
        if (outcome.replacement) LibraryImages::put(*library, outcome.replacement);
        note_library(*library, source, &outcome);
        is_noted = true;
      });
  if (result == CUDA_SUCCESS && !is_noted) note_library(*library, source, nullptr);
  if (result != CUDA_SUCCESS) return result;
  drop_held_warning();
  return note_loaded_code(*library, source.image, targets) ? result : CUDA_ERROR_OUT_OF_MEMORY;
}

bool is_preserved(const CUlibraryOption* options, void* const* values, unsigned count) {
  if (!options || !values) return false;
  const auto* option = std::find(options, options + count, CU_LIBRARY_BINARY_IS_PRESERVED);
  return option != options + count && values[option - options];
}

CUresult library_load_data(CUlibrary* library, const void* code, CUjit_option* jit_options, void** jit_values,
                           unsigned jit_count, CUlibraryOption* options, void** values, unsigned count) {
  LibrarySource source{Image::in_memory(code)};
  if (is_preserved(options, values, count)) source.lasting = code;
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
  const MappedFile file(file_name);
  return load_library(library, {Image::in_file(file.bytes()), nullptr, file_name},
                      {jit_count, jit_options, jit_values}, submit);
}

CUresult library_unload(CUlibrary library) { return LibraryImages::release(library, unload_noted_library); }

}  // namespace

std::vector<Hook> library_hooks() {
  return {{"cuLibraryLoadData", erased(library_load_data)},
          {"cuLibraryLoadFromFile", erased(library_load_file)},
          {"cuLibraryUnload", erased(library_unload)}};
}

}  // namespace cudashim::hooks
