// A remedy depends on why no other copy of the library could be used, so it looks for one again.
#include "loader/advice/libraries.h"

#include <algorithm>

#include "loader/advice/diagnosis.h"
#include "loader/libraries/names.h"
#include "loader/support/text.h"

namespace cudashim {
namespace {

using enum LibraryProblem::Kind;

// An installed copy that does not have the problem.
std::optional<Path> good_copy(const LibraryProblem& problem, InstalledLibraries& installed) {
  for (const LibrarySet& set : installed.sets()) {
    for (const Path& file : set.files) {
      if (answers_to(file.filename(), problem.soname) && ElfFile(file).defect() == Defect::none &&
          (problem.symbol.empty() || installed.symbols.defines(file, problem.symbol)))
        return file;
    }
  }
  return std::nullopt;
}

std::string how_to_install(const LibraryProblem& problem, const std::string& owner = {}) {
  const char* verb = look_up<const char*>(
      problem.kind, {{missing, "Install"}, {damaged, "Reinstall"}, {too_old, "Upgrade"}});
  const WantedLibrary wanted{problem.soname, problem.cuda_major};
  const std::string for_pip = owner.empty() ? requirement_for(wanted, Package::Manager::pip) : owner;
  const std::string for_conda = requirement_for(wanted, Package::Manager::conda);
  if (for_pip.empty())
    return fmt::format("{} NVIDIA's software that has this library{}", verb,
                       problem.cuda_major > 0 ? fmt::format(", for CUDA {}", problem.cuda_major) : "");
  const std::string version =
      problem.cuda_major > 0 ? fmt::format(" and cuda-version={}", problem.cuda_major) : "";
  return fmt::format(
      "{} the package {} with pip{}", verb, shell_word(for_pip),
      for_conda.empty() ? "" : fmt::format(", or {}{} with conda", shell_word(for_conda), version));
}

// For code of another CUDA version than the driver's or the process's. Installing the library would then only
// lead to the next error, so this gives every step at once.
std::optional<std::string> remedy_for_other_major(const LibraryProblem& problem,
                                                  const std::optional<Path>& copy,
                                                  InstalledLibraries& installed, const std::string& command) {
  const int needed = problem.cuda_major;
  const std::set<int> loaded = installed.loaded_majors();
  if (problem.kind != missing || needed == 0) return std::nullopt;
  const bool is_too_new = needed > installed.driver_major();
  const bool has_loaded_another = !loaded.empty() && !loaded.contains(needed);
  if (!is_too_new && (copy || !has_loaded_another)) return std::nullopt;

  std::vector<std::string> steps;
  if (is_too_new) {
    const DriverSituation situation = situation_of({inspect_node(), {}, {}}, {}, command);
    steps.push_back(in_words(newer_driver_cures(release_of({needed, 0}), situation)));
  }
  if (!copy) steps.push_back(how_to_install(problem) + '.');
  if (has_loaded_another) {
    const Path site = site_of(problem.user);
    const Path of_wheels = needed >= 13 && !site.empty() ? site / fmt::format("nvidia/cu{}/lib", needed)
                                                         : "the directory of that library";
    steps.push_back(
        fmt::format("Put {} on LD_LIBRARY_PATH.", (copy ? copy->parent_path() : of_wheels).string()));
  }
  const int fitting = is_too_new ? installed.driver_major() : *loaded.begin();
  std::string other_build =
      fmt::format("That code is built for CUDA {0}, but {1} CUDA {2}. Use a build of it for CUDA {2}.",
                  needed, is_too_new ? "the driver supports only" : "this process has loaded", fitting);
  // No newer driver supports this GPU.
  if (steps.front().empty()) return other_build;
  for (std::size_t index = 0; index < steps.size(); ++index)
    steps[index].insert(0, fmt::format("({}) ", index + 1));
  return fmt::format("{} To keep this build instead, do all of this: {}", other_build, join(steps, " "));
}

}  // namespace

std::string describe(const LibraryProblem& problem) {
  const std::string needed = problem.user.empty() ? "" : ", which " + problem.user.string() + " needs,";
  if (problem.kind == missing) return problem.soname + needed + " was not found";
  if (problem.kind == damaged)
    return problem.file.string() + needed + " is damaged or is not a shared library";
  return fmt::format("{} is too old for {}: it lacks {}", problem.file.string(), problem.user.string(),
                     problem.symbol);
}

std::string remedy_for(const LibraryProblem& problem, InstalledLibraries& installed,
                       const std::string& command, bool was_supplied) {
  const std::vector<Claim> claims = claims_on(problem.file);
  const auto overwritten = std::ranges::find(claims, false, &Claim::is_intact);
  const auto intact = std::ranges::find(claims, true, &Claim::is_intact);
  if (overwritten != claims.end() && intact != claims.end()) {
    const Package owner = overwritten->owner();
    const PackageChange change{.installs = {owner.name + "==" + owner.version},
                               .removes = {intact->package, owner.name},
                               .is_exact = true};
    return fmt::format("The package {} has overwritten this file of {}. Run: {}", intact->package, owner.name,
                       package_cure("", owner, change).command);
  }
  const auto copy = good_copy(problem, installed);
  if (const auto remedy = remedy_for_other_major(problem, copy, installed, command)) return *remedy;
  if (copy && problem.is_loaded) {
    const std::string directory = copy->parent_path();
    return fmt::format(
        "{}, so {} cannot take its place. {}, and run the program again.",
        was_supplied ? "cudashim supplied it for an earlier load" : "It was loaded already", copy->string(),
        was_supplied ? "Put " + directory + " on LD_LIBRARY_PATH" : "Set CUDASHIM_LIBRARIES=own");
  }
  const std::set<int> majors = installed.loaded_majors();
  const int major = copy ? installed.cuda_major(*copy) : 0;
  if (major > 0 && !majors.empty() && !majors.contains(major)) {
    return fmt::format(
        "cudashim did not use {}, because that is for CUDA {} and this process has loaded CUDA {}. "
        "To load both versions, put {} on LD_LIBRARY_PATH.",
        copy->string(), major, *majors.begin(), copy->parent_path().string());
  }
  return how_to_install(problem, intact != claims.end() ? intact->package : "") + '.';
}

std::string explain(const LibraryProblem& problem, InstalledLibraries& installed, const std::string& command,
                    bool was_supplied) {
  return describe(problem) + ". " + remedy_for(problem, installed, command, was_supplied);
}

void log_cure(const Log& log, const std::string& requested, const LibraryPlan& plan) {
  const bool would_load = plan.problems.empty();
  const std::string why = would_load ? "CUDASHIM_LIBRARIES=own" : describe(plan.problems.front());
  log.info(
      {event::kLibrariesRepaired,
       fmt::format("to load {}, using the libraries in {}, because {}", requested, plan.place.string(), why),
       {{"library", requested}, {"path", plan.place.string()}},
       would_load ? Effect::preference : Effect::rescue,
       would_load || plan.problems.front().user.empty() ? Path(requested) : plan.problems.front().user});
}

std::string describe(const Mix& mix) {
  const auto& [library, part, fills_gap] = mix;
  if (fills_gap) {
    return fmt::format(
        "the cuDNN in {0} lacks its part {1}, so it loads {2} from another release, and may fail. "
        "Copy {1} from the matching release into {0}.",
        library.parent_path().string(), part.filename().string(), part.string());
  }
  return fmt::format(
      "{} and {} are from different releases, and may fail when used together. "
      "Set CUDASHIM_LIBRARIES=own, or remove one of their directories from LD_LIBRARY_PATH.",
      library.string(), part.string());
}

}  // namespace cudashim
