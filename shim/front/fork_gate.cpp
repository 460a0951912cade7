#include <atomic>
#include <ctime>

#include "shim/front/front.h"

// What pthread_atfork calls. That one is in libpthread before glibc 2.28; this one is not in musl.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" [[gnu::weak]] int __register_atfork(void (*)(), void (*)(), void (*)(), void*);

namespace cudashim::front {
namespace {

// The number of loads in flight, or kForking.
constexpr int kForking = -1;
std::atomic<int> gate;
// The first of the loading threads. If a driver's constructor forks, it must not wait for itself.
std::atomic<pthread_t> first_loader;

// Bounded, because the forking thread may hold a lock that the loading one needs.
template <class Attempt>
void try_for_a_while(Attempt attempt) {
  constexpr timespec kMillisecond{0, 1'000'000};
  for (int tries = 0; tries < 5000 && !attempt(); ++tries) nanosleep(&kMillisecond, nullptr);
}

bool change_gate(int from, int to) { return gate.compare_exchange_strong(from, to); }

}  // namespace

LoadInFlight::LoadInFlight() {
  try_for_a_while([] {
    int loads = gate.load();
    while (loads != kForking && !gate.compare_exchange_weak(loads, loads + 1)) {
    }
    return loads != kForking;
  });
  pthread_t nobody = 0;
  is_marked_ = first_loader.compare_exchange_strong(nobody, pthread_self());
}

LoadInFlight::~LoadInFlight() {
  if (is_marked_) first_loader.store(0);
  int loads = gate.load();
  while (loads > 0 && !gate.compare_exchange_weak(loads, loads - 1)) {
  }
}

void install_fork_gate() {
  if (!__register_atfork) return;
  __register_atfork(
      [] {
        try_for_a_while([] { return change_gate(0, kForking) || first_loader.load() == pthread_self(); });
      },
      [] { change_gate(kForking, 0); }, [] { gate.store(0); }, nullptr);
}

}  // namespace cudashim::front
