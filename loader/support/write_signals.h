// Keeps cudashim's own writes, such as those to the log and the cache, from killing the host program.
#pragma once

#include <csignal>
#include <initializer_list>

namespace cudashim {

// A write to a closed pipe or past `ulimit -f` raises a signal that would kill the host. While one of these
// lives, this thread's writes only fail. On Linux sigprocmask acts on one thread, and the front has no
// libpthread.
class NoWriteSignals {
 public:
  NoWriteSignals() {
    sigset_t pending;
    sigpending(&pending);
    sigemptyset(&held_);
    // One that is pending already is the host's own, and is blocked.
    for (const int signal : {SIGPIPE, SIGXFSZ}) {
      if (!sigismember(&pending, signal)) sigaddset(&held_, signal);
    }
    sigprocmask(SIG_BLOCK, &held_, &before_);
  }
  NoWriteSignals(const NoWriteSignals&) = delete;
  NoWriteSignals& operator=(const NoWriteSignals&) = delete;
  ~NoWriteSignals() {
    constexpr timespec kNoWait{};
    while (sigtimedwait(&held_, nullptr, &kNoWait) > 0) {
    }
    sigprocmask(SIG_SETMASK, &before_, nullptr);
  }

 private:
  sigset_t held_{};
  sigset_t before_{};
};

}  // namespace cudashim
