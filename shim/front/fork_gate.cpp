// Loads of the driver and calls of fork take turns; front.h says why. Any number of either may be under way,
// but never both. So one counter holds the state: above zero it counts loads, and below zero forks.
#include <atomic>
#include <ctime>

#include "shim/front/front.h"

// What pthread_atfork calls. That one is in libpthread before glibc 2.28; this one is not in musl.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" [[gnu::weak]] int __register_atfork(void (*)(), void (*)(), void (*)(), void*);

namespace cudashim::front {
namespace {

// What each adds to the counter.
constexpr int kLoad = +1;
constexpr int kFork = -1;

std::atomic<int> gate;
// The first of the loading threads.
std::atomic<pthread_t> first_loader;

// False while the other kind is under way. A fork never waits for another fork, which may be the one that its
// signal handler has interrupted.
bool try_to_enter(int kind) {
  int count = gate.load();
  while (count * kind >= 0) {
    if (gate.compare_exchange_weak(count, count + kind)) return true;
  }
  return false;
}

// Whoever gave up waiting was never counted, so the counter is not taken past zero.
void leave(int kind) {
  int count = gate.load();
  while (count * kind > 0) {
    if (gate.compare_exchange_weak(count, count - kind)) return;
  }
}

// Not for ever, because the other side may be waiting for a lock that this thread holds. A load can take
// seconds, but a fork that is not over in a moment is most likely waiting so.
void enter(int kind) {
  const NoCancellation no_cancellation;
  constexpr timespec kMillisecond{0, 1'000'000};
  for (int tries = kind == kFork ? 5000 : 50; tries > 0 && !try_to_enter(kind); --tries) {
    // If a driver's constructor forks, it must not wait for itself.
    if (kind == kFork && first_loader.load() == pthread_self()) return;
    nanosleep(&kMillisecond, nullptr);
  }
}

void before_fork() { enter(kFork); }

void after_fork_in_parent() { leave(kFork); }

// The child has only the thread that forked.
void after_fork_in_child() {
  gate.store(0);
  forget_waiting_work();
}

}  // namespace

LoadInFlight::LoadInFlight() {
  enter(kLoad);
  pthread_t nobody = 0;
  is_marked_ = first_loader.compare_exchange_strong(nobody, pthread_self());
}

LoadInFlight::~LoadInFlight() {
  if (is_marked_) first_loader.store(0);
  leave(kLoad);
}

void install_fork_gate() {
  if (__register_atfork) __register_atfork(before_fork, after_fork_in_parent, after_fork_in_child, nullptr);
}

}  // namespace cudashim::front
