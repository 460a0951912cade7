// What `cudashim fix` does next, and how to undo what it has done.
#pragma once

#include <set>

#include "tools/cudashim/tryout/tryout.h"

namespace cudashim::cli {

struct FixPlan {
  std::vector<Cure> cures;
  bool enables = false;

  bool is_empty() const { return cures.empty() && !enables; }
};

bool may_change(const Path& prefix);

// The cheapest cure for each package that fails, of those whose commands are not among the `tried`.
FixPlan plan_fix(const Tryout& tryout, const std::set<std::string>& tried);
void print_plan(const FixPlan& plan, const Tryout& tryout, const std::string& command);

// A shell command that runs a cure's command with the environment's own pip, uv or conda.
std::vector<std::string> in_environment(const Cure& cure, const TriedEnvironment& environment);
// The entries of the prefix that an installer may change.
std::vector<std::string> installed_entries(const Path& prefix);
std::optional<Path> uv_project_of(const TriedEnvironment& environment);

// The number by which conda knows the environment's present state.
std::size_t conda_revision(const Path& prefix);
// Commands that bring back the packages of `before`. Empty if none has changed.
std::vector<std::string> commands_to_go_back(const TriedEnvironment& before, std::size_t revision,
                                             const TriedEnvironment& after);

inline constexpr const char* kProjectFiles[] = {"pyproject.toml", "uv.lock"};
inline constexpr const char* kEarlierSuffix = ".before-cudashim";

}  // namespace cudashim::cli
