#include <atomic>
#include <climits>
#include <ctime>

#include "shim/front/front.h"

// What pthread_atfork calls. That one is in libpthread before glibc 2.28; this one is not in musl.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" [[gnu::weak]] int __register_atfork(void (*)(), void (*)(), void (*)(), void*);

namespace cudashim::front {
namespace {

// The number of loads in flight, or below zero that of forks. A fork never waits for another, which may be
// the one that its signal handler has interrupted.
std::atomic<int> gate;
// The first of the loading threads. If a driver's constructor forks, it must not wait for itself.
std::atomic<pthread_t> first_loader;

// Bounded, because the forking thread may hold a lock that the loading one needs.
template <class Attempt>
void try_for_a_while(Attempt attempt) {
  const NoCancellation no_cancellation;
  constexpr timespec kMillisecond{0, 1'000'000};
  for (int tries = 0; tries < 5000 && !attempt(); ++tries) nanosleep(&kMillisecond, nullptr);
}

// Adds `step` to the gate, provided that it stands between the two bounds.
bool move_gate(int step, int lowest, int highest) {
  int seen = gate.load();
  while (seen >= lowest && seen <= highest) {
    if (gate.compare_exchange_weak(seen, seen + step)) return true;
  }
  return false;
}

}  // namespace

LoadInFlight::LoadInFlight() {
  try_for_a_while([] { return move_gate(+1, 0, INT_MAX); });
  pthread_t nobody = 0;
  is_marked_ = first_loader.compare_exchange_strong(nobody, pthread_self());
}

LoadInFlight::~LoadInFlight() {
  if (is_marked_) first_loader.store(0);
  move_gate(-1, 1, INT_MAX);
}

void install_fork_gate() {
  if (!__register_atfork) return;
  __register_atfork(
      [] {
        try_for_a_while([] { return move_gate(-1, INT_MIN, 0) || first_loader.load() == pthread_self(); });
      },
      [] { move_gate(+1, INT_MIN, -1); }, [] { gate.store(0); }, nullptr);
}

}  // namespace cudashim::front
