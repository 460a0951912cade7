// Where an application's CUDA files may be: pip's wheels, a conda prefix, or a toolkit proper.
#pragma once

#include <vector>

#include "loader/environment/python.h"
#include "loader/support/settings.h"

namespace cudashim {

// Files that were installed together, and so fit together.
struct Place {
  // A site-packages, or a prefix.
  Path path;
  // Each has a bin, a lib or both: the prefix itself, or one directory for each wheel.
  std::vector<Path> roots;
  enum class Kind : std::uint8_t {
    // The program's own or the activated environment.
    own,
    // One that $CUDA_HOME names, or the machine has.
    toolkit,
    other,
  } kind = Kind::other;

  std::vector<Path> library_directories() const;
};

struct Application {
  // Its programs as they were named, and libraries of it. A virtual environment's python is a link to the
  // system's, so links are not resolved.
  std::vector<Path> files;
  Python python;

  // This process, with these files of it first.
  static Application running(std::vector<Path> files);
  // A job that this shell would start: `program` is its command, if that is known, and Python is assumed too.
  static Application started_as(const std::string& program);
};

// The application's own environment, the activated one, CUDASHIM_SEARCH_PATH, $CUDA_HOME, and the system's
// toolkits.
std::vector<Place> find_places(const Application& application, const Settings& settings);

// Those that may hold a compat package: $CUDA_HOME, $CUDA_PATH, $CONDA_PREFIX, the system's toolkits, and the
// conda prefix of this program, or of the library in this directory.
std::vector<Path> toolkit_prefixes(const Path& library_directory);

// The virtual environment, or else the conda environment.
std::optional<std::string> active_environment();
bool is_conda_prefix(const Path& prefix);

}  // namespace cudashim
