// The libraries that a binary would load, as the system loader and the shim would find them.
#pragma once

#include <string>
#include <vector>

#include "loader/support/settings.h"

namespace cudashim::cli {

struct Dependencies {
  // At any depth.
  std::vector<Path> files;
  // What the shim does to make it load; empty if it loads as it is, or not at all.
  std::string cure;
  // A sentence for each library that is missing or too old.
  std::vector<std::string> problems;
};

// Unless `lists_files`, only NVIDIA's libraries are looked at.
Dependencies dependencies_of(const Path& binary, bool lists_files, const Settings& settings);

}  // namespace cudashim::cli
