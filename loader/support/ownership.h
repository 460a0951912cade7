// cudashim finds its other files by their place beside the running one. Where that was copied into a shared
// directory, anybody could have put them there. The front uses this too, so it needs libc alone.
#pragma once

#include <sys/stat.h>

#include <cerrno>
#include <cstring>

namespace cudashim {

// Null for a file or directory that may be trusted as much as the `running` library or command.
inline const char* why_not_of_installation(const char* path, const struct stat& running) {
  const auto has_owner = [&](const struct stat& file) {
    return file.st_uid == running.st_uid || file.st_uid == 0;
  };
  constexpr const char* kOfAnother =
      "it belongs to another user, and not to the owner of cudashim's other files";
  struct stat file{};
  if (lstat(path, &file) != 0) return strerror(errno);
  if (!has_owner(file)) return kOfAnother;
  if (S_ISLNK(file.st_mode) && stat(path, &file) != 0) return strerror(errno);
  if (!has_owner(file)) return kOfAnother;
  // Some file systems give every file that mode, and in a sticky directory nobody replaces another's files.
  const bool is_open_to_all = file.st_mode & ~running.st_mode & S_IWOTH && !(file.st_mode & S_ISVTX);
  return is_open_to_all ? "everyone can write it" : nullptr;
}

}  // namespace cudashim
