// The core's side of shim/core_api.h.
#include <dlfcn.h>

#include "loader/support/text.h"
#include "shim/core_api.h"
#include "shim/hooks/driver.h"
#include "shim/hooks/hooks.h"
#include "shim/hooks/process.h"
#include "tables/driver_api.h"
#include "tables/releases.h"

namespace cudashim::hooks {
namespace {

WarnOnce warn_of_missing_function;

CUresult requires_newer_driver() { return CUDA_ERROR_CALL_REQUIRES_NEWER_DRIVER; }

CUresult out_of_memory() { return CUDA_ERROR_OUT_OF_MEMORY; }

void* find(const char* symbol) {
  if (!loaded_driver()) return erased(out_of_memory);
  void* hook = hook_for_symbol(symbol);
  return hook ? hook : driver().find(symbol);
}

void* stand_in(const char* symbol) {
  guarded([&] {
    std::string line =
        std::string(symbol) + " is not in this driver, which has CUDA " + driver().cuda().str();
    const DriverFunction* function = find_driver_function(symbol);
    if (function && would_replace_driver() &&
        decision_when_on()->choice.cuda() >= CudaVersion::from_api(function->since))
      return note_driver_was_needed();
    const Release* release = function ? release_of(CudaVersion::from_api(function->since)) : nullptr;
    line += release && release->cuda > driver().cuda()
                ? ". " + needs_newer_driver(release, driver_situation())
                : ".";
    warn_of_missing_function({event::kFunctionMissing, line, {{"function", symbol}}});
  });
  return erased(requires_newer_driver);
}

constexpr CoreApi kApi{
    [](const char* requested, const void* caller, bool filtered) {
      guarded([&] {
        load_driver(requested, caller, filtered);
        note_loaded_libraries();
        // Otherwise the runtime shows itself in cuGetProcAddress.
        if (requested && !driver().get_proc_address_v2) note_possible_runtime(requested);
      });
    },
    find,
    stand_in,
    [](const char* name, int flags, const void* caller) {
      return guarded([&] { return redirect(name, flags, caller); }, [&] { return name; });
    },
    [] {
      if (loaded_driver()) make_driver_global();
    },
};

}  // namespace
}  // namespace cudashim::hooks

extern "C" [[gnu::visibility("default")]] constinit const cudashim::LibraryApi cudashim_libraries{
    [](const char* name, const void* caller) {
      using namespace cudashim::hooks;
      return guarded([&] { return redirect(name, RTLD_NOW, caller); }, [&] { return name; });
    },
    [] { cudashim::hooks::guarded(cudashim::hooks::note_loaded_libraries); },
    cudashim::hooks::prefers_own_libraries,
};

extern "C" [[gnu::visibility("default")]] const cudashim::CoreApi* cudashim_core(
    const char* core_path, const cudashim::LibcLoader* loader) {
  using namespace cudashim::hooks;
  return guarded(
      [&] {
        start_core(core_path, *loader);
        return &kApi;
      },
      []() -> const cudashim::CoreApi* { return nullptr; });
}
