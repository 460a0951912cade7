// The libraries that a binary would load, for `check` and `matrix`. It asks the shim's own plan_libraries,
// and sorts the answer into files to inspect, a cure, and problems. Declared in inventory.h.
#include "tools/cudashim/predict/inventory.h"

#include <ranges>

#include "loader/advice/libraries.h"
#include "loader/libraries/names.h"
#include "loader/libraries/runtimes.h"
#include "loader/support/text.h"

namespace cudashim::cli {

Dependencies dependencies_of(const Path& binary, bool lists_files, bool is_this_node,
                             const Settings& settings) {
  const Path absolute = std::filesystem::absolute(binary);
  InstalledLibraries installed(settings, ldso::NewProgram{absolute.c_str(), is_this_node});
  installed.has_toolkits = is_this_node;
  const LibraryPlan plan = plan_libraries({absolute}, installed);
  Dependencies found;
  for (const auto& [name, user, file] : plan.libraries | std::views::drop(1)) {
    // The plan has no problems if another library is missing too, such as one that PyTorch will have loaded.
    if (file.empty() && nvidia_library(name) && !installed.has_copy_of(name)) {
      found.missing_from_nvidia.push_back(name);
      found.problems.push_back(describe({LibraryProblem::Kind::missing, name, user.filename(), {}, {}}));
      // An environment without a runtime may get one from `module load`, on another node.
      const int of_environment = runtime_major_of_environment(installed);
      if (name.starts_with("libcudart.") && (is_this_node || of_environment > 0))
        found.missing_runtime = {name, of_environment};
    }
    const bool is_the_nodes = name.starts_with("libcuda.so") || name.starts_with("libnvidia-");
    if (is_the_nodes || !lists_files) continue;
    if (file.empty()) {
      found.problems.push_back(describe({LibraryProblem::Kind::missing, name, user.filename(), {}, {}}));
      found.missing.push_back(name);
    } else {
      found.files.push_back(real_path(file.parent_path()) / file.filename());
    }
  }
  for (LibraryProblem problem : plan.problems) {
    problem.user = problem.user.filename();
    if (!plan.files.empty())
      return {found.files, fmt::format("load {} from {}", problem.soname, plan.place.string()), {}};
    const bool is_missing = problem.kind == LibraryProblem::Kind::missing;
    if (!is_missing && lists_files && found.fatal.empty()) {
      found.fatal = describe(problem);
      found.remedy = remedy_for(problem, installed);
    } else if (!lists_files || !is_missing) {
      found.problems.push_back(describe(problem));
    }
  }
  return found;
}

}  // namespace cudashim::cli
