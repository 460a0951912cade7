// Preloaded, it makes the application's monotonic clock run 10 times as fast, so that a time limit of
// minutes can be met in a test.
#include <sys/syscall.h>
#include <unistd.h>

#include <ctime>

extern "C" [[gnu::visibility("default")]] int clock_gettime(clockid_t clock, timespec* time) noexcept {
  const int result = static_cast<int>(syscall(SYS_clock_gettime, clock, time));
  if (result == 0 && clock == CLOCK_MONOTONIC) {
    const long nanoseconds = time->tv_nsec * 10;
    *time = {time->tv_sec * 10 + nanoseconds / 1'000'000'000, nanoseconds % 1'000'000'000};
  }
  return result;
}
