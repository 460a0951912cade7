#pragma once

#include <string>
#include <vector>

#include "loader/support/files.h"

namespace cudashim::cli {

struct Scan {
  struct File {
    Path path;
    // On the command line, and not merely below a directory.
    bool was_named = false;
  };

  // Each file once, whatever its names.
  std::vector<File> files;
  std::vector<Path> unreadable;
};

// Throws WrongUse for a path that does not exist.
Scan scan_paths(const std::vector<std::string>& paths);

}  // namespace cudashim::cli
