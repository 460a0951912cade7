// The front is preloaded into every process of a job, so it needs libc and nothing else, and does
// nothing until CUDA is used. It has no lock of its own: a library's constructor on another thread may hold
// the system loader's lock while it calls us, and a second lock could deadlock against that one.
#pragma once

#include <dlfcn.h>

#include "loader/support/arena.h"
#include "shim/core_api.h"
#include "shim/no_cancellation.h"

namespace cudashim::front {

using Dlopen = void* (*)(const char*, int);

// Not basename: musl's writes to its argument.
inline const char* file_name(const char* path) {
  const char* slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}

inline bool is_relative_path(const char* name) { return *name != '/' && strchr(name, '/'); }

inline bool starts_with(const char* text, const char* prefix) {
  return strncmp(text, prefix, strlen(prefix)) == 0;
}

// libdl.cpp

// False under musl, which can load no glibc driver, and in an image that lacks the libdl of its old glibc.
bool can_load_libraries();

// system_loader.cpp
LibcLoader libc_loader();
Dlopen next_dlopen();
// Whether the next dlopen is libc's own, and not that of another preloaded library.
bool is_last_before_libc();
// False in a second copy of the shim, which stands aside.
bool is_first_copy();
// Whether other objects' calls to dlopen come through a copy of the shim.
bool filters_dlopen();

// loader_lock.cpp
// For a forked child, in which the threads that were waiting for the system loader's lock do not exist.
void forget_waiting_work();

// core_file.cpp
// Loads the core on first use, which decides the mode. Null if the shim is off, or, after one line on
// standard error, if the installation is broken.
const CoreApi* core();
bool is_mode_decided();
// What is done about CUDA's libraries: CUDASHIM_LIBRARIES, or `off` if the whole shim is.
enum class LibraryMode : unsigned char { off, cure_failures, prefer_own };
// It loads nothing, so until the core is there it knows the environment and no config file.
LibraryMode library_mode();
StandardError& standard_error();

// dlopen_filter.cpp
// What to give to dlopen, so that it opens what it would open without the shim for one of the driver's names.
const char* path_without_shim(const char* name, const void* caller);

// take_back.cpp
void take_back_additions();

// binding.cpp
// If the core has no driver for a dlopen, the front steps aside, and leaves the request to the system loader.
void load_driver(const DriverRequest& request);
bool has_driver();
// The core that has loaded the driver; null if there is no driver, or if it was loaded without the core.
const CoreApi* core_of_driver();

// addresses.cpp
using FindFunction = void* (*)(void* driver, const char* symbol);
// Points the trampolines at what `find` gives. `in_core` is an address in the core's code, or null without
// one.
void fill_slots(FindFunction find, void* driver, const void* in_core);
bool has_given_out_trampolines();

// exports.cpp
// Which of the driver's functions the system loader finds in the front.
enum class Exports : unsigned char {
  // Until a driver is loaded.
  everything,
  // dlsym finds those that the driver has. A library can link the others too, and gets an error if it calls
  // one.
  drivers_and_stand_ins,
  drivers_only,
  // The front has stepped aside, and does not answer to the driver's SONAME either.
  nothing,
};
void offer(Exports exports);
bool has_stepped_aside();

// fork_gate.cpp
// A child that is forked while another thread is in the dynamic loader inherits a half-loaded library.
// So fork waits, for a bounded time, until no thread holds one of these.
class LoadInFlight {
 public:
  LoadInFlight();
  ~LoadInFlight();

 private:
  NoCancellation no_cancellation_;
  bool is_marked_ = false;
};
void install_fork_gate();

}  // namespace cudashim::front
