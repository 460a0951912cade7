// What a requirements file would install, fetched by the user's own pip or uv, with no package's code run.
#pragma once

#include <string>
#include <vector>

#include "tools/cudashim/support/temporary.h"

namespace cudashim::cli {

struct FetchedRequirements {
  // It holds the wheels, or what they unpack to.
  Path directory;
  struct UnreadLine {
    // "requirements.txt:3"
    std::string place;
    std::string why;
  };
  std::vector<UnreadLine> unread;
  // Empty unless the result depends on where it was resolved.
  std::string note = {};
};

bool is_named_like_requirements(const Path& path);

// Throws std::runtime_error if the lines that can be read cannot be fetched.
FetchedRequirements fetch_requirements(const Path& file, const Path& scratch);

}  // namespace cudashim::cli
