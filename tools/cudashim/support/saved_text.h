// Text files as people really save them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "loader/support/files.h"

namespace cudashim::cli {

// As UTF-8, with no byte order mark, and with "\n" at the end of lines. It reads UTF-16 too, which `>` writes
// in PowerShell.
std::string plain_text(std::string_view bytes);

// The same for a whole file. Throws std::runtime_error if it cannot be read.
std::string read_saved_text(const Path& file);

// Empty lines are kept, so that a line's index gives its number.
std::vector<std::string_view> lines_of(std::string_view text);

}  // namespace cudashim::cli
