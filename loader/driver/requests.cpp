// Where a dlopen of the driver, or of a library that is released with it, goes.
#include <dlfcn.h>

#include "loader/driver/companions.h"
#include "loader/support/text.h"

namespace cudashim {

std::optional<Path> path_for_driver(const DriverRequest& request, const DriverInProcess& driver) {
  const char* const name = request.name;
  const void* const caller = request.caller;
  const bool is_path = contains(name, "/");
  if (request.flags & RTLD_NOLOAD && is_path && (!driver.is_loaded || !is_present(name))) return name;
  const auto if_real = [&] {
    return is_path && inspect_driver_file(name).is_real() ? std::optional<Path>(name) : std::nullopt;
  };
  // With no driver found, one that turns up later is better than none.
  if (!driver.library) return driver.is_loaded ? if_real() : std::nullopt;

  // Wrappers and WSL's library open a second libcuda. Sending that to the shim would recurse for ever.
  const Path& own_file = driver.library->candidate.path;
  // The loader knows it by the path that the shim opened, unless the program had it first.
  const char* asker = ldso::file_at(caller);
  if (driver.is_being_loaded || asker == own_file || same_file(asker, own_file))
    return std::string_view(name) == "libcuda.so.1" ? name : ldso::Loader(caller).driver_without_shim(name);
  // Their request may also come through a library of their own, or through another dlopen hook.
  return driver.library->may_forward() && !same_file(name, own_file) ? if_real() : std::nullopt;
}

std::optional<Path> path_for_companion(const char* name, const void* caller, const Context& context,
                                       const DriverInProcess& driver) {
  const std::string_view asked_for = name;
  if (asked_for == "libnvidia-ml.so.1" || asked_for == "libnvidia-ml.so")
    return find_nvml(name, context, ldso::Loader(caller));
  if (!is_companion(name) || !driver.library) return std::nullopt;
  const Candidate& candidate = driver.library->candidate;
  if (candidate.file.nature != DriverFile::Nature::nvidia) return std::nullopt;
  // OpenCL and OptiX open the same names, and go with the kernel module.
  const auto asker = version_in_name(real_path(ldso::file_at(caller)));
  if (asker && asker != candidate.file.version) return std::nullopt;
  return find_companion(name, candidate, ldso::Loader(caller));
}

}  // namespace cudashim
