// Opening and mapping a file with libc alone, since the front does it too.
#pragma once

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <string_view>

namespace cudashim {

// A descriptor, or -1. It never blocks on a FIFO, and fails with EINVAL for anything but a regular file.
inline int open_regular(const char* path, struct stat& status, int directory = AT_FDCWD) {
  const int file = openat(directory, path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
  if (file < 0 || (fstat(file, &status) == 0 && S_ISREG(status.st_mode))) return file;
  close(file);
  errno = EINVAL;
  return -1;
}

// A whole file, read-only; empty if it cannot be mapped.
class Mapping {
 public:
  explicit Mapping(const char* path) {
    struct stat status{};
    const int file = open_regular(path, status);
    const size_t size = file < 0 ? 0 : static_cast<size_t>(status.st_size);
    const void* start = size > 0 ? mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file, 0) : nullptr;
    if (file < 0 || start == MAP_FAILED) error_ = errno;
    if (error_ == 0) bytes_ = {static_cast<const char*>(start), size};
    if (file >= 0) close(file);
  }
  Mapping(const Mapping&) = delete;
  Mapping& operator=(const Mapping&) = delete;
  ~Mapping() {
    if (!bytes_.empty()) munmap(const_cast<char*>(bytes_.data()), bytes_.size());
  }

  std::string_view bytes() const { return bytes_; }
  // The errno that kept it from being mapped, or 0.
  int error() const { return error_; }

 private:
  std::string_view bytes_;
  int error_ = 0;
};

}  // namespace cudashim
