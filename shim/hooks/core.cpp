// The core's side of shim/core_api.h. The mode is decided here, and chooses the functions that the front
// gets.
#include <atomic>

#include "loader/advice/run_time.h"
#include "loader/support/once.h"
#include "shim/core_api.h"
#include "shim/hooks/driver.h"
#include "shim/hooks/hooks.h"
#include "shim/hooks/observing.h"
#include "shim/hooks/process.h"
#include "tables/driver_api.h"

namespace cudashim::hooks {
namespace {

Once<CoreApi> the_api;
WarnOnce warn_of_missing_function;

// If dlopen runs out of memory near its end, glibc keeps the library half loaded. A second dlopen then
// succeeds, but runs no constructor, and no exception could be caught.
constinit std::atomic<bool> is_fully_loaded;
[[gnu::constructor]] void note_fully_loaded() { is_fully_loaded = true; }

CUresult requires_newer_driver() { return CUDA_ERROR_CALL_REQUIRES_NEWER_DRIVER; }

void* find(const char* symbol) {
  void* hook = hook_for_symbol(symbol);
  return hook ? hook : driver().find(symbol);
}

void* stand_in(const char* symbol) {
  guarded([&] {
    const DriverFunction* function = find_driver_function(symbol);
    if (function && would_replace_driver() &&
        decision_when_on()->choice.cuda() >= CudaVersion::from_api(function->since))
      return note_driver_was_needed();
    const std::string line = words::missing_function(symbol, driver().cuda(), driver_situation());
    warn_of_missing_function({event::kFunctionMissing, line, {{"function", symbol}}});
  });
  return erased(requires_newer_driver);
}

// If anything goes wrong before the hooks are in place, the program gets what it would without the shim.
template <bool (*kLoad)(const DriverRequest&), std::vector<Hook> (*kHooks)()>
bool load_and_hook_driver(const DriverRequest& request) {
  const auto load = [&] {
    if (!loaded_driver() && !kLoad(request)) return false;
    install_hooks(kHooks);
    return true;
  };
  if (!guarded(load, [] { return false; })) return false;
  guarded([&] {
    report_driver(request);
    note_loaded_libraries();
    // Otherwise the runtime shows itself in cuGetProcAddress.
    if (request.name && !driver().get_proc_address_v2) note_possible_runtime(request.name);
  });
  return true;
}

template <const char* (*kChoose)(const DriverRequest&)>
const char* guarded_driver_to_open(const DriverRequest& request) {
  // The front will ask for a driver next, and step aside if memory is still short.
  return guarded([&] { return kChoose(request); }, []() -> const char* { return nullptr; });
}

template <const char* (*kChoose)(const char*, int, const void*)>
const char* guarded_library_to_open(const char* name, int flags, const void* caller) {
  return guarded([&] { return kChoose(name, flags, caller); }, [&] { return name; });
}

CoreApi api_for(Mode mode) {
  CoreApi api{.mode = mode,
              .prefers_own_libraries = context().settings.libraries == LibraryPolicy::own,
              .load_driver = load_and_hook_driver<load_chosen_driver, repairing_hooks>,
              .find = find,
              .stand_in = stand_in,
              .make_driver_global = make_driver_global,
              .driver_to_open = guarded_driver_to_open<driver_to_open>,
              .library_to_open = guarded_library_to_open<library_to_open>,
              .note_loaded_libraries = [] { guarded(note_loaded_libraries); }};
  if (mode == Mode::observe) {
    api.load_driver = load_and_hook_driver<observing::load_driver, observing::hooks>;
    api.driver_to_open = guarded_driver_to_open<observing::driver_to_open>;
    api.library_to_open = guarded_library_to_open<observing::library_to_open>;
  }
  return api;
}

}  // namespace
}  // namespace cudashim::hooks

extern "C" [[gnu::visibility("default")]] const cudashim::CoreApi* cudashim_core_2(
    const char* core_path, const cudashim::FrontApi* front) {
  using namespace cudashim::hooks;
  if (!is_fully_loaded) return nullptr;
  return guarded(
      [&]() -> const cudashim::CoreApi* {
        start_core(core_path, *front);
        return &the_api.get([] { return api_for(mode()); });
      },
      []() -> const cudashim::CoreApi* { return nullptr; });
}
