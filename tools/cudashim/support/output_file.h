// Writing and reading the user's files, so that a failure never passes for success: an output appears
// complete or not at all, and an input that cannot be read is an error.
#pragma once

#include <sys/stat.h>

#include <cstdint>
#include <optional>
#include <string_view>
#include <system_error>

#include "loader/support/files.h"

namespace cudashim::cli {

// A file that appears whole under its name, or not at all. Until then it has no name, so a command that is
// killed leaves nothing behind, and nobody can put a link in its place. Throws std::system_error.
class OutputFile {
 public:
  // A link at `destination` is replaced, not followed.
  OutputFile(Path destination, std::filesystem::perms permissions);

  // Gives it the owner and group of another file. Throws if it cannot have that owner.
  void belong_like(const struct stat& other) { like_ = other; }

  // For this process and its children, until commit().
  Path draft() const;
  void write_at(std::uint64_t offset, std::string_view bytes) const;
  void commit();

  // Replacing a file takes two steps. Removes what a SIGKILL between them has left.
  static void discard_leftover(const Path& destination);

 private:
  [[noreturn]] void fail() const;
  void finish(const Fd& file) const;
  bool link_as(const Path& name) const;
  void copy_to(const Path& name) const;

  Path destination_;
  mode_t mode_;
  std::optional<struct stat> like_;
  Fd file_;
};

// A whole file. One that cannot be read is never taken for an empty one: that throws std::system_error.
class InputFile : public MappedFile {
 public:
  explicit InputFile(const Path& path) : MappedFile(path) {
    if (error() != 0)
      throw std::system_error(error(), std::generic_category(), "cannot read " + path.string());
  }
};

}  // namespace cudashim::cli
