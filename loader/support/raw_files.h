// Opening and searching a file with libc alone, since the front does it too.
//
// Nothing that runs inside an application maps a file. A mapping raises SIGBUS when another process shortens
// the file, or when another node removes it on NFS.
#pragma once

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <string_view>

#include "loader/support/arena.h"

namespace cudashim {

// A descriptor, or -1. It never blocks on a FIFO, and fails with EINVAL for anything but a regular file.
inline int open_regular(const char* path, struct stat& status, int directory = AT_FDCWD) {
  const int file = openat(directory, path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
  if (file < 0 || (fstat(file, &status) == 0 && S_ISREG(status.st_mode))) return file;
  close(file);
  errno = EINVAL;
  return -1;
}

// The first `limit` bytes of a file, or all of a shorter one. Empty if it cannot be read.
inline std::string_view read_start(const char* path, size_t limit, Arena& arena) {
  struct stat status{};
  const int file = open_regular(path, status);
  if (file < 0) return {};
  const size_t size = std::min(limit, static_cast<size_t>(status.st_size));
  char* const bytes = arena.allocate<char>(size);
  const ssize_t got = bytes ? TEMP_FAILURE_RETRY(read(file, bytes, size)) : 0;
  close(file);
  return {bytes, got < 0 ? 0 : static_cast<size_t>(got)};
}

}  // namespace cudashim
