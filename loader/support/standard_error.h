// Tells whether descriptor 2 is still a place for messages.
//
// If descriptor 2 is closed, as by `2>&-` or by a daemon, the next file that the program opens gets that
// number, and a warning would be written into its data. But programs also replace it on purpose, as pytest
// and Jupyter do. Losing a warning is the smaller harm, so a replacement needs evidence that it was meant.
// The front uses this too, so it needs libc alone.
#pragma once

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdint>

namespace cudashim {

class StandardError {
 public:
  // To be called before the program's own code runs.
  void note_at_start() {
    struct stat status{};
    at_start_ = fstat(STDERR_FILENO, &status) == 0 ? AtStart::open : AtStart::closed;
    device_ = status.st_dev;
    inode_ = status.st_ino;
  }

  bool takes_messages() const {
    struct stat now{};
    if (fstat(STDERR_FILENO, &now) != 0) return false;
    // A descriptor that was inherited, or made with dup2, is never closed on exec.
    const bool was_opened_directly = fcntl(STDERR_FILENO, F_GETFD) & FD_CLOEXEC;
    if (at_start_ == AtStart::unknown) return !was_opened_directly;
    if (at_start_ == AtStart::closed) return false;
    if (now.st_dev == device_ && now.st_ino == inode_) return true;
    return !was_opened_directly && (S_ISFIFO(now.st_mode) || isatty(STDERR_FILENO) || is_a_copy(now));
  }

 private:
  enum class AtStart : std::uint8_t { unknown, closed, open };

  // Whether the descriptor that dup2 has copied is still open.
  static bool is_a_copy(const struct stat& file) {
    constexpr int kDescriptorsToTry = 1024;
    for (int other = 0; other < kDescriptorsToTry; ++other) {
      struct stat status{};
      if (other != STDERR_FILENO && fstat(other, &status) == 0 && status.st_dev == file.st_dev &&
          status.st_ino == file.st_ino && fcntl(other, F_GETFL) == fcntl(STDERR_FILENO, F_GETFL))
        return true;
    }
    return false;
  }

  AtStart at_start_ = AtStart::unknown;
  dev_t device_ = 0;
  ino_t inode_ = 0;
};

}  // namespace cudashim
