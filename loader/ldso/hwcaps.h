// Before a directory itself, glibc tries those below it that hold builds for this processor: from 2.33 on
// glibc-hwcaps/x86-64-v3 and its like, and up to 2.36 any run of names such as tls/haswell/x86_64.
#pragma once

#include <cstdint>

#include "loader/support/arena.h"

namespace cudashim::ldso {

// Those that exist, in the loader's order, and then the directory itself.
Names with_tuned_directories(const char* directory, Arena& arena);

// How much the loader wants a tuned entry of ld.so.cache: more for a better one, and 0 if it is of no use.
size_t merit_in_cache(const char* path, std::uint64_t hwcap, Arena& arena);

// What $PLATFORM stands for.
const char* platform();

}  // namespace cudashim::ldso
