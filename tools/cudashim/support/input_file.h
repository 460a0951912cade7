#pragma once

#include <system_error>

#include "loader/support/files.h"

namespace cudashim::cli {

// A whole file. One that cannot be read is never taken for an empty one: that throws std::system_error.
class InputFile : public MappedFile {
 public:
  explicit InputFile(const Path& path) : MappedFile(path) {
    if (error() != 0)
      throw std::system_error(error(), std::generic_category(), "cannot read " + path.string());
  }
};

}  // namespace cudashim::cli
