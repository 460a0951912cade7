// Carries out what loader/libraries decides about a dlopen.
#include <dlfcn.h>

#include <span>

#include "loader/advice/libraries.h"
#include "loader/advice/run_time.h"
#include "loader/driver/companions.h"
#include "loader/libraries/names.h"
#include "loader/support/memo.h"
#include "loader/support/text.h"
#include "shim/hooks/driver.h"
#include "shim/hooks/handle_map.h"
#include "shim/hooks/hooks.h"
#include "shim/hooks/process.h"

namespace cudashim::hooks {
namespace {

// The files that cures have loaded.
constinit Memo supplied;

DriverInProcess driver_in_this_process() {
  if (const CheckedCandidate* loading = driver_being_loaded())
    return {loading, loaded_driver() != nullptr, true};
  return {loaded_driver() ? driver().library() : nullptr, loaded_driver() != nullptr, false};
}

void warn_once_about(const std::string& subject, const LogRecord& record) {
  const bool is_first = HandleMap<std::string, const char>::put_if_absent(subject);
  context().log.write(is_first ? LogLevel::warn : LogLevel::debug, record);
}

// False if one of them fails. Then none stays, and the request goes on as it is.
bool load_ahead(std::span<const Path> files) {
  if (files.empty()) return true;
  void* const library = libc().open(files.front().c_str(), RTLD_LAZY | RTLD_LOCAL);
  if (!library) guarded([&] { context().log.detail(words::cannot_load(files.front(), dlerror())); });
  if (library && load_ahead(files.subspan(1))) return true;
  if (library) dlclose(library);
  return false;
}

bool warn_of_mixes(const std::vector<Path>& files) {
  const std::vector<Mix> mixes = find_mixes(files);
  for (const Mix& mix : mixes)
    warn_once_about(nvidia_library(mix.library.filename())->pip,
                    {event::kLibraryMix, describe(mix), {{"path", mix.library.string()}}});
  return !mixes.empty();
}

}  // namespace

const char* lasting_path(const Path& path) {
  const char* copy = ldso::lasting_copy(path.c_str());
  return copy ? copy : throw std::bad_alloc();
}

LibraryPlan plan_and_log_cure(const char* name, int flags, const void* caller) {
  if (context().settings.libraries == LibraryPolicy::off) return {};
  // Asking for a library settles nothing about the driver.
  InstalledLibraries installed(context().settings, caller, [&] {
    return decision_when_on() ? decision_when_on()->choice.cuda() : newest_cuda_on_offer(context(), caller);
  });
  installed.find_beside_driver = [&] { return libraries_beside_driver(context(), installed.loader); };
  const Path asker = installed.askers.front();
  LibraryRequest request{contains(name, "/") ? installed.loader.expand(name, installed.loader.caller())
                                             : name};
  if (contains(name, "/")) installed.askers = {std::filesystem::absolute(request.name), asker};
  request.binds_now = flags & RTLD_NOW || environment("LD_BIND_NOW");
  request.is_for_a_part = nvidia_library(name) && contains(asker.filename().native(), stem_of_parts(name));
  LibraryPlan plan = plan_libraries(request, installed);
  for (const LibraryPlan::Library& library : plan.libraries) {
    const std::string line = library.file.empty() ? words::withheld_from_container(library.name) : "";
    if (!line.empty())
      warn_once_about("capability", {event::kLibraryFailed, line, {{"library", library.name}}});
  }
  std::vector<Path> files = installed.loaded_files();
  for (const LibraryPlan::Library& library : plan.libraries) files.push_back(library.file);
  // A part from another release may also lack symbols, but the mix is the cause.
  const bool is_explained =
      (plan.problems.empty() || !plan.files.empty() || request.is_for_a_part) && warn_of_mixes(files);
  if (plan.files.empty() && !plan.problems.empty() && !is_explained) {
    const LibraryProblem& problem = plan.problems.front();
    const std::string line = explain(problem, installed, context().installation.command(),
                                     supplied.has(Memo::key(problem.file.c_str())));
    // A program may ask for one by name only to see whether it is there, and the same goes for plugins, and
    // for the parts of a library that it was installed without.
    const bool is_optional = request.is_for_a_part && is_optional_part(name, asker) &&
                             !is_present(real_path(asker).parent_path() / name);
    if (problem.user.empty() || is_optional || tries_plugins(asker.filename().c_str())) {
      context().log.detail(line);
    } else {
      warn_once_about(
          problem.soname,
          {event::kLibraryFailed, line, {{"library", problem.soname}}, Effect::none, problem.user});
    }
  }
  if (!plan.files.empty()) log_cure(context().log, name, plan);
  return plan;
}

const char* driver_to_open(const DriverRequest& request) {
  const auto path = path_for_driver(request, driver_in_this_process());
  return path ? lasting_path(*path) : nullptr;
}

const char* library_to_open(const char* name, int flags, const void* caller) {
  if (const auto companion = path_for_companion(name, caller, context(), driver_in_this_process())) {
    context().log.detail("opening " + companion->string() + " for " + name);
    return lasting_path(*companion);
  }
  const LibraryPlan plan = plan_and_log_cure(name, flags, caller);
  const std::vector<Path>& files = plan.files;
  if (files.empty()) return name;
  // Any other file is left for the system loader to find, as it would have.
  const char* const to_open = plan.is_for_nvidias ? lasting_path(files.back()) : name;
  if (!load_ahead(std::span(files).first(files.size() - 1))) return name;
  for (const Path& file : files) supplied.add(Memo::key(file.c_str()));
  return to_open;
}

void note_loaded_libraries() {
  if (context().settings.libraries != LibraryPolicy::off)
    warn_of_mixes(InstalledLibraries(context().settings, nullptr).loaded_files());
}

}  // namespace cudashim::hooks
