#pragma once

#include <string>
#include <vector>

namespace cudashim::cli {

// Runs a program, by its path or from the PATH, and tells whether it succeeded. All that it prints goes to
// standard error, since standard output is the command's own answer. Throws if it cannot be started.
bool run_to_end(const std::vector<std::string>& command);

}  // namespace cudashim::cli
