// Loads the driver, through the core if there is one, and points the trampolines at the result.
#include <dlfcn.h>

#include <atomic>
#include <cerrno>
#include <cstring>

#include "loader/ldso/loaded_objects.h"
#include "shim/front/front.h"
#include "shim/front/symbols.h"

namespace cudashim::front {
namespace {

std::atomic<bool> is_bound;
// What the slots were bound through, or null if that was past the core.
std::atomic<const CoreApi*> binder;

// Without the shim, a program that calls these would not have started.
int without_driver() { return 100; }   // CUDA_ERROR_NO_DEVICE
int without_function() { return 36; }  // CUDA_ERROR_CALL_REQUIRES_NEWER_DRIVER

void* open_driver_without_shim(const void* caller) {
  // The first object that links the driver would have loaded it, by its own run paths, and for all to see.
  const void* linked = ldso::first_object_linking_driver();
  const char* path = path_without_shim("libcuda.so.1", linked ? linked : caller);
  return libc_loader().open(path, RTLD_LAZY | RTLD_NODELETE | (linked ? RTLD_GLOBAL : RTLD_LOCAL));
}

void bind_slots(FindFunction find, void* driver, const void* in_core) {
  fill_slots(find, driver, in_core);
  hide_unbound_lookups();
  is_bound.store(true);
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
[[gnu::constructor]] void start() {
  if (!is_switched_off()) install_fork_gate();
  take_back_additions();
  const bool is_filtering = filters_dlopen();
  const bool is_linked = is_filtering && ldso::first_object_linking_driver();
  const bool may_wait = is_filtering ? !is_linked : defers_driver_choice();
  if (may_wait || !is_first_copy()) return;
  const int saved_errno = errno;
  load_driver(nullptr, nullptr);
  if (const CoreApi* api = binder.load(); api && is_linked) api->make_driver_global();
  errno = saved_errno;
}

}  // namespace

bool has_driver() { return is_bound.load(); }

void load_driver(const char* requested, const void* caller) {
  if (is_bound.load()) return;
  const LoadInFlight in_flight;
  if (const CoreApi* api = core()) {
    api->load_driver(requested, caller, filters_dlopen());
    binder.store(api);
    bind_slots([](void* /*driver*/, const char* symbol) { return binder.load()->find(symbol); }, nullptr,
               reinterpret_cast<const void*>(api->find));
  } else if (void* driver = open_driver_without_shim(caller)) {
    bind_slots(libc_loader().find, driver, nullptr);
  }
  dlerror();
}

}  // namespace cudashim::front

extern "C" void* cudashim_bind(unsigned index, const void* caller) {
  using namespace cudashim::front;
  const int saved_errno = errno;
  load_driver(nullptr, caller);
  errno = saved_errno;
  if (!is_bound.load()) return reinterpret_cast<void*>(without_driver);
  if (void* function = cudashim_slots[index].load()) return function;
  const cudashim::CoreApi* api = binder.load();
  return api ? api->stand_in(symbol_of(index)) : reinterpret_cast<void*>(without_function);
}
