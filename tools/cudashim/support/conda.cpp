// The three programs take the same words for all that cudashim asks of them.
#include "tools/cudashim/support/conda.h"

#include <cstdlib>

#include "loader/support/host.h"
#include "tools/cudashim/support/temporary.h"

namespace cudashim::cli {

std::optional<Path> conda_program() {
  for (const char* name : {"micromamba", "mamba", "conda"}) {
    if (const std::vector<Path> found = find_on_path(name); !found.empty()) return found.front();
  }
  // In a shell that was set up for conda, `conda` is a function, and a variable names the program.
  const auto mamba = environment("MAMBA_EXE");
  return mamba ? mamba : environment("CONDA_EXE");
}

bool run_conda(std::vector<std::string> words, const Path& scratch, const Path& output) {
  // The prefix should not appear in the user's list of environments.
  setenv("CONDA_REGISTER_ENVS", "false", 1);
  setenv("MAMBA_REGISTER_ENVS", "false", 1);
  words.insert(words.begin(), conda_program().value());
  return run_in_scratch(words, scratch, output);
}

}  // namespace cudashim::cli
