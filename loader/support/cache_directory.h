// Where the cache may be. It holds code that will run, so nobody else must be able to write there.
#pragma once

#include <utility>

#include "loader/support/files.h"

namespace cudashim {

// Whether this user owns it, and alone can write it.
bool is_private(const Fd& file);

// The first private one of `configured`, or else the user's own, and the temporary ones. Both are empty if
// there is none. Access should go through the descriptor, so that nobody can swap it after the check.
std::pair<Path, Fd> open_cache_directory(const Path& configured);

}  // namespace cudashim
