// A remedy depends on why no other copy of the library could be used, so it looks for one again.
#include "loader/advice/libraries.h"

#include <algorithm>

#include "loader/advice/advice.h"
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

}  // namespace

std::string describe(const LibraryProblem& problem) {
  const std::string needed = problem.user.empty() ? "" : ", which " + problem.user.string() + " needs,";
  if (problem.kind == missing) return problem.soname + needed + " was not found";
  if (problem.kind == damaged)
    return problem.file.string() + needed + " is damaged or is not a shared library";
  return fmt::format("{} is too old for {}: it lacks {}", problem.file.string(), problem.user.string(),
                     problem.symbol);
}

std::string remedy_for(const LibraryProblem& problem, InstalledLibraries& installed, bool was_supplied) {
  const NvidiaLibrary& library = *nvidia_library(problem.soname);
  const std::vector<Claim> claims = claims_on(problem.file);
  const auto overwritten = std::ranges::find(claims, false, &Claim::is_intact);
  const auto intact = std::ranges::find(claims, true, &Claim::is_intact);
  if (overwritten != claims.end() && intact != claims.end()) {
    return fmt::format("The package {} has overwritten this file of {}. Run: {}", intact->package,
                       overwritten->package,
                       replacing_command(overwritten->installer, {intact->package, overwritten->package},
                                         {"--no-deps", overwritten->package + "==" + overwritten->version}));
  }
  const auto copy = good_copy(problem, installed);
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
  const char* verb = look_up<const char*>(
      problem.kind, {{missing, "Install"}, {damaged, "Reinstall"}, {too_old, "Upgrade"}});
  return fmt::format("{} the package {} with pip, or {} with conda.", verb,
                     intact != claims.end() ? intact->package : pip_package(library, problem.cuda_major),
                     library.conda);
}

std::string explain(const LibraryProblem& problem, InstalledLibraries& installed, bool was_supplied) {
  return describe(problem) + ". " + remedy_for(problem, installed, was_supplied);
}

void log_cure(const Log& log, const std::string& requested, const LibraryPlan& plan) {
  const bool would_load = plan.problems.empty();
  const std::string why = would_load ? "CUDASHIM_LIBRARIES=own" : describe(plan.problems.front());
  log.info(
      {event::kLibrariesRepaired,
       fmt::format("to load {}, using the libraries in {}, because {}", requested, plan.place.string(), why),
       {{"library", requested}, {"path", plan.place.string()}},
       would_load ? Effect::preference : Effect::rescue});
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
