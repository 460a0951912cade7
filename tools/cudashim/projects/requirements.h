// The filter that pip's requirements go through before an installer sees them.
//
// Building a package runs its code, and no flag stops pip or uv from building a directory or a checkout. So
// such lines are withheld, and reported as unread. Every other line is passed on as it is, for the installer
// to judge.
#pragma once

#include "tools/cudashim/projects/project.h"

namespace cudashim::cli {

// Included files are gathered into these lists.
struct RequirementList {
  std::vector<ProjectFile::Line> requirements = {};
  std::vector<std::string> constraints = {};
  // Lines such as --index-url.
  std::vector<std::string> options = {};
  // A file of the uv project whose settings apply; empty if there is none.
  Path uv_project = {};
  // That project takes some packages from other places, which only uv can follow.
  bool has_uv_sources = false;
  // Its dependency groups that uv installs by default.
  std::set<std::string> uv_groups = {};
  // Packages that the installer is to take as given, with their versions.
  std::vector<std::pair<std::string, std::string>> withheld = {};
};

// Both add to the declared and the unread lines of `contents`.
RequirementList filter_requirements_file(const Path& file, ProjectContents& contents);
RequirementList filter_requirements(const std::vector<ProjectFile::Line>& lines, ProjectContents& contents);

}  // namespace cudashim::cli
