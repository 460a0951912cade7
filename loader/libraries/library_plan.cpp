// Plans by simulating the load. A SimulatedLoad follows the request through ldso/, with NVIDIA's libraries
// taken from one installed set, and lists what would be missing, damaged or too old.
//
// The first trial changes nothing, and is the system loader's own result. If that has problems, or
// CUDASHIM_LIBRARIES=own, the sets are tried in order. The first without problems wins, except that among
// toolkits the latest minor version does. A plan must also hold when its files are loaded one at a time.
#include "loader/libraries/library_plan.h"

#include <algorithm>
#include <ranges>

#include "loader/libraries/names.h"
#include "loader/support/text.h"

namespace cudashim {
namespace {

using Kind = LibraryProblem::Kind;
using ldso::Member;

std::string name_of(const Member& member) { return Path(member.name).filename(); }

// How a load is to differ from the system loader's.
struct Preference {
  const LibrarySet* set = nullptr;
  bool overrides_run_paths = false;
  // The CUDA versions that the load itself tells. With none, those that are loaded count, or else the driver.
  std::set<int> majors;
};

// A request, followed through with some of NVIDIA's libraries taken from a set.
class SimulatedLoad {
 public:
  SimulatedLoad(const LibraryRequest& request, Preference preference, InstalledLibraries& installed)
      : load(installed.loader, installed.loaded, request.name.c_str()),
        request_(request),
        preference_(std::move(preference)),
        installed_(installed) {
    while (Member* member = load.next()) {
      const ldso::File& file = member->file;
      if (!*file.path && !is_nvidias(*member) && may_be_nvidia_library(member->name) &&
          installed.has_copy_of(member->name))
        found_by_search_.insert(member->name);
      const bool is_meant = file.is_usable() && (contains(member->name, "/") ||
                                                 (file.is_on_run_path && !preference_.overrides_run_paths));
      if (preference_.set && is_nvidias(*member) && !file.is_loaded && !is_meant) replace(*member);
    }
    if (installed.loader.arena().has_run_out()) throw std::bad_alloc();
  }

  const List<Member>& members() const { return load.members(); }

  bool is_nvidias(const Member& member) const {
    return nvidia_library(name_of(member)) || found_by_search_.contains(member.name);
  }
  bool has_any_of_nvidias() const {
    return std::ranges::any_of(members(), [&](const Member& member) { return is_nvidias(member); });
  }

  // Then the load fails whichever of NVIDIA's libraries it gets.
  bool lacks_another_library() const {
    return std::ranges::any_of(members(), [&](const Member& member) {
      // A program that tries one directory after another must get to see that a file is missing.
      const bool may_be_replaced = is_nvidias(member) && (!contains(member.name, "/") || *member.file.path);
      return !may_be_replaced && !will_do(member);
    });
  }

  // A cure loads its files one at a time. Such a file is known only by its SONAME, and lacks the run path and
  // the symbols of the library that needs it. So simulate those loads too, and require the same files.
  bool works_when_loaded_one_by_one() const {
    Arena& arena = installed_.loader.arena();
    List<ldso::File> loaded;
    for (const ldso::File& file : installed_.loaded) loaded.add(arena, file);
    const std::vector<Path> files = plan({}).files;
    for (const Path& path : files) {
      ldso::Load step(installed_.loader, loaded, path.c_str());
      while (const Member* member = step.next()) {
        const Member* planned = load.find(member->name);
        if (!will_do(*member) || (planned && planned->file.headers.identity != member->file.headers.identity))
          return false;
      }
      if (installed_.is_in_process && path != files.back() && installed_.symbols.lacks_any(step, false))
        return false;
      for (Member& member : step.members()) {
        if (std::exchange(member.file.is_loaded, true)) continue;
        member.file.names.add(arena, arena.join({member.name}));
        loaded.add(arena, member.file);
      }
    }
    return true;
  }

  std::vector<LibraryProblem> problems(bool binds_now) const {
    std::vector<LibraryProblem> found;
    for (const Member& member : members()) {
      if (is_nvidias(member) && !member.file.is_usable())
        found.push_back({*member.file.path ? Kind::damaged : Kind::missing,
                         name_of(member),
                         user_of(member),
                         member.file.path,
                         {}});
    }
    for (const auto& [user, provider, symbol] : installed_.symbols.missing_from_nvidia(load, binds_now))
      found.push_back({Kind::too_old, provider->name, user->file.path, provider->file.path, symbol,
                       provider->file.is_loaded});
    return found;
  }

  LibraryPlan plan(std::vector<LibraryProblem> problems) const {
    LibraryPlan plan{std::move(problems), {}, place, {}, is_nvidias(members()[0])};
    std::set<const Member*> seen;
    if (!first_copy.empty()) add_after_dependencies(members()[0], is_nvidias(members()[0]), seen, plan.files);
    for (const Member& member : members()) {
      if (!member.file.is_loaded) plan.libraries.push_back({member.name, user_of(member), member.file.path});
    }
    return plan;
  }

  ldso::Load load;
  // The first file that is not the system loader's choice, and its set's place.
  Path first_copy;
  Path place;

 private:
  bool will_do(const Member& member) const {
    return member.file.is_usable() ||
           (!installed_.is_in_process && member.file.headers.defect == Defect::not_library);
  }
  bool is_request(const Member& member) const { return &member == members().begin(); }
  Path user_of(const Member& member) const {
    return is_request(member) ? "" : members()[member.user].file.path;
  }

  // What the preferred set lacks comes from the system loader, and failing that from the next set that has
  // it.
  void replace(Member& member) {
    const LibrarySet* source = preference_.set;
    ldso::File copy = copy_in(*source, member);
    for (const LibrarySet& other : installed_.sets()) {
      if (copy.is_usable() || member.file.is_usable() || is_request(member)) break;
      source = &other;
      copy = copy_in(other, member);
    }
    if (!copy.is_usable() || copy.headers.identity == member.file.headers.identity) return;
    if (first_copy.empty()) std::tie(first_copy, place) = std::pair(copy.path, source->place);
    member.file = copy;
    // What was asked for by name decides for its dependencies.
    if (const int major = is_request(member) ? installed_.cuda_major(copy.path) : 0)
      preference_.majors = {major};
  }

  // The newest that fits. A dependency is loaded ahead, so it must have that SONAME.
  ldso::File copy_in(const LibrarySet& set, const Member& member) const {
    ldso::File best;
    for (const Path& path : set.files) {
      if (!answers_to(path.filename(), name_of(member)) || !has_fitting_major(path, member)) continue;
      if (best.is_usable() && installed_.cuda_major(best.path) >= installed_.cuda_major(path)) continue;
      const ldso::File file = installed_.loader.pick(installed_.loader.arena().join({path.native()}), {});
      if (file.is_usable() && (is_request(member) || file.answers_to(member.name))) best = file;
    }
    return best;
  }

  bool has_fitting_major(const Path& copy, const Member& member) const {
    const int major = request_.is_for_a_part ? 0 : installed_.cuda_major(copy);
    const bool is_in_name = cuda_major_in_name(name_of(member)) > 0;
    // Where the loader has a file of that name too, the load would bring this version in any case.
    if (major == 0 || (is_in_name && member.file.is_usable())) return true;
    const std::set<int> loaded = installed_.loaded_majors();
    if (!loaded.empty() && !loaded.contains(major)) return false;
    // A dependency that names its major version has been built for that one.
    if (is_in_name && !is_request(member)) return true;
    if (!preference_.majors.empty()) return preference_.majors.contains(major);
    return !loaded.empty() || major <= installed_.driver_major();
  }

  // A library that is loaded ahead of its user no longer inherits that one's run path, so what it would have
  // found there is loaded ahead too.
  void add_after_dependencies(const Member& member, bool is_below_nvidia, std::set<const Member*>& seen,
                              std::vector<Path>& files) const {
    if (member.file.is_loaded || !seen.insert(&member).second) return;
    for (const char* name : member.file.headers.links.needed) {
      const Member& needed = *load.find(name);
      add_after_dependencies(needed, is_below_nvidia || is_nvidias(needed), seen, files);
    }
    if (is_request(member) || is_nvidias(member) || (is_below_nvidia && member.file.is_on_run_path))
      files.emplace_back(member.file.path);
  }

  const LibraryRequest& request_;
  Preference preference_;
  InstalledLibraries& installed_;
  // The missing libraries that are NVIDIA's although the table does not have them.
  std::set<std::string> found_by_search_;
};

// What the names of a load's dependencies say. 0 if none tells.
int major_of_dependencies(const SimulatedLoad& usual, std::string_view stem) {
  for (const Member& member : usual.members() | std::views::drop(1)) {
    const int major = cuda_major_in_name(member.name);
    if (major > 0 && std::string_view(member.name).starts_with(stem)) return major;
  }
  return 0;
}

std::set<int> majors_of_load(const SimulatedLoad& usual, const InstalledLibraries& installed) {
  if (const int linked = major_of_dependencies(usual, "libcudart.")) return {linked};
  // Where one of NVIDIA's libraries is asked for by name, the copy that was found may be the wrong one.
  const Member& asked_for = usual.members()[0];
  if (usual.is_nvidias(asked_for) && !contains(asked_for.name, "/")) return {};
  int major = major_of_dependencies(usual, "");
  if (major == 0 && usual.is_nvidias(asked_for)) major = installed.cuda_major(asked_for.file.path);
  return major > 0 ? std::set{major} : std::set<int>();
}

// Of two copies of one library. A toolkit's file names have the whole version; failing that, releases only
// add symbols.
bool is_later_minor(const Path& copy, const Path& than, InstalledLibraries& installed) {
  if (installed.cuda_major(copy) != installed.cuda_major(than)) return false;
  const std::string name = real_path(copy).filename();
  const std::string other = real_path(than).filename();
  if (stem_of_parts(name) != stem_of_parts(other)) return false;
  const bool have_versions = std::ranges::count(name, '.') > 2 && std::ranges::count(other, '.') > 2;
  return have_versions ? strverscmp(name.c_str(), other.c_str()) > 0
                       : installed.symbols.count_in(copy) > installed.symbols.count_in(than);
}

// Tries each set, first keeping the copies that run paths name. The second round replaces those too, for a
// run path that leads to an old or damaged copy. `problems` become those of the trial that came nearest.
std::optional<SimulatedLoad> find_cure(const LibraryRequest& request, const std::set<int>& majors,
                                       std::vector<LibraryProblem>& problems, InstalledLibraries& installed) {
  const bool works_already = problems.empty();
  std::optional<SimulatedLoad> best;
  for (const bool overrides_run_paths : {false, true}) {
    for (const LibrarySet& set : installed.sets()) {
      // A load that works is changed only for the environment's own copies.
      if (works_already && (set.kind != Place::Kind::own || overrides_run_paths)) continue;
      if (best && set.kind != Place::Kind::toolkit) break;
      SimulatedLoad trial(request, {&set, overrides_run_paths, majors}, installed);
      if (trial.first_copy.empty() || trial.lacks_another_library()) continue;
      std::vector<LibraryProblem> left = trial.problems(true);
      if (left.empty() && !trial.works_when_loaded_one_by_one()) continue;
      if (left.empty() && set.kind != Place::Kind::toolkit) return trial;
      // What is loaded stays, and a later load may need more of it than this one does.
      if (left.empty() && (!best || is_later_minor(trial.first_copy, best->first_copy, installed)))
        best.emplace(trial);
      if (!left.empty() && left.size() < problems.size()) problems = std::move(left);
    }
    if (best) break;
  }
  return best;
}

}  // namespace

LibraryPlan plan_libraries(const LibraryRequest& request, InstalledLibraries& installed) {
  const LibraryPolicy policy = installed.settings.libraries_in_force();
  const SimulatedLoad usual(request, {}, installed);
  if (!usual.has_any_of_nvidias() || usual.lacks_another_library()) return usual.plan({});
  const std::vector<LibraryProblem> problems = usual.problems(request.binds_now);
  if (policy == LibraryPolicy::off || (problems.empty() && policy != LibraryPolicy::own))
    return usual.plan(problems);

  // A name without a version means the one that is in use.
  for (const Path& file : request.name.ends_with(".so") ? installed.loaded_files() : std::vector<Path>()) {
    if (answers_to(file.filename(), request.name)) return {problems, {file}, file.parent_path(), {}, true};
  }
  // The library path, or what is loaded, may have got ahead of the copy that a file was built for.
  for (const Member& user : usual.members()) {
    if (!user.asker.runpath || std::ranges::none_of(user.file.headers.links.needed, find_nvidia_library))
      continue;
    for (const char* directory : *user.asker.runpath) installed.run_paths.emplace_back(directory);
  }
  std::set<int> majors = majors_of_load(usual, installed);
  std::vector<LibraryProblem> remaining = problems;
  if (const auto cure = find_cure(request, majors, remaining, installed)) {
    // What has been loaded for a request stays, even if that then fails for another reason.
    const bool is_in_vain =
        installed.is_in_process && installed.symbols.lacks_any(cure->load, request.binds_now);
    return is_in_vain ? usual.plan({}) : cure->plan(problems);
  }
  if (majors.empty()) majors = installed.loaded_majors();
  for (LibraryProblem& problem : remaining) {
    problem.cuda_major = cuda_major_in_name(problem.soname);
    if (problem.cuda_major == 0 && !majors.empty()) problem.cuda_major = *majors.begin();
  }
  return usual.plan(remaining);
}

}  // namespace cudashim
