#pragma once

#include <string_view>
#include <vector>

#include "loader/support/files.h"

namespace cudashim {

// Every path that the bytes of an ld.so.cache give for a library name, best first, for any machine.
// The system loader only ever tries the first, and glibc has no call that lists the rest.
std::vector<Path> ld_cache_lookup(std::string_view cache, std::string_view name);

}  // namespace cudashim
