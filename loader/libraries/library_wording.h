// What is said about libraries, by the shim and by the commands.
#pragma once

#include <string>

#include "loader/libraries/library_plan.h"
#include "loader/libraries/mixes.h"

namespace cudashim {

// The cause alone.
std::string describe(const LibraryProblem& problem);
// With the remedy, for one that no plan cures. `was_supplied` if an earlier cure loaded the problem's file.
std::string explain(const LibraryProblem& problem, InstalledLibraries& installed, bool was_supplied = false);
std::string describe_cure(const std::string& requested, const LibraryPlan& plan);
std::string describe(const Mix& mix);

}  // namespace cudashim
