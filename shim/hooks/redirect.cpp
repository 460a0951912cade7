// Decides where a dlopen of one of CUDA's libraries goes.
#include "shim/hooks/redirect.h"

#include <dlfcn.h>

#include "loader/driver/companions.h"
#include "loader/driver/loaded_objects.h"
#include "loader/driver/runtimes.h"
#include "loader/support/text.h"
#include "shim/hooks/driver.h"
#include "shim/hooks/process.h"
#include "tables/releases.h"

namespace cudashim::hooks {
namespace {

// dlopen reads the name after we have returned, and may run constructors that come here again while it
// still does. There are only a few, so they are never freed; but a program may ask any number of times.
const char* keep(const Path& path) {
  struct Kept {
    Path path;
    const Kept* next;
  };
  static constinit std::atomic<const Kept*> newest{nullptr};
  for (const Kept* kept = newest.load(); kept; kept = kept->next) {
    if (kept->path == path) return kept->path.c_str();
  }
  auto* kept = new Kept{path, newest.load()};
  while (!newest.compare_exchange_weak(kept->next, kept)) {
  }
  return kept->path.c_str();
}

const Judged* current_library() {
  if (const Judged* loading = driver_being_loaded()) return loading;
  return loaded_driver() ? driver().library() : nullptr;
}

// What the system loader would have done, which the shim's SONAME now keeps it from doing.
const char* as_without_shim(const char* name, const void* caller) {
  if (contains(name, "/")) return name;
  if (const auto loaded = driver_in_process(); loaded && std::string_view(name) == "libcuda.so.1")
    return keep(*loaded);
  for (const Path& file : LoaderPath(caller).find(name)) {
    const DriverFile found = inspect_driver_file(file);
    if (found.nature != DriverFile::Nature::shim && !loader_skips(found.defect)) return keep(file);
  }
  return keep(Path("/no-driver-library") / name);
}

const char* redirect_driver(const char* name, int flags, const void* caller) {
  const bool is_path = contains(name, "/");
  if (flags & RTLD_NOLOAD &&
      (!loaded_driver() || context().settings.disable || (is_path && !is_present(name))))
    return name;
  if (context().settings.disable) return as_without_shim(name, caller);
  const Judged* library = current_library();
  // With no driver found, one that turns up later is better than none.
  if (!library) return loaded_driver() && is_path && inspect_driver_file(name).is_real() ? name : nullptr;

  // Wrappers and WSL's library open a second libcuda. Sending that to the shim would recurse for ever.
  const bool is_its_own =
      driver_being_loaded() || same_file(file_at(caller).value_or(Path()), library->candidate.path);
  if (is_its_own) return std::string_view(name) == "libcuda.so.1" ? name : as_without_shim(name, caller);
  // Their request may also come through a library of their own, or through another dlopen hook.
  const bool is_another = is_path && !same_file(name, library->candidate.path);
  return library->may_forward() && is_another && inspect_driver_file(name).is_real() ? name : nullptr;
}

std::optional<Path> companion(std::string_view name, const void* caller) {
  const Judged* library = current_library();
  if (!library || library->candidate.file.nature != DriverFile::Nature::nvidia) return std::nullopt;
  // OpenCL and OptiX open the same names, and go with the kernel module.
  const auto asker = version_in_name(real_path(file_at(caller).value_or(Path())));
  if (asker && asker != library->candidate.file.version) return std::nullopt;
  return find_companion(name, library->candidate, LoaderPath(caller));
}

bool is_companion(std::string_view name) {
  for (const char* stem : {"libnvidia-ptxjitcompiler.", "libnvidia-nvvm", "libnvidia-gpucomp.",
                           "libnvidia-tileiras.", "libnvidia-pkcs11", "libcudadebugger."}) {
    if (name.starts_with(stem)) return true;
  }
  return false;
}

std::optional<Path> runtime(const char* name, const void* caller) {
  // One that is already loaded answers to its name wherever it came from.
  if (void* loaded = libc().open(name, RTLD_LAZY | RTLD_NOLOAD)) {
    dlclose(loaded);
    return std::nullopt;
  }
  return resolve_runtime(name, LoaderPath(caller), {file_at(caller).value_or(Path())}, [&] {
    const Judged* library = decide_once(nullptr, caller).choice.selected();
    return (library ? library->cuda() : std::nullopt).value_or(releases().back().cuda).major;
  });
}

std::optional<Path> other_library(const char* name, const void* caller) {
  const std::string file = Path(name).filename();
  if (file.starts_with("libcudart.so")) return runtime(name, caller);
  if (file == "libnvidia-ml.so.1" || file == "libnvidia-ml.so")
    return find_nvml(name, context(), LoaderPath(caller));
  return is_companion(name) ? companion(name, caller) : std::nullopt;
}

}  // namespace

const char* redirect(const char* name, int flags, const void* caller) {
  const Path file = Path(name).filename();
  if (file == "libcuda.so" || file == "libcuda.so.1") return redirect_driver(name, flags, caller);
  if (context().settings.disable || flags & RTLD_NOLOAD) return name;
  const auto other = other_library(name, caller);
  if (!other) return name;
  context().log.info("opening " + other->string() + " for " + name);
  return keep(*other);
}

}  // namespace cudashim::hooks
