// The process that cudashim runs in.
#pragma once

#include <optional>
#include <string>

#include "loader/support/files.h"

namespace cudashim {

// Trimmed. Empty counts as unset, and so does everything in a setuid process.
std::optional<std::string> environment(const char* name);
bool is_setuid();
std::string host_name();
// The effective user's; failing all else, the number.
std::string user_name();
// Of Slurm, PBS or LSF.
std::optional<std::string> job_id();

// The file that this process was started from, which may be a script. Null if the kernel does not say.
const char* executed_file();
// This process's program, or its script's interpreter, by the name that it was started with. It never has
// text from a title that the program has set for `ps`.
Path running_program();

// Every executable of this name on the PATH, in order. Relative entries do not count.
std::vector<Path> find_on_path(const std::string& program);

// $XDG_..._HOME, or the given default below $HOME.
std::optional<Path> xdg_directory(const char* variable, const char* below_home);

}  // namespace cudashim
