// The SONAME gets the shim every request for "libcuda.so.1". But programs also ask for "libcuda.so" and for
// absolute paths, and the driver asks for its companions by name. Those requests are redirected here.
//
// Any other library may need one of NVIDIA's, and the core hears of it only if the files say so. Every other
// load reaches the system loader once, as the caller made it, and passes no lock of ours on the way.
#include <dlfcn.h>
#include <link.h>

#include <cerrno>
#include <cstring>

#include "loader/ldso/load.h"
#include "loader/support/memo.h"
#include "shim/front/front.h"
#include "tables/libraries.h"

// Two words, so that they come back in registers. The assembly jumps to `next` with `name` as its argument.
struct DlopenCall {
  const char* name;
  cudashim::front::Dlopen next;
};

namespace cudashim::front {
namespace {

// Names that a caller has asked for before, and that loaded as they were or led to no library of NVIDIA's.
constinit Memo settled_requests;

bool is_driver(const char* file) { return equal(file, "libcuda.so") || equal(file, "libcuda.so.1"); }

bool is_companion(const char* name) {
  return starts_with(name, "libnvidia-") || starts_with(name, "libcudadebugger.");
}

// The name by which the front is opened in a driver's place. A path stays a path: a tool behind us in line,
// such as compute-sanitizer, answers the bare name by opening a path, and would get the bare name again for
// ever.
const char* front_in_place_of(const char* name) {
  constexpr const char* kSoname = "libcuda.so.1";
  const void* front = strchr(name, '/') ? libc_loader().open(kSoname, RTLD_LAZY | RTLD_NOLOAD) : nullptr;
  return front ? static_cast<const link_map*>(front)->l_name : kSoname;
}

// What to open in place of `name`. The core may load other libraries first.
const char* redirect(const char* name, int flags, const void* caller) {
  const LoadInFlight in_flight;
  if (!is_first_copy()) return name;
  // The shim answers to the driver's name, but is no driver until it has loaded one.
  const bool asks_if_loaded = flags & RTLD_NOLOAD && !has_driver() && !ldso::first_object_linking_driver();
  const CoreApi* api = asks_if_loaded ? nullptr : core();
  // Switched off, the front still answers for the driver to whatever links or patches it. All must meet in
  // the same functions.
  if (!api && !asks_if_loaded && equal(name, "libcuda.so.1") && is_switched_off()) {
    load_driver(name, caller);
    if (has_driver() && has_given_out_trampolines()) return name;
  }
  if (!api) return is_driver(name) ? path_without_shim(name, caller) : name;
  if (const char* other = api->redirect(name, flags, caller)) return other;
  load_driver(name, caller);
  if (flags & RTLD_GLOBAL) api->make_driver_global();
  return front_in_place_of(name);
}

enum class Finding : std::uint8_t { absent, unrelated, involves_cuda };

Finding look_into(const char* name, const ldso::Loader& loader) {
  const NoCancellation no_cancellation;
  ldso::Load load(loader, ldso::start_up_objects(loader.arena()), name);
  while (const ldso::Member* member = load.next()) {
    if (find_nvidia_library(file_name(member->name))) return Finding::involves_cuda;
  }
  return load.members().count > 0 && load.members()[0].file.is_usable() ? Finding::unrelated
                                                                        : Finding::absent;
}

// A library that has parts may have come with one of another release.
void note_parts(const char* path, Arena& arena) {
  const NoCancellation no_cancellation;
  if (std::ranges::none_of(read_elf_headers(path, arena).links.needed, has_matching_parts)) return;
  const LoadInFlight in_flight;
  if (is_first_copy() && core() && library_api()) library_api()->note_loaded();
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

// A load that works then costs no look at its files. `error` is the errno that the caller is to have.
DlopenCall try_first(const char* path, int flags, const void* caller, int& error) {
  // Made beforehand, since making it clears dlerror.
  const ldso::Loader loader(caller);
  const Dlopen next = next_dlopen();
  errno = error;
  const void* const handle = next(path, flags);
  error = errno;
  if (!handle && look_into(path, loader) == Finding::involves_cuda)
    return {redirect(path, flags, caller), next};
  // What it has brought in stands behind it in the loader's list.
  if (handle && static_cast<const link_map*>(handle)->l_next) note_parts(path, loader.arena());
  if (handle) settled_requests.add(Memo::key(path, caller));
  return {static_cast<const char*>(handle), give_back};
}

DlopenCall filter(const char* name, int flags, const void* caller, int& error) {
  const auto jump_with = [](const char* final_name) { return DlopenCall{final_name, next_dlopen()}; };
  const std::uint64_t request = Memo::key(name, caller);
  if (settled_requests.has(request)) return jump_with(name);
  if (is_driver(file_name(name)) || (is_companion(name) && !is_switched_off()))
    return jump_with(redirect(name, flags, caller));
  const LibraryMode mode = library_mode();
  if (flags & RTLD_NOLOAD || !*name || mode == LibraryMode::off) return jump_with(name);
  if (find_nvidia_library(file_name(name))) return jump_with(redirect(name, flags, caller));
  if (mode == LibraryMode::cure_failures && may_try_first(name)) return try_first(name, flags, caller, error);

  const Finding finding = look_into(name, ldso::Loader(caller));
  if (finding == Finding::unrelated) settled_requests.add(request);
  return jump_with(finding == Finding::involves_cuda ? redirect(name, flags, caller) : name);
}

}  // namespace

const char* path_without_shim(const char* name, const void* caller) {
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
