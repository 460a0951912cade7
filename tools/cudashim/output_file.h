#pragma once

#include <cstdint>
#include <string_view>

#include "loader/support/files.h"

namespace cudashim::cli {

// A file that appears whole under its name, or not at all. Throws std::system_error.
class OutputFile {
 public:
  OutputFile(const Path& destination, std::filesystem::perms permissions);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  // Where it is until commit().
  const Path& draft() const { return draft_; }
  void write_at(std::uint64_t offset, std::string_view bytes) const;
  void commit();

 private:
  [[noreturn]] void fail() const;

  Path destination_;
  Path draft_;
  Fd file_;
};

}  // namespace cudashim::cli
