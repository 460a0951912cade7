// Opens the first of the chosen driver libraries that loads, and logs the choice. Racing threads each do the
// work and the first to finish wins, since a lock here could deadlock against the system loader's.
#include "shim/hooks/driver.h"

#include <dlfcn.h>
#include <pthread.h>

#include <algorithm>

#include "loader/advice/run_time.h"
#include "loader/driver/companions.h"
#include "loader/libraries/names.h"
#include "loader/libraries/runtimes.h"
#include "loader/support/once.h"
#include "loader/support/text.h"
#include "shim/hooks/hooks.h"
#include "shim/hooks/process.h"

namespace cudashim::hooks {
namespace {

Once<Decision> the_decision;
Once<Driver> the_driver;

// It holds the library whose constructors a thread is running. A thread_local would be allocated at its first
// use, and glibc ends the process if that fails.
Once<pthread_key_t> being_loaded;

pthread_key_t make_key() {
  pthread_key_t key = 0;
  return pthread_key_create(&key, nullptr) == 0 ? key : throw std::bad_alloc();
}

void* open_library(const CheckedCandidate& library) {
  const pthread_key_t key = being_loaded.get(make_key);
  const void* outer = pthread_getspecific(key);
  if (pthread_setspecific(key, &library) != 0) throw std::bad_alloc();
  // Unloading a driver can crash.
  const auto open = [&] {
    return libc().open(library.candidate.path.c_str(), RTLD_LAZY | RTLD_LOCAL | RTLD_NODELETE);
  };
  void* handle = open();
  // glibc does not repeat a read that has failed, as one can on a busy file server. Without a second try,
  // that would cost the job its GPU. But an old glibc would give what it has kept of the failed load.
  if (!handle && ldso::glibc_minor() >= 28) handle = open();
  pthread_setspecific(key, outer);
  return handle;
}

// The driver's dlopen of a companion's name finds what is already loaded under that SONAME. Never
// libcudadebugger, which aborts when it is loaded early.
void load_companions_early(const Candidate& library) {
  const ldso::Loader loader(nullptr);
  for (const char* name : {"libnvidia-ptxjitcompiler.so.1", "libnvidia-nvvm.so.4"}) {
    const auto own = find_companion(name, library, loader);
    if (own && !same_file(*own, loader.pick(name).path)) libc().open(own->c_str(), RTLD_LAZY);
  }
}

// The chosen driver, or if the system loader refuses that, any other that loads.
LoadedDriver open_any_driver(const DriverRequest& request) {
  Decision decision = the_decision.peek() ? *the_decision.peek() : decide_for(request);
  if (!decision.choice.selected()) return {decision};
  // Racing threads walk the same list, so they all end up with the same library.
  decision = the_decision.get([&] { return decision; });
  if (LoadedDriver first = open_first_that_loads(decision); first.handle) return first;
  // Only now are the others searched for.
  Decision wider = decide_for(request, false);
  std::erase_if(wider.choice.order, [&](std::size_t index) {
    return std::ranges::any_of(decision.choice.order, [&](std::size_t tried) {
      return same_file(decision.choice.candidates[tried].candidate.path,
                       wider.choice.candidates[index].candidate.path);
    });
  });
  return open_first_that_loads(wider);
}

// A driver stays for good, so none is loaded for a library that lacks something that no cure supplies.
bool library_may_load(const DriverRequest& request) {
  const ldso::Loader loader(request.caller);
  ldso::Load load(loader, ldso::loaded_objects(loader.arena()), request.name);
  while (const ldso::Member* member = load.next()) {
    const bool may_be_supplied =
        equal(member->name, kDriverSoname) || nvidia_library(Path(member->name).filename());
    if (!member->file.is_usable() && !may_be_supplied) return false;
  }
  return true;
}

// On a node with a GPU, the program may know of a driver that we do not, and try that next. The null driver
// would keep it from doing so. But a file that is cut short would crash it.
bool leaves_it_to_the_program(const Decision& decision) {
  const CheckedCandidate* pick = loader_pick(decision.choice);
  const bool would_crash = pick && pick->candidate.file.defect == Defect::truncated;
  return decision.node.expects_gpu() && !would_crash;
}

}  // namespace

Decision decide_for(const DriverRequest& request, bool stops_early) {
  return decide(context(),
                {request, stops_early, [&] { return runtime_major_needed(context().settings, request); }});
}

LoadedDriver open_first_that_loads(const Decision& decision) {
  LoadedDriver driver{decision};
  std::vector<std::size_t>& order = driver.decision.choice.order;
  for (; !order.empty(); order.erase(order.begin())) {
    const Candidate& candidate = driver.library()->candidate;
    driver.handle = open_library(*driver.library());
    if (driver.handle) break;
    const std::string line = words::cannot_load(candidate.path, dlerror()) + words::kDriverIsSkipped;
    context().log.write(candidate.forced || decision.node.expects_gpu() ? LogLevel::warn : LogLevel::info,
                        {event::kDriverSkipped, line, {{"path", candidate.path.string()}}});
  }
  return driver;
}

void* LoadedDriver::find(const char* symbol) const {
  return handle ? libc().find(handle, symbol) : null_driver_function(symbol);
}

CudaVersion Driver::cuda() const {
  int number = 0;
  return get_version && get_version(&number) == CUDA_SUCCESS ? CudaVersion::from_api(number) : CudaVersion{};
}

bool load_chosen_driver(const DriverRequest& request) {
  if (request.is_for_a_library() && !library_may_load(request)) return false;
  LoadedDriver driver = open_any_driver(request);
  if (!driver.handle && request.name && leaves_it_to_the_program(driver.decision)) {
    log_skipped_drivers(driver.decision);
    note_failed_init(driver.decision, CUDA_ERROR_NO_DEVICE);
    return false;
  }
  if (driver.handle && !front().filters_dlopen) load_companions_early(driver.library()->candidate);
  keep_driver(std::move(driver));
  return true;
}

void keep_driver(LoadedDriver driver) {
  the_driver.get([&] { return Driver{std::move(driver)}; });
}

void make_driver_global() {
  if (driver().handle)
    libc().open(driver().library()->candidate.path.c_str(), RTLD_LAZY | RTLD_NOLOAD | RTLD_GLOBAL);
}

const Driver* loaded_driver() { return the_driver.peek(); }

const CheckedCandidate* driver_being_loaded() {
  const pthread_key_t* key = being_loaded.peek();
  return key ? static_cast<const CheckedCandidate*>(pthread_getspecific(*key)) : nullptr;
}

}  // namespace cudashim::hooks
