// The messages for library_plan.h: what is wrong with a library, what cudashim did, and what the user can do.
#include <algorithm>

#include "loader/advice/advice.h"
#include "loader/libraries/library_plan.h"
#include "loader/libraries/names.h"
#include "loader/support/text.h"

namespace cudashim {
namespace {

// One that would have done.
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
  switch (problem.kind) {
    case LibraryProblem::Kind::missing:
      return problem.soname + needed + " was not found";
    case LibraryProblem::Kind::damaged:
      return problem.file.string() + needed + " is damaged, or no library";
    case LibraryProblem::Kind::too_old:
      return fmt::format("{} is too old for {}: it lacks {}", problem.file.string(), problem.user.string(),
                         problem.symbol);
  }
  return {};
}

std::string remedy_for(const LibraryProblem& problem, InstalledLibraries& installed, bool was_supplied) {
  const NvidiaLibrary& library = *nvidia_library(problem.soname);
  const std::vector<Claim> claims = claims_on(problem.file);
  const auto overwritten = std::ranges::find(claims, false, &Claim::is_intact);
  const auto intact = std::ranges::find(claims, true, &Claim::is_intact);
  if (overwritten != claims.end() && intact != claims.end()) {
    return fmt::format("{} has overwritten the file of {}. Run: {}", intact->package, overwritten->package,
                       replacing_command(overwritten->installer, {intact->package, overwritten->package},
                                         {"--no-deps", overwritten->package + "==" + overwritten->version}));
  }
  const auto copy = good_copy(problem, installed);
  if (copy && problem.is_loaded) {
    if (!was_supplied)
      return fmt::format("It was loaded already, so {} cannot take its place. Set CUDASHIM_LIBRARIES=own.",
                         copy->string());
    return fmt::format(
        "cudashim supplied it for an earlier load, so {} cannot take its place. Put {} on LD_LIBRARY_PATH.",
        copy->string(), copy->parent_path().string());
  }
  const std::set<int> majors = installed.loaded_majors();
  if (const int major = copy ? installed.cuda_major(*copy) : 0;
      major > 0 && !majors.empty() && !majors.contains(major)) {
    return fmt::format(
        "{} is of CUDA {}, and this process uses CUDA {}. To have both, put {} on LD_LIBRARY_PATH.",
        copy->string(), major, *majors.begin(), copy->parent_path().string());
  }
  const std::string package =
      intact != claims.end() ? intact->package : pip_package(library, problem.cuda_major);
  const bool is_too_old = problem.kind == LibraryProblem::Kind::too_old;
  return fmt::format("{}{} pip's {}, or conda's {}.", problem.is_loaded ? "It was loaded already. " : "",
                     is_too_old ? "Upgrade" : "Install", package, library.conda);
}

std::string explain(const LibraryProblem& problem, InstalledLibraries& installed, bool was_supplied) {
  return describe(problem) + ". " + remedy_for(problem, installed, was_supplied);
}

void log_cure(const Log& log, const std::string& requested, const LibraryPlan& plan) {
  const bool would_load = plan.problems.empty();
  const std::string why = would_load ? "CUDASHIM_LIBRARIES=own" : describe(plan.problems.front());
  log.info({event::kLibrariesRepaired,
            fmt::format("for {}, using the libraries in {}, since {}", requested, plan.place.string(), why),
            {{"library", requested}, {"path", plan.place.string()}},
            would_load ? Effect::preference : Effect::rescue});
}

std::string describe(const Mix& mix) {
  if (mix.fills_gap) {
    return fmt::format(
        "{} lacks its part {}, so it gets {}, of another release. Put that part of its own release beside "
        "it.",
        mix.library.parent_path().string(), mix.mismatched_part.filename().string(),
        mix.mismatched_part.string());
  }
  return fmt::format(
      "{} and {} are of different releases, and may fail together. "
      "Set CUDASHIM_LIBRARIES=own, or take one of their directories off LD_LIBRARY_PATH.",
      mix.library.string(), mix.mismatched_part.string());
}

}  // namespace cudashim
