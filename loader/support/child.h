// Runs the helper program from inside somebody else's process.
//
// The helper is no child of the application (see supervisor.h), so there is no exit status: it reads its
// request from a socket and answers there. The application may have closed its standard streams, so our
// descriptors can have any number.
#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "loader/support/context.h"
#include "loader/support/files.h"

namespace cudashim {

inline constexpr int kChannelFd = 3;

struct ChildResult {
  enum class End : std::uint8_t { finished, not_started, timed_out };

  End end = End::not_started;
  // Whatever it wrote to kChannelFd; a child that crashed leaves this short.
  std::string reply;
};

// A variable with no value is removed.
using EnvironmentChanges = std::map<std::string, std::optional<std::string>>;

std::vector<std::string> child_environment(const EnvironmentChanges& changes);

ChildResult run_child(const std::vector<std::string>& arguments, const EnvironmentChanges& changes,
                      std::chrono::seconds time_limit, std::string_view request = {});

// As exec takes them, ending in null. The strings must outlive the result.
std::vector<char*> pointers_to(const std::vector<std::string>& strings);

// Runs cudashim-helper, unless the settings forbid processes or the file is damaged or somebody else's.
ChildResult run_helper(const Context& context, std::vector<std::string> arguments,
                       const EnvironmentChanges& changes, std::chrono::seconds time_limit,
                       std::string_view request = {});

// Runs a program, by its path or from the PATH, and gives its exit status, or -1 if a signal ended it. All
// that it prints goes to standard error, since standard output is the command's own answer, unless `output`
// and `errors` name files for the two streams. Throws if it cannot be started.
int exit_status_of(const std::vector<std::string>& command, const Path& output = {}, const Path& errors = {});
inline bool run_to_end(const std::vector<std::string>& command, const Path& output = {}) {
  return exit_status_of(command, output) == 0;
}

}  // namespace cudashim
