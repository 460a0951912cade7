// Downloads what a requirements file would install, with the user's own pip or uv. No package's code is run.
#pragma once

#include <string>
#include <vector>

#include "tools/cudashim/support/temporary.h"

namespace cudashim::cli {

struct FetchedRequirements {
  // It holds the wheels, or the files that they unpack to.
  Path directory;
  // Each line that was not followed, as "requirements.txt:3", and why.
  std::vector<std::pair<std::string, std::string>> unread;
  // Empty unless the result depends on where it was resolved.
  std::string note = {};
};

// Throws std::runtime_error if the download fails.
FetchedRequirements fetch_requirements(const Path& file, const Path& scratch);

}  // namespace cudashim::cli
