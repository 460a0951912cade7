// A private directory in TMPDIR, which goes away with all that is in it.
#pragma once

#include "loader/support/files.h"

namespace cudashim::cli {

class Scratch {
 public:
  // Throws std::system_error.
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  const Path& path() const { return path_; }
  // What another program has unpacked here may have modes that shut its owner out.
  void open_up() const;

 private:
  Path path_;
};

}  // namespace cudashim::cli
