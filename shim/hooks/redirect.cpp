// Carries out what loader/libraries decides about a dlopen.
#include <dlfcn.h>

#include <span>

#include "loader/driver/companions.h"
#include "loader/libraries/library_plan.h"
#include "loader/libraries/names.h"
#include "loader/support/memo.h"
#include "loader/support/text.h"
#include "shim/hooks/driver.h"
#include "shim/hooks/handle_map.h"
#include "shim/hooks/hooks.h"
#include "shim/hooks/process.h"

namespace cudashim::hooks {
namespace {

const char* keep(const Path& path) {
  const char* copy = ldso::lasting_copy(path.c_str());
  return copy ? copy : throw std::bad_alloc();
}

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
  if (!library) context().log.detail("cannot load " + files.front().string() + ": " + dlerror());
  if (library && load_ahead(files.subspan(1))) return true;
  if (library) dlclose(library);
  return false;
}

void warn_of_mixes(const std::vector<Path>& files) {
  for (const Mix& mix : find_mixes(files))
    warn_once_about(nvidia_library(mix.library.filename())->pip,
                    {event::kLibraryMix, describe(mix), {{"path", mix.library.string()}}});
}

// Returns the name to open.
const char* with_libraries(const char* name, int flags, const void* caller) {
  const Context& when_on = context_when_on();
  if (when_on.settings.libraries_in_force() == LibraryPolicy::off) return name;
  // Asking for a library settles nothing about the driver.
  InstalledLibraries installed(when_on.settings, caller, [&] {
    return (decision_when_on() ? *decision_when_on() : decide(when_on, caller)).choice.cuda();
  });
  const Path asker = installed.askers.front();
  LibraryRequest request{contains(name, "/") ? installed.loader.expand(name, installed.loader.caller())
                                             : name};
  if (contains(name, "/")) installed.askers = {std::filesystem::absolute(request.name), asker};
  request.binds_now = flags & RTLD_NOW || environment("LD_BIND_NOW");
  request.is_for_a_part = nvidia_library(name) && contains(asker.filename().native(), stem_of_parts(name));
  const LibraryPlan plan = plan_libraries(request, installed);
  if (plan.files.empty() && !plan.problems.empty()) {
    const LibraryProblem& problem = plan.problems.front();
    const std::string line = explain(problem, installed, supplied.has(Memo::key(problem.file.c_str())));
    // A program may ask for one by name only to see whether it is there, and the same goes for plugins, and
    // for the parts of a library that it was installed without.
    const bool is_optional =
        request.is_for_a_part && is_optional_part(name) && !is_present(real_path(asker).parent_path() / name);
    if (problem.user.empty() || is_optional || tries_plugins(asker.filename().c_str())) {
      context().log.detail(line);
    } else {
      warn_once_about(problem.soname, {event::kLibraryFailed, line, {{"library", problem.soname}}});
    }
    return name;
  }
  std::vector<Path> files = installed.loaded_files();
  for (const LibraryPlan::Library& library : plan.libraries) files.push_back(library.file);
  warn_of_mixes(files);
  if (plan.files.empty()) return name;

  log_cure(context().log, name, plan);
  if (context().settings.observe) return name;
  if (!load_ahead(std::span(plan.files).first(plan.files.size() - 1))) return name;
  for (const Path& file : plan.files) supplied.add(Memo::key(file.c_str()));
  // Any other file is left for the system loader to find, as it would have.
  return nvidia_library(Path(name).filename()) ? keep(plan.files.back()) : name;
}

// Under CUDASHIM_OBSERVE the program gets the file that it would without the shim. Where that is a driver of
// NVIDIA's that loads, it gets it through the front, so that the hooks see what the driver refuses.
bool can_watch(const Path& path, const char* name, const void* caller) {
  const auto is_that_file = [&](const CheckedCandidate* library) {
    return library && library->candidate.file.is_real() && same_file(library->candidate.path, path);
  };
  if (driver_being_loaded() || same_file(ldso::file_at(caller), path)) return false;
  observe_driver_choice(name, caller);
  if (!loaded_driver() && is_that_file(decide(context(), caller, name).choice.selected()))
    load_driver(name, caller, true);
  return loaded_driver() && is_that_file(driver().library());
}

}  // namespace

const char* redirect(const char* name, int flags, const void* caller) {
  const std::string file = Path(name).filename();
  if (file == "libcuda.so" || file == "libcuda.so.1") {
    const auto path = path_for_driver(name, flags, caller, context().settings, driver_in_this_process());
    if (path && context().settings.observe && !(flags & RTLD_NOLOAD) && can_watch(*path, name, caller))
      return nullptr;
    return path ? keep(*path) : nullptr;
  }
  if (flags & RTLD_NOLOAD) return name;
  if (context().settings.disable) return with_libraries(name, flags, caller);
  if (const auto companion = path_for_companion(name, caller, context(), driver_in_this_process())) {
    context().log.detail("opening " + companion->string() + " for " + name);
    return keep(*companion);
  }
  return with_libraries(name, flags, caller);
}

void note_loaded_libraries() {
  if (context_when_on().settings.libraries_in_force() != LibraryPolicy::off)
    warn_of_mixes(InstalledLibraries(context_when_on().settings, nullptr).loaded_files());
}

bool prefers_own_libraries() {
  const Settings& settings = context().settings;
  return (settings.observe ? settings.libraries : settings.libraries_in_force()) == LibraryPolicy::own;
}

}  // namespace cudashim::hooks
