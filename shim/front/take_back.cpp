// Two cases in which the front takes entries out of the environment that cudashim itself has put there.
//
// `run` preloads the libraries that an executable lacks, and its children must not get them.
//
// Apptainer hands its own environment to a container, where the host's paths mean nothing. So in its process
// the front takes back what `run`, `env` or the module added, and the container gets what it would without
// them.
#include <cerrno>

#include "loader/support/additions.h"
#include "shim/front/front.h"

namespace cudashim::front {
namespace {

void take_back(const char* variable, const char* marker) {
  const char* added = secure_getenv(marker);
  if (!added) return;
  const char* value = getenv(variable);
  Arena arena;
  char* const rest = const_cast<char*>(arena.join({value ? value : ""}));
  if (remove_addition(rest, added)) *rest ? setenv(variable, rest, 1) : unsetenv(variable);
  unsetenv(marker);
}

}  // namespace

void take_back_additions() {
  take_back("LD_PRELOAD", kPreloadedOnce);
  const char* program = program_invocation_short_name;
  if (!program || (strcmp(program, "apptainer") != 0 && strcmp(program, "singularity") != 0)) return;
  Arena arena;
  for (const char* variable : kAddedVariables) take_back(variable, arena.join({kAddedPrefix, variable}));
}

}  // namespace cudashim::front
