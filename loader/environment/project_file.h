// A file in which a project lists the packages that it needs. `check` reads these, and advice edits them.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "loader/support/files.h"

namespace cudashim {

enum class ProjectFormat : std::uint8_t {
  requirements,
  pyproject,
  uv_lock,
  pylock,
  conda_environment,
  // cudashim knows these last two by their names, but cannot read them.
  dockerfile,
  other,
};

struct ProjectFile {
  // A requirement as the user has written it, and the file that has it. For a lock file, that is the file
  // that the lock was made from.
  struct Line {
    Path file;
    std::string text;
  };

  Path path;
  ProjectFormat format = ProjectFormat::requirements;
  std::vector<Line> declared = {};
  // Of a uv project: the lines of its extras, groups and other members, which `uv add` would not replace.
  std::vector<Line> elsewhere = {};
  // The packages in its [tool.uv.sources].
  std::vector<std::string> with_source = {};
};

}  // namespace cudashim
