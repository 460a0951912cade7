// Reads TOML with toml++, safely enough to run inside an application.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string_view>

namespace cudashim {

inline constexpr int kMostDotsOnOneLine = 16;

// toml++ recurses once for each part of a dotted name, with no limit, and a long one would overflow the
// application's stack. Returns the number of the first line with too many dots.
std::optional<long> line_with_too_many_dots(std::string_view whole);

// For the files of Python projects. Only tables, arrays and strings are kept; other values become null.
// Throws std::runtime_error, which names the line and the fault.
nlohmann::json toml_as_json(std::string_view text);

}  // namespace cudashim
