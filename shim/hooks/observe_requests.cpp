// Observes the dlopen calls that concern CUDA. Each succeeds or fails as it does without the shim.
#include <dlfcn.h>

#include "shim/hooks/driver.h"
#include "shim/hooks/observing.h"
#include "shim/hooks/process.h"
#include "tables/driver_api.h"

namespace cudashim::hooks::observing {
namespace {

// Once the system loader has found the driver by the name libcuda.so, it gives it to every caller who
// asks for that name, wherever that caller would have looked.
std::atomic<bool> is_known_by_short_name;

// Whether the system loader would give this file for a request of the driver itself.
bool is_answer_to(const DriverRequest& request, const Path& file) {
  const ldso::Loader loader(request.caller);
  return same_file(loader.pick(loader.driver_without_shim(request.name)).path, file);
}

void remember_name_in(const DriverRequest& request) {
  if (request.name && equal(request.name, "libcuda.so")) is_known_by_short_name.store(true);
}

// An old glibc keeps part of a library whose load has failed, so a try of ours would change the program's.
bool has_all_dependencies(const DriverRequest& request, const Path& file) {
  const ldso::Loader loader(request.caller);
  ldso::Load load(loader, ldso::loaded_objects(loader.arena()), file.c_str());
  while (const ldso::Member* member = load.next()) {
    if (!member->file.is_usable()) return false;
  }
  return true;
}

bool can_watch(const DriverRequest& request, const CheckedCandidate* library) {
  // Another maker's driver may have functions of its own, which the front would hide.
  if (!library || library->candidate.file.nature != DriverFile::Nature::nvidia) return false;
  if (!has_all_dependencies(request, library->candidate.path)) return false;
  if (request.is_for_the_driver_itself()) return is_answer_to(request, library->candidate.path);
  // A driver stays for good, so none is loaded for a library that is going to fail.
  InstalledLibraries installed(context().settings, request.caller);
  ldso::Load load(installed.loader, installed.loaded, request.name);
  while (const ldso::Member* member = load.next()) {
    if (!member->file.is_usable()) return false;
    if (member->file.is_loaded) continue;
    // The check below would find every function of the driver in the front.
    const ElfFile elf(member->file.path);
    for (const ElfFile::Import& import : elf.imports()) {
      if (find_driver_function(import.symbol) &&
          !installed.symbols.defines(library->candidate.path, import.symbol))
        return false;
    }
  }
  return !installed.symbols.lacks_any(load, request.flags & RTLD_NOW);
}

}  // namespace

bool load_driver(const DriverRequest& request) {
  observe_driver_choice(request);
  const Decision decision = decide_as_system_loader(request);
  if (request.name && !can_watch(request, decision.choice.selected())) return false;
  LoadedDriver driver = open_first_that_loads(decision);
  if (request.name && !driver.handle) return false;
  keep_driver(std::move(driver));
  remember_name_in(request);
  return true;
}

const char* driver_to_open(const DriverRequest& request) {
  if (!loaded_driver() && !driver_being_loaded()) return nullptr;
  if (is_known_by_short_name.load() && equal(request.name, "libcuda.so") && !driver_being_loaded())
    return nullptr;
  if (request.flags & RTLD_NOLOAD) return request.name;
  const CheckedCandidate* library = driver_being_loaded() ? nullptr : driver().library();
  const bool is_watched = library && is_answer_to(request, library->candidate.path) &&
                          !same_file(ldso::file_at(request.caller), library->candidate.path);
  if (is_watched) remember_name_in(request);
  return is_watched ? nullptr : lasting_path(ldso::Loader(request.caller).driver_without_shim(request.name));
}

const char* library_to_open(const char* name, int flags, const void* caller) {
  plan_and_log_cure(name, flags, caller);
  return name;
}

}  // namespace cudashim::hooks::observing
