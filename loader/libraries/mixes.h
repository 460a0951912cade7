// cuBLAS and cuBLASLt, or cuDNN's parts, load whatever their releases, and fail later if those differ.
#pragma once

#include <vector>

#include "loader/support/files.h"

namespace cudashim {

struct Mix {
  Path library;
  // Another part of its package, which is not the one that was installed with it.
  Path stranger;
};

// Among these files, at most one for each of NVIDIA's packages.
std::vector<Mix> find_mixes(std::vector<Path> files);

}  // namespace cudashim
