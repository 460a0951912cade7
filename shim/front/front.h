// The front is preloaded into every process of a job, so it needs libc and nothing else, and does
// nothing until CUDA is used. It holds no lock: the dynamic loader has its own, and a library
// constructor on another thread may hold that one while it calls us.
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

// core_file.cpp
// By CUDASHIM_DISABLE, which is the way out of any fault of ours: as little as possible runs then.
bool is_switched_off();
// Null if the shim is switched off, or, after one line on stderr, if the installation is broken.
const CoreApi* core();
// Null until the core is loaded.
const LibraryApi* library_api();
// What is done about CUDA's libraries: CUDASHIM_LIBRARIES, or `off` if the whole shim is.
enum class LibraryMode : unsigned char { off, cure_failures, prefer_own };
// It loads nothing, so until the core is there it knows the environment and no config file.
LibraryMode library_mode();

// dlopen_filter.cpp
// What the system loader would open for one of the driver's names. If nothing, a path that does not exist.
const char* path_without_shim(const char* name, const void* caller);

// take_back.cpp
void take_back_additions();

// binding.cpp
void load_driver(const char* requested, const void* caller);
bool has_driver();

// addresses.cpp
using FindFunction = void* (*)(void* driver, const char* symbol);
// Points the trampolines at what `find` gives. `in_core` is an address in the core's code, or null without
// one.
void fill_slots(FindFunction find, void* driver, const void* in_core);
bool has_given_out_trampolines();

// hide_symbols.cpp
void hide_unbound_lookups();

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
