// Loads the driver, through the core if there is one, and points the trampolines at the result.
#include <dlfcn.h>

#include <atomic>
#include <cerrno>
#include <cstring>

#include "loader/ldso/loader.h"
#include "loader/ldso/loader_lock.h"
#include "shim/front/front.h"
#include "shim/front/symbols.h"

namespace cudashim::front {
namespace {

std::atomic<bool> is_bound;
std::atomic<const CoreApi*> binder;

// Without the shim, a program that calls these would not have started.
int without_driver() { return 100; }   // CUDA_ERROR_NO_DEVICE
int without_function() { return 36; }  // CUDA_ERROR_CALL_REQUIRES_NEWER_DRIVER

// Of racing threads, the first to get here binds all the slots.
void bind_slots(const CoreApi* api, void* driver) {
  const FindFunction find_in_core = [](void*, const char* symbol) { return binder.load()->find(symbol); };
  ldso::with_loader_lock([&] {
    if (is_bound.load()) return;
    binder.store(api);
    fill_slots(api ? find_in_core : libc_loader().find, driver,
               api ? reinterpret_cast<const void*>(api->find) : nullptr);
    // Without the core, a front that has stepped aside has nothing to come back for.
    if (api || !has_stepped_aside())
      offer(api && api->mode == Mode::on ? Exports::drivers_and_stand_ins : Exports::drivers_only);
    is_bound.store(true);
  });
}

void bind_without_core(const void* caller) {
  // The first object that links the driver would have loaded it, by its own run paths, and for all to see.
  const void* linked = ldso::first_object_linking_driver();
  const char* path = path_without_shim(kDriverSoname, linked ? linked : caller);
  const int flags = RTLD_LAZY | RTLD_NODELETE | (linked ? RTLD_GLOBAL : RTLD_LOCAL);
  if (void* driver = libc_loader().open(path, flags)) bind_slots(nullptr, driver);
}

// It does nothing if the front is in use under the driver's name, or if the loader's search would find it
// again.
void step_aside(const void* caller) {
  ldso::with_loader_lock([&] {
    if (has_stepped_aside() || ldso::is_loaded_as(kDriverSoname, _DYNAMIC)) return;
    if (!ldso::Loader(caller).finds_the_shim(kDriverSoname)) offer(Exports::nothing);
  });
}

// Python opens this library ahead of any use of CUDA, by a name that says so. The first call then loads the
// driver.
bool defers_driver_choice() {
  Dl_info own{};
  return dladdr(cudashim_slots, &own) && strcmp(file_name(own.dli_fname), "asleep.so") == 0;
}

// A program that links the driver has it from the start, and may count on that: it may go on to change
// directory, close its descriptors or register exit handlers. And without the filter, nothing would load
// the driver between the application's dlopen and its dlsym.
void load_driver_if_needed_now(bool came_with_program) {
  const bool is_linked = ldso::first_object_linking_driver() != nullptr;
  if (came_with_program && !is_linked) return;
  const bool is_filtering = filters_dlopen();
  const bool may_wait = is_filtering ? !is_linked : defers_driver_choice();
  if (may_wait || !is_first_copy()) return;
  load_driver({});
  if (const CoreApi* api = binder.load(); api && is_filtering) api->make_driver_global();
}

[[gnu::constructor]] void start() {
  const int saved_errno = errno;
  const bool came_with_program = ldso::came_with_program(_DYNAMIC);
  if (came_with_program) standard_error().note_at_start();
  install_fork_gate();
  take_back_additions();
  load_driver_if_needed_now(came_with_program);
  errno = saved_errno;
}

}  // namespace

bool has_driver() { return is_bound.load(); }

const CoreApi* core_of_driver() { return binder.load(); }

void load_driver(const DriverRequest& request) {
  if (is_bound.load()) return;
  const LoadInFlight in_flight;
  if (const CoreApi* api = core(); api && api->load_driver(request)) {
    bind_slots(api, nullptr);
  } else if (!request.name) {
    bind_without_core(request.caller);
  } else {
    // A caller that has looked a function up in the front may have patched it, and all callers must see that.
    if (!api && equal(request.name, kDriverSoname) && has_given_out_trampolines())
      bind_without_core(request.caller);
    step_aside(request.caller);
  }
  dlerror();
}

}  // namespace cudashim::front

extern "C" void* cudashim_bind(unsigned index, const void* caller) {
  using namespace cudashim::front;
  const int saved_errno = errno;
  load_driver({.caller = caller});
  errno = saved_errno;
  if (!is_bound.load()) return reinterpret_cast<void*>(without_driver);
  if (void* function = cudashim_slots[index].load()) return function;
  const cudashim::CoreApi* api = binder.load();
  return api ? api->stand_in(symbol_of(index)) : reinterpret_cast<void*>(without_function);
}
