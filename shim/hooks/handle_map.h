// Data that must live as long as one of the driver's handles, such as the repaired image behind a library.
// The application holds the driver's own handles, so the data is kept in a map beside them.
#pragma once

#include <pthread.h>

#include <memory>
#include <mutex>
#include <unordered_map>

#include "loader/support/once.h"

namespace cudashim::hooks {

// What the shim keeps beside the driver's handles, which it never wraps. There is one map for each
// pair of types. Its lock is never held across a call into the driver or the dynamic loader.
template <class Handle, class Value>
class HandleMap {
 public:
  static void put(const Handle& handle, std::shared_ptr<Value> value) {
    const std::scoped_lock lock(state().mutex);
    state().values[handle] = std::move(value);
  }

  // With no value. False if it was there already.
  static bool put_if_absent(const Handle& handle) {
    const std::scoped_lock lock(state().mutex);
    return state().values.try_emplace(handle).second;
  }

  static std::shared_ptr<Value> get(const Handle& handle) {
    const std::scoped_lock lock(state().mutex);
    const auto found = state().values.find(handle);
    return found == state().values.end() ? nullptr : found->second;
  }

  // Calls `destroy`, and forgets the handle if that succeeds. The entry goes first, because another
  // thread may be given the same handle as soon as the driver is done with it.
  template <class Destroy>
  static auto release(Handle handle, Destroy destroy) {
    typename Values::node_type entry;
    if (the_state.peek()) {
      const std::scoped_lock lock(state().mutex);
      entry = state().values.extract(handle);
    }
    const auto error = destroy(handle);
    if (error && entry) {
      const std::scoped_lock lock(state().mutex);
      state().values.insert(std::move(entry));
    }
    return error;
  }

 private:
  using Values = std::unordered_map<Handle, std::shared_ptr<Value>>;
  struct State {
    std::mutex mutex;
    Values values;
  };

  static State& state() {
    return the_state.get([] {
      // A child inherits the map in whatever state some other thread had it, and none of the handles.
      pthread_atfork(nullptr, nullptr, [] { the_state.forget(); });
      return State{};
    });
  }

  static inline constinit Once<State> the_state;
};

}  // namespace cudashim::hooks
