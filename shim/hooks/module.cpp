// The hooks that load and unload a CUmodule: GPU code in the current context, and so for one GPU. Each says
// how to pass an image to its driver function, and leaves the repair to repair.h.
#include "shim/hooks/driver.h"
#include "shim/hooks/hooks.h"
#include "shim/hooks/kept_code.h"

namespace cudashim::hooks {
namespace {

template <class Call>
CUresult load_module(CUmodule* module, const Image& image, const JitArguments& arguments,
                     const Call& submit) {
  std::optional<Outcome> outcome;
  const CUresult result = load_with_repair(Use::module, image, arguments, submit, outcome);
  if (result != CUDA_SUCCESS) return result;
  drop_held_warning();
  if (keep_code(*module, Use::module, image, outcome)) return result;
  driver().module_unload(*module);
  return CUDA_ERROR_OUT_OF_MEMORY;
}

CUresult module_load(CUmodule* module, const char* file_name) {
  if (!file_name || !driver().module_load_data) return driver().module_load(module, file_name);
  const std::string code = code_in_file(file_name);
  return load_module(module, Image::in_file(code), {}, [&](const Replacement* repaired) {
    return repaired ? driver().module_load_data(module, repaired->start())
                    : driver().module_load(module, file_name);
  });
}

CUresult module_load_data(CUmodule* module, const void* image) {
  return load_module(module, Image::in_memory(image), {}, [&](const Replacement* repaired) {
    return driver().module_load_data(module, repaired ? repaired->start() : image);
  });
}

CUresult module_load_data_ex(CUmodule* module, const void* image, unsigned count, CUjit_option* options,
                             void** values) {
  return load_module(module, Image::in_memory(image), {count, options, values},
                     [&](const Replacement* repaired) {
                       return driver().module_load_data_ex(module, repaired ? repaired->start() : image,
                                                           count, options, values);
                     });
}

CUresult module_load_fatbin(CUmodule* module, const void* fatbin) {
  return load_module(module, Image::in_memory(fatbin), {}, [&](const Replacement* repaired) {
    if (repaired && repaired->kind() == Replacement::Kind::cubin && driver().module_load_data) {
      return driver().module_load_data(module, repaired->start());
    }
    return driver().module_load_fatbin(module, repaired ? repaired->start() : fatbin);
  });
}

CUresult module_unload(CUmodule module) { return unload_kept_code(module, driver().module_unload); }

}  // namespace

std::vector<Hook> module_hooks() {
  return {{"cuModuleLoad", erased(module_load)},
          {"cuModuleLoadData", erased(module_load_data)},
          {"cuModuleLoadDataEx", erased(module_load_data_ex)},
          {"cuModuleLoadFatBinary", erased(module_load_fatbin)},
          {"cuModuleUnload", erased(module_unload)}};
}

}  // namespace cudashim::hooks
