// Saves files and directories before an installer changes them, and puts them back unless told otherwise.
//
// Installers replace a file and never write into it, so a tree of hard links saves it, and takes no space.
#pragma once

#include <string>
#include <vector>

#include "tools/cudashim/support/temporary.h"

namespace cudashim::cli {

class Snapshot {
 public:
  // Of these entries of the directory, which need not exist yet. Throws std::system_error.
  Snapshot(const Path& directory, const std::vector<std::string>& names);

  void keep_changes() const;
  Path saved(const std::string& name) const;

  // Those that a command has left in the directory when it was killed.
  static std::vector<Path> left_in(const Path& directory);
  // Does nothing unless the snapshot is complete. It may be interrupted and called again.
  static void put_back(const Path& snapshot);

  static constexpr const char* kNameStart = ".cudashim-before-fix-";

 private:
  Temporary directory_;
};

}  // namespace cudashim::cli
