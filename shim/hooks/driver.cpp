// Opens the first of the chosen driver libraries that loads, and logs the choice. Racing threads each do the
// work and the first to finish wins, since a lock here could deadlock against the system loader's.
#include "shim/hooks/driver.h"

#include <dlfcn.h>

#include <algorithm>

#include "loader/driver/companions.h"
#include "loader/support/once.h"
#include "loader/support/text.h"
#include "shim/hooks/hooks.h"
#include "shim/hooks/process.h"

namespace cudashim::hooks {
namespace {

Once<Decision> the_decision;
Once<Driver> the_driver;
std::atomic<bool> has_reported;
// The alignment is for GCC 12's LeakSanitizer, which crashes on a library's thread-local storage if that
// happens to start 16 bytes into a page. On the library path, the front's options come too late to stop that.
alignas(32) thread_local const CheckedCandidate* being_loaded = nullptr;

void* open_library(const CheckedCandidate& library) {
  const CheckedCandidate* outer = std::exchange(being_loaded, &library);
  // Unloading a driver can crash.
  const auto open = [&] {
    return libc().open(library.candidate.path.c_str(), RTLD_LAZY | RTLD_LOCAL | RTLD_NODELETE);
  };
  void* handle = open();
  // What failed may have been one read.
  if (!handle) handle = open();
  being_loaded = outer;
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

// Racing threads walk the same list, so they all end up with the same library.
Driver open_first_that_loads(const Decision& decision, bool filtered) {
  LoadedDriver driver{decision};
  std::vector<std::size_t>& order = driver.decision.choice.order;
  for (; !order.empty(); order.erase(order.begin())) {
    const Candidate& candidate = driver.library()->candidate;
    driver.handle = open_library(*driver.library());
    if (driver.handle) {
      if (!filtered && !context().settings.disable) load_companions_early(candidate);
      break;
    }
    const char* why = dlerror();
    context().log.write(candidate.forced || decision.node.expects_gpu() ? LogLevel::warn : LogLevel::info,
                        {event::kDriverSkipped,
                         "cannot load " + candidate.path.string() + ": " + (why ? why : ""),
                         {{"path", candidate.path.string()}}});
  }
  return {std::move(driver)};
}

}  // namespace

void* LoadedDriver::find(const char* symbol) const {
  return handle ? libc().find(handle, symbol) : null_driver_function(symbol);
}

CudaVersion Driver::cuda() const {
  int number = 0;
  return get_version && get_version(&number) == CUDA_SUCCESS ? CudaVersion::from_api(number) : CudaVersion{};
}

void load_driver(const char* requested, const void* caller, bool filtered) {
  if (context().settings.observe) observe_driver_choice(requested, caller);
  const Decision& decision =
      the_decision.get([&] { return decide(context(), caller, requested ? requested : ""); });
  const Driver& driver = the_driver.get([&] {
    Driver first = open_first_that_loads(decision, filtered);
    if (first.handle || !decision.choice.selected()) return first;
    // Only now are the others searched for.
    Decision wider = decide(context(), caller, requested ? requested : "", false);
    std::erase_if(wider.choice.order, [&](std::size_t index) {
      return std::ranges::any_of(decision.choice.candidates, [&](const CheckedCandidate& tried) {
        return same_file(tried.candidate.path, wider.choice.candidates[index].candidate.path);
      });
    });
    return open_first_that_loads(wider, filtered);
  });
  if (!has_reported.exchange(true)) report_driver(driver, requested, caller);
}

void make_driver_global() {
  if (driver().handle)
    libc().open(driver().library()->candidate.path.c_str(), RTLD_LAZY | RTLD_NOLOAD | RTLD_GLOBAL);
}

const Driver* loaded_driver() { return the_driver.peek(); }

const CheckedCandidate* driver_being_loaded() { return being_loaded; }

}  // namespace cudashim::hooks
