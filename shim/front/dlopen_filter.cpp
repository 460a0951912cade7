// Every dlopen of the process passes through here.
//
// The SONAME gets the shim every request for "libcuda.so.1". But programs also ask for "libcuda.so" and for
// absolute paths, and the driver asks for its own other libraries by name. Those requests are redirected.
//
// Any other library may link the driver or need one of NVIDIA's libraries, and the core hears of it only if
// the files say so. Every other load reaches the system loader once, exactly as the caller made it.
#include <dlfcn.h>
#include <link.h>

#include <cerrno>
#include <cstring>

#include "loader/ldso/load.h"
#include "loader/ldso/loader_lock.h"
#include "loader/support/memo.h"
#include "shim/front/front.h"
#include "shim/front/recent_answers.h"
#include "tables/libraries.h"

// Two words, so that they come back in registers. The assembly jumps to `next` with `name` as its argument.
struct DlopenCall {
  const char* name;
  cudashim::front::Dlopen next;
};

namespace cudashim::front {
namespace {

// The requests whose files were seen to have nothing to do with CUDA.
constinit Memo unrelated_requests;
constinit RecentAnswers recent_answers;

// The name by which the front is opened in a driver's place. A path stays a path: a tool behind us in line,
// such as compute-sanitizer, answers the bare name by opening a path, and would get the bare name again for
// ever.
const char* front_in_place_of(const char* name) {
  const void* front =
      strchr(name, '/') ? libc_loader().open(kDriverSoname, RTLD_LAZY | RTLD_NOLOAD) : nullptr;
  return front ? static_cast<const link_map*>(front)->l_name : kDriverSoname;
}

// nvJitLink works without a driver, but some releases fail if they find one that has no GPU.
bool is_better_off_without_driver(const DriverRequest& request) {
  if (!starts_with(file_name(ldso::file_at(request.caller)), "libnvJitLink")) return false;
  const ldso::Loader loader(request.caller);
  return !*loader.pick(loader.driver_without_shim(request.name)).path;
}

const char* driver_to_open(const DriverRequest& request) {
  const LoadInFlight in_flight;
  if (!is_first_copy()) return request.name;
  if (is_better_off_without_driver(request)) return path_without_shim(request.name, request.caller);
  // The shim answers to the driver's name, but is no driver until it has loaded one.
  if (request.flags & RTLD_NOLOAD && !has_driver() && !ldso::first_object_linking_driver())
    return path_without_shim(request.name, request.caller);
  const CoreApi* api = has_driver() ? core_of_driver() : core();
  if (const char* other = api ? api->driver_to_open(request) : nullptr) return other;
  load_driver(request);
  if ((api = core_of_driver())) {
    if (request.flags & RTLD_GLOBAL) api->make_driver_global();
    return front_in_place_of(request.name);
  }
  const bool must_meet_in_front =
      has_driver() && has_given_out_trampolines() && equal(request.name, kDriverSoname);
  return must_meet_in_front ? request.name : path_without_shim(request.name, request.caller);
}

// look_into knows a loaded library only by the names that it was asked for, which is quick. But a library
// also answers to its SONAME, and may then take the place of a file that links the driver.
bool surely_links_driver(const DriverRequest& request) {
  const ldso::Loader loader(request.caller);
  ldso::Load load(loader, ldso::loaded_objects(loader.arena()), request.name);
  while (const ldso::Member* member = load.next()) {
    if (equal(member->name, kDriverSoname)) return true;
  }
  return loader.arena().has_run_out();
}

// Without the shim, the driver would be loaded before the library's constructors run. They may count on that:
// a thread that they wait for could not load it, since this dlopen holds the system loader's lock.
void load_driver_for_library(const DriverRequest& request) {
  const LoadInFlight in_flight;
  if (!is_first_copy() || (!has_driver() && !surely_links_driver(request))) return;
  load_driver(request);
  if (const CoreApi* api = core_of_driver()) api->make_driver_global();
}

// The core may load other libraries first.
const char* library_to_open(const char* name, int flags, const void* caller) {
  const LoadInFlight in_flight;
  const CoreApi* api = is_first_copy() ? core() : nullptr;
  return api ? api->library_to_open(name, flags, caller) : name;
}

// What the files of a request say, before any of them is loaded.
struct Findings {
  bool exists = false;
  bool links_driver = false;
  bool needs_nvidia_library = false;
  // A library is missing that only a search can show to be NVIDIA's.
  bool may_lack_nvidia_library = false;
  // It links a library such as cuDNN, whose parts may come from different releases.
  bool links_library_with_parts = false;
};

Findings look_into(const char* name, const void* caller) {
  Findings found;
  ldso::with_loader_lock([&] {
    const ldso::Loader loader(caller);
    ldso::Load load(loader, name);
    while (const ldso::Member* member = load.next()) {
      found.links_driver |= equal(member->name, kDriverSoname);
      const bool is_known = find_nvidia_library(file_name(member->name)) != nullptr;
      found.needs_nvidia_library |= is_known;
      found.may_lack_nvidia_library |=
          !is_known && !*member->file.path && may_be_nvidia_library(member->name);
    }
    if (loader.arena().has_run_out()) return;
    const ldso::File& file = load.members()[0].file;
    found.exists = file.is_usable();
    found.links_library_with_parts = std::ranges::any_of(file.headers.links.needed, has_matching_parts);
  });
  return found;
}

void note_loaded_libraries() {
  const LoadInFlight in_flight;
  if (const CoreApi* api = is_first_copy() ? core() : nullptr) api->note_loaded_libraries();
  dlerror();
}

// The assembly always ends in a jump to some dlopen. Where the call has been made already, it jumps here,
// with the result in the name's place.
void* give_back(const char* handle, int /*flags*/) { return const_cast<char*>(handle); }

// glibc takes the caller's run paths and $ORIGIN from the return address, so only for a plain path is a call
// from here the same as a jump. Another library's dlopen may look at its caller for any name. And an old
// glibc keeps part of a library whose load has failed, so that a second try would succeed, and crash.
bool may_try_first(const char* name) {
  return strchr(name, '/') && !strchr(name, '$') && is_last_before_libc() && ldso::glibc_minor() >= 28;
}

// A load that works then needs no plan from the core. `error` is the errno that the caller is to have.
DlopenCall try_first(const char* path, int flags, const void* caller, const Findings& found, int& error) {
  const Dlopen next = next_dlopen();
  errno = error;
  const void* const handle = next(path, flags);
  error = errno;
  if (!handle) return {library_to_open(path, flags, caller), next};
  if (found.links_library_with_parts) note_loaded_libraries();
  return {static_cast<const char*>(handle), give_back};
}

// For a request that names the driver, or another of NVIDIA's libraries.
const char* nvidia_library_to_open(const char* name, int flags, const void* caller) {
  if (is_driver_name(name)) return driver_to_open({name, flags, caller});
  if (flags & RTLD_NOLOAD) return name;
  if (look_into(name, caller).links_driver) load_driver_for_library({name, flags, caller});
  const bool is_left_alone = !is_released_with_driver(name) && library_mode() == LibraryMode::off;
  return is_left_alone ? name : library_to_open(name, flags, caller);
}

DlopenCall filter(const char* name, int flags, const void* caller, int& error) {
  const auto jump_with = [](const char* final_name) { return DlopenCall{final_name, next_dlopen()}; };
  const std::uint64_t request = Memo::key(name, caller);
  if (unrelated_requests.has(request) || !*name || !can_load_libraries()) return jump_with(name);
  if (is_driver_name(name) || is_released_with_driver(name) || find_nvidia_library(file_name(name)))
    return jump_with(
        recent_answers.get(name, flags, caller, [&] { return nvidia_library_to_open(name, flags, caller); }));
  if (flags & RTLD_NOLOAD) return jump_with(name);

  const Findings found = look_into(name, caller);
  if (found.links_driver) load_driver_for_library({name, flags, caller});
  if (found.may_lack_nvidia_library && library_mode() != LibraryMode::off)
    return jump_with(
        recent_answers.get(name, flags, caller, [&] { return library_to_open(name, flags, caller); }));
  // A relative path may mean another file the next time.
  if (found.exists && !found.links_driver && !found.needs_nvidia_library && !is_relative_path(name))
    unrelated_requests.add(request);

  const LibraryMode mode = found.needs_nvidia_library ? library_mode() : LibraryMode::off;
  if (mode == LibraryMode::off) return jump_with(name);
  if (mode == LibraryMode::cure_failures && may_try_first(name))
    return try_first(name, flags, caller, found, error);
  return jump_with(library_to_open(name, flags, caller));
}

}  // namespace

const char* path_without_shim(const char* name, const void* caller) {
  if (has_stepped_aside() && !strchr(name, '/')) return name;
  const char* path = ldso::lasting_copy(ldso::Loader(caller).driver_without_shim(name));
  return path && *path ? path : name;
}

}  // namespace cudashim::front

extern "C" DlopenCall cudashim_filter_dlopen(const char* name, int flags, const void* caller) {
  using namespace cudashim::front;
  if (!name) return {name, next_dlopen()};
  int error = errno;
  const DlopenCall call = filter(name, flags, caller, error);
  errno = error;
  return call;
}
