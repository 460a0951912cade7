// A hook that cannot change an answer. It passes the caller's arguments to the driver, shows the result to a
// watcher, and returns that result. Observing uses no other kind of hook, apart from cuGetProcAddress's.
#pragma once

#include <atomic>

#include "shim/hooks/driver.h"
#include "shim/hooks/hooks.h"
#include "shim/hooks/process.h"

namespace cudashim::hooks {

// A watcher takes the result, and then the function's own arguments, with every pointer made const. Functions
// that share a watcher need different values of kInstance.
template <auto kWatcher, int kInstance = 0>
struct Watching;

template <class... Arguments, void (*kWatcher)(CUresult, Arguments...), int kInstance>
struct Watching<kWatcher, kInstance> {
  static Hook hook_on(const char* symbol) {
    original.store(reinterpret_cast<Function>(driver().find(symbol)));
    return {symbol, erased(call)};
  }

 private:
  using Function = CUresult (*)(Arguments...);

  static CUresult call(Arguments... arguments) {
    const CUresult result = original.load()(arguments...);
    guarded([&] { kWatcher(result, arguments...); });
    return result;
  }

  static inline constinit std::atomic<Function> original;
};

}  // namespace cudashim::hooks
