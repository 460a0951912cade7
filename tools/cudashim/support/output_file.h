// Writes and reads the user's files so that a failure is never mistaken for success. An output appears
// complete or not at all, and an input that cannot be read is an error.
#pragma once

#include <cstdint>
#include <string_view>
#include <system_error>

#include "tools/cudashim/support/attributes.h"

namespace cudashim::cli {

// Throws std::system_error with the reason that errno holds.
[[noreturn]] void fail_to_write(const Path& path);

// A file that has no name until it is complete. So a command that is killed leaves nothing behind, and nobody
// can put a link in its place. Throws std::runtime_error.
class OutputFile {
 public:
  // A link at `destination` is replaced, not followed.
  OutputFile(Path destination, Attributes attributes, std::string_view bytes = {});

  // A name by which this process can read it, until commit().
  Path draft() const { return file_.path(); }
  void write_at(std::uint64_t offset, std::string_view bytes) const;
  // Does the steps that can fail for lack of space or of rights. Nothing may be written afterwards.
  void prepare();
  // Gives it its name. The caller must have its turn; see changes.h.
  void commit();

  // Replacing a file takes two steps. This removes what a SIGKILL between them has left.
  static void discard_leftover(const Path& destination);

 private:
  void finish(const Fd& file) const;
  bool link_as(const Path& name) const;

  Path destination_;
  Attributes attributes_;
  Fd file_;
  bool needs_finishing_ = true;
};

// The first 4 KiB. It is empty if the file cannot be read.
std::string start_of_file(const Path& path);

// A whole file. If it cannot be read, this throws std::system_error, so it is never taken for an empty file.
class InputFile : public MappedFile {
 public:
  explicit InputFile(const Path& path) : MappedFile(path) {
    if (error() != 0)
      throw std::system_error(error(), std::generic_category(), "cannot read " + path.string());
  }
};

}  // namespace cudashim::cli
