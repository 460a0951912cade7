// The part of `doctor` about NVIDIA's libraries, such as cuBLAS: which copy of each a job would load, and
// where copies that do not match are mixed, or another copy hides the environment's own.
#include <set>

#include "loader/advice/findings.h"
#include "loader/advice/libraries.h"
#include "loader/libraries/names.h"
#include "tools/cudashim/doctor/node_report.h"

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
    lines.insert(plan.files.empty()
                     ? explain(problem, installed)
                     : describe(problem) + "; cudashim will use the copy in " + plan.place.string());
  std::vector<Path> files = mapped(plan.libraries, &LibraryPlan::Library::file);
  // cuDNN opens its parts by name once it has a GPU, and its run path comes before ld.so.cache.
  for (const CudnnPart& part : kCudnnParts) {
    if (file.filename() == "libcudnn.so.9" && !is_present(file.parent_path() / part.soname))
      files.emplace_back(installed.loader.pick(part.soname).path);
  }
  for (const Mix& mix : find_mixes(files)) lines.insert(describe(mix));
}

// LD_LIBRARY_PATH comes before a wheel's run path, and ld.so.cache serves a program that has none. If the
// library has no symbol versions, the wrong copy loads without an error, so the shim does not notice.
void add_hidden(const Path& own, InstalledLibraries& installed, std::set<std::string>& lines) {
  const Path picked = installed.loader.pick(own.filename().c_str()).path;
  const bool is_on_path =
      std::ranges::any_of(installed.loader.directories({}, false),
                          [&](const char* directory) { return same_file(directory, picked.parent_path()); });
  const auto is_said = [&](const std::string& line) { return contains(line, picked.parent_path().native()); };
  const auto size_of = [](const Path& file) { return file_id(file).value_or(FileId{}).size; };
  if (picked.empty() || size_of(picked) == size_of(own) || std::ranges::any_of(lines, is_said) ||
      installed.settings.libraries_in_force() == LibraryPolicy::own)
    return;
  // Most machines have some toolkit in ld.so.cache. A later release only adds functions.
  if (is_on_path || installed.symbols.count_in(picked) <= installed.symbols.count_in(own))
    lines.insert(words::hidden_library(picked, own, is_on_path));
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
  std::vector<Path> own;
  for (const LibrarySet& set : installed.sets()) {
    for (const Path& file : set.kind == Place::Kind::own ? set.files : std::vector<Path>()) {
      if (file.filename() == ElfFile(file).links().soname) own.push_back(file);
    }
  }
  for (const Path& file : own) add_mixes(file, installed, mixes);
  for (const Path& file : own) add_hidden(file, installed, mixes);
  report.mixes = {mixes.begin(), mixes.end()};
  return report;
}

}  // namespace cudashim::cli
