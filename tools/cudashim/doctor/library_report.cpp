#include <set>

#include "loader/libraries/installed.h"
#include "loader/libraries/library_plan.h"
#include "loader/libraries/names.h"
#include "loader/support/text.h"
#include "tools/cudashim/doctor/examination.h"

namespace cudashim::cli {
namespace {

std::set<std::string> sonames_in(const std::vector<LibrarySet>& sets) {
  std::set<std::string> names;
  for (const LibrarySet& set : sets) {
    for (const Path& file : set.files) names.insert(ElfFile(file).links().soname);
  }
  std::erase_if(names, [](const std::string& name) { return !nvidia_library(name); });
  return names;
}

void add_mixes(const Path& file, InstalledLibraries& installed, std::set<std::string>& lines) {
  const LibraryPlan plan = plan_libraries({file}, installed);
  for (const LibraryProblem& problem : plan.problems)
    lines.insert(plan.files.empty() ? explain(problem, installed)
                                    : describe(problem) + "; the shim uses " + plan.place.string());
  std::vector<Path> files = mapped(plan.libraries, &LibraryPlan::Library::file);
  for (const Mix& mix : find_mixes(files)) lines.insert(describe(mix));
}

}  // namespace

LibraryReport report_libraries(InstalledLibraries& installed) {
  LibraryReport report;
  for (const std::string& soname : sonames_in(installed.sets())) {
    const LibraryPlan plan = plan_libraries({soname}, installed);
    const Path usual = installed.loader.pick(soname.c_str()).path;
    if (!plan.files.empty() && usual != plan.files.back()) {
      report.origins.push_back({soname, plan.files.back(), plan.place, true});
    } else if (!usual.empty()) {
      report.origins.push_back({soname, usual, usual.parent_path(), false});
    }
  }
  std::set<std::string> mixes;
  for (const LibrarySet& set : installed.sets()) {
    for (const Path& file : set.kind == Place::Kind::own ? set.files : std::vector<Path>()) {
      if (file.filename() == ElfFile(file).links().soname) add_mixes(file, installed, mixes);
    }
  }
  report.mixes = {mixes.begin(), mixes.end()};
  return report;
}

}  // namespace cudashim::cli
