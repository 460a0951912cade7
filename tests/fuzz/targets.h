// One function for each parser that is written here. Each takes any bytes, and aborts where a promise
// about the result does not hold.
#pragma once

#include <string_view>

namespace cudashim::fuzz {

using FuzzTarget = void (*)(std::string_view input);

// "fatbin", "ptx", "versions" or "ld_cache".
FuzzTarget target_named(std::string_view name);

}  // namespace cudashim::fuzz
