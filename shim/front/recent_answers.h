// Remembers what dlopen was told to open for one of CUDA's libraries, since programs ask for them in loops.
//
// Finding the answer reads files, and takes hundreds of times as long as the dlopen itself. An answer is used
// again only while nothing that it rests on is seen to change: the loaded libraries, the environment and the
// driver. Files can change unseen, as when pip runs in a notebook, so it also expires within a second.
#pragma once

#include <link.h>
#include <unistd.h>

#include <atomic>
#include <ctime>

#include "loader/support/memo.h"
#include "shim/front/front.h"

namespace cudashim::front {

class RecentAnswers {
 public:
  // `find` gives the name itself, or a text that is never freed.
  template <class Find>
  const char* get(const char* name, int flags, const void* caller, Find find) {
    const std::uint64_t key = Memo::key(name, caller) ^ state_of_process(flags);
    Slot& slot = slots_[key % std::size(slots_)];
    // Two threads may write a slot at once, so its check covers the answer too.
    const char* const known = slot.answer.load();
    if (slot.check.load() == (key ^ reinterpret_cast<std::uintptr_t>(known))) return known ? known : name;

    const char* const answer = find();
    // A core that did not load may load at the next try, and a relative path may mean another file by then.
    if (!is_mode_decided() || is_relative_path(name)) return answer;
    const char* const lasting = answer == name ? nullptr : answer;
    slot.answer.store(lasting);
    slot.check.store(key ^ reinterpret_cast<std::uintptr_t>(lasting));
    return answer;
  }

 private:
  struct Slot {
    std::atomic<std::uint64_t> check;
    std::atomic<const char*> answer;
  };

  static std::uint64_t state_of_process(int flags) {
    std::uint64_t state = 0;
    const auto add = [&](auto number) {
      state = (state + static_cast<std::uint64_t>(number)) * 0x9e3779b97f4a7c15;
    };
    timespec now{};
    clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
    add(now.tv_sec);
    add(flags);
    add(has_driver());
    add(has_stepped_aside());
    // setenv gives each value an address of its own.
    for (char* const* variable = environ; variable && *variable; ++variable)
      add(reinterpret_cast<std::uintptr_t>(*variable));
    add(count_of_loads_and_unloads());
    return state;
  }

  static std::uint64_t count_of_loads_and_unloads() {
    std::uint64_t count = 0;
    // A child must not be forked while dl_iterate_phdr holds its lock.
    const LoadInFlight in_flight;
    dl_iterate_phdr(
        [](dl_phdr_info* first, size_t /*size*/, void* result) {
          *static_cast<std::uint64_t*>(result) = first->dlpi_adds + first->dlpi_subs;
          return 1;
        },
        &count);
    return count;
  }

  Slot slots_[31]{};
};

}  // namespace cudashim::front
