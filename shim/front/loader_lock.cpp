// Borrows the system loader's lock; loader/ldso/loader_lock.h says why it is needed.
//
// glibc offers no function for that. But dlvsym holds the lock while it runs the resolver of an IFUNC symbol,
// so the front exports such a symbol, and its resolver does the work. A resolver takes no argument, and the
// front has no thread-local storage. So each thread puts its work on a shared list, and whichever thread gets
// the lock does all the work that is waiting.
#include "loader/ldso/loader_lock.h"

#include <atomic>

#include "shim/front/front.h"

// They are null unless the program has ThreadSanitizer.
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming): the sanitizer's names
extern "C" [[gnu::weak, gnu::visibility("default")]] void __tsan_acquire(void* address);
extern "C" [[gnu::weak, gnu::visibility("default")]] void __tsan_release(void* address);
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

namespace cudashim::front {
namespace {

// It lives on the stack of the thread that waits for it.
struct WaitingWork {
  void (*work)(const void* data);
  const void* data;
  WaitingWork* next = nullptr;
  std::atomic<bool> is_done = false;

  // A program's ThreadSanitizer cannot see our atomics, and would report a race on what the work allocates.
  void hand_over() {
    if (!__tsan_acquire) return;
    __tsan_acquire(this);
    __tsan_release(this);
  }
};

std::atomic<WaitingWork*> waiting_work;

void do_waiting_work() {
  const NoCancellation no_cancellation;
  for (WaitingWork* item = waiting_work.exchange(nullptr); item;) {
    WaitingWork& current = *std::exchange(item, item->next);
    current.hand_over();
    current.work(current.data);
    current.hand_over();
    current.is_done.store(true);
  }
}

}  // namespace

void forget_waiting_work() { waiting_work.store(nullptr); }

}  // namespace cudashim::front

extern "C" {
auto cudashim_resolve_with_loader_lock() -> void (*)() {
  cudashim::front::do_waiting_work();
  // Nothing calls the function that the symbol resolves to.
  return [] {};
}

[[gnu::visibility("default"), gnu::ifunc("cudashim_resolve_with_loader_lock")]] void cudashim_loader_lock();
}

void cudashim::ldso::run_with_loader_lock(void (*work)(const void* data), const void* data) {
  using namespace cudashim::front;
  WaitingWork mine{work, data, waiting_work.load()};
  mine.hand_over();
  while (!waiting_work.compare_exchange_weak(mine.next, &mine)) {
  }
  // The front is linked with -Bsymbolic, so this finds its own symbol, even behind another copy of the shim.
  dlvsym(RTLD_DEFAULT, "cudashim_loader_lock", "CUDASHIM_LOOKUP");
  // musl has no dlvsym, and a fork in a signal handler empties the list.
  if (!mine.is_done.load()) do_waiting_work();
  if (!mine.is_done.load()) work(data);
  mine.hand_over();
}
