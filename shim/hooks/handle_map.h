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

  // The value that the handle has, after `make` has made one if there was none.
  template <class Make>
  static std::shared_ptr<Value> get_or_make(const Handle& handle, Make make) {
    std::shared_ptr<Value> value = get(handle);
    if (!value) put(handle, value = std::make_shared<Value>(make()));
    return value;
  }

  // This and the functions below allocate nothing, and so never throw.
  static std::shared_ptr<Value> get(const Handle& handle) {
    if (!the_state.peek()) return nullptr;
    const std::scoped_lock lock(state().mutex);
    const auto found = state().values.find(handle);
    return found == state().values.end() ? nullptr : found->second;
  }

  // With `only`, a handle that has been given another value in the meantime stays.
  static void erase(const Handle& handle, const Value* only = nullptr) {
    if (!the_state.peek()) return;
    const std::scoped_lock lock(state().mutex);
    const auto found = state().values.find(handle);
    if (found != state().values.end() && (!only || found->second.get() == only)) state().values.erase(found);
  }

  template <class Predicate>
  static void erase_if(Predicate is_to_go) {
    if (!the_state.peek()) return;
    const std::scoped_lock lock(state().mutex);
    std::erase_if(state().values, [&](const auto& entry) { return is_to_go(*entry.second); });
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
