// Lazy initialisation for code that may run inside dlopen, in a forked child, or at exit.
#pragma once

#include <atomic>
#include <memory>

namespace cudashim {

// A value made on first use, without a lock. A function-local static or pthread_once would deadlock
// against the dynamic loader's lock, and stay locked in a forked child. Racing threads each make a
// value and all get the first one finished. It is never destroyed, so atexit handlers can use it.
template <class T>
class Once {
 public:
  template <class Make>
  T& get(Make make) {
    T* winner = peek();
    if (winner) return *winner;
    std::unique_ptr<T> mine(new T(make()));
    return value_.compare_exchange_strong(winner, mine.get()) ? *mine.release() : *winner;
  }

  T* peek() const { return value_.load(std::memory_order_acquire); }
  // Only for a process with one thread, such as a forked child.
  void forget() { value_.store(nullptr); }

 private:
  std::atomic<T*> value_{nullptr};
};

}  // namespace cudashim
