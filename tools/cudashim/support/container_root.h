// The unpacked file system of a container image, seen from outside. Its absolute links refer to its own
// files, and its glibc may be older than the one that cudashim was built for.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "loader/support/files.h"

namespace cudashim::cli {

class ContainerRoot {
 public:
  explicit ContainerRoot(const Path& directory) : root_(real_path(directory)) {}

  // Follows links as a process inside would, so the result never lies outside. It need not exist.
  Path resolve(const Path& inside) const;

  // Why its C library could not load these files; nothing if it could.
  std::optional<std::string> why_unable_to_load(const std::vector<Path>& files) const;

 private:
  Path root_;
};

}  // namespace cudashim::cli
