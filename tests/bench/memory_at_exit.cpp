// Preloaded, it prints the process's anonymous memory in KB as it exits. It uses libc alone.
#include <unistd.h>

#include <cstdio>

[[gnu::destructor]] static void report() {
  char line[256];
  long kilobytes = 0;
  FILE* status = fopen("/proc/self/smaps_rollup", "r");
  // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion)
  while (fgets(line, sizeof line, status) && sscanf(line, "Anonymous: %ld", &kilobytes) != 1) {
  }
  dprintf(STDOUT_FILENO, "\nprivate=%ld\n", kilobytes);
}
