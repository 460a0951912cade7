// What is wrong with one of NVIDIA's libraries, such as cuBLAS, and what the user can do about it.
#pragma once

#include "loader/libraries/library_plan.h"
#include "loader/support/log.h"

namespace cudashim {

// The cause, the remedy, and both. `command` is how to call cudashim, and `was_supplied` says that cudashim
// itself loaded the file earlier.
std::string describe(const LibraryProblem& problem);
std::string remedy_for(const LibraryProblem& problem, InstalledLibraries& installed,
                       const std::string& command = "cudashim", bool was_supplied = false);
std::string explain(const LibraryProblem& problem, InstalledLibraries& installed,
                    const std::string& command = "cudashim", bool was_supplied = false);

void log_cure(const Log& log, const std::string& requested, const LibraryPlan& plan);
std::string describe(const Mix& mix);

}  // namespace cudashim
