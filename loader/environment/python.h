// Where a Python keeps its packages, told from its files: asking the interpreter would need its lock.
#pragma once

#include <string>
#include <vector>

#include "loader/support/files.h"

namespace cudashim {

struct Python {
  // "3.11". Empty if it is unknown, and then the directories of every version count.
  std::string version;

  // Of the interpreter in this process, if there is one.
  static Python running();
  // Of an interpreter that is about to be started, or of the one in a script's directory.
  static Python at(const Path& program);

  // The package directories of one prefix; and those with the ones that their .pth files add.
  std::vector<Path> sites_in(const Path& prefix) const;
  std::vector<Path> sites_below(const Path& prefix) const;
  // The user's own, from `pip install --user`.
  std::vector<Path> user_sites() const;
};

// What a virtual environment's pyvenv.cfg says.
struct VirtualEnvironment {
  // The prefix of the Python that it was made from.
  Path base;
  std::string version;
  bool sees_base_packages = false;

  static std::optional<VirtualEnvironment> at(const Path& prefix);
};

}  // namespace cudashim
