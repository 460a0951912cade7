// The unpacked file system of a container image, as `bake` sees it. Its absolute links mean its own files and
// not this machine's, and its glibc may be older than the one that cudashim was built against.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "loader/support/files.h"

namespace cudashim::cli {

// A root file system that is being worked on from outside.
class ImageRoot {
 public:
  explicit ImageRoot(const Path& directory) : root_(real_path(directory)) {}

  // Follows links as a process inside would, so the result never lies outside. It need not exist.
  Path resolve(const Path& inside) const;

  // Why its C library could not load these files; nothing if it could.
  std::optional<std::string> why_unable_to_load(const std::vector<Path>& files) const;

 private:
  std::optional<Path> library(const std::string& name) const;

  Path root_;
};

}  // namespace cudashim::cli
