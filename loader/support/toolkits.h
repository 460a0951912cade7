// Where an environment keeps CUDA's toolkit files: a toolkit proper, a conda prefix, or pip's wheels.
#pragma once

#include <vector>

#include "loader/support/files.h"

namespace cudashim {

// $CUDA_HOME, $CUDA_PATH, $CONDA_PREFIX and /usr/local/cuda*.
std::vector<Path> toolkit_prefixes();

// Those, the running program's own prefix, and each of pip's nvidia/* directories, the application's
// own first. `hints` are files of the application, from which its site-packages can be told.
std::vector<Path> toolkit_roots(const std::vector<Path>& hints = {});

// The library directories that exist below them.
std::vector<Path> toolkit_library_directories(const std::vector<Path>& roots);

}  // namespace cudashim
