// The front is preloaded into every process of a job, so it needs libc and nothing else, and does
// nothing until CUDA is used. It holds no lock: the dynamic loader has its own, and a library
// constructor on another thread may hold that one while it calls us.
#pragma once

#include <cstdlib>
#include <cstring>
#include <memory>

#include "shim/core_api.h"
#include "shim/no_cancellation.h"

namespace cudashim::front {

using Dlopen = void* (*)(const char*, int);

// Not basename: musl's writes to its argument.
inline const char* file_name(const char* path) {
  const char* slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}

// Heap memory for the length of a scope, or null.
using Buffer = std::unique_ptr<char, void (*)(void*)>;
inline Buffer allocate(size_t size) { return {static_cast<char*>(malloc(size)), free}; }

// system_loader.cpp
LibcLoader libc_loader();
Dlopen next_dlopen();
// False in a second copy of the shim, which stands aside.
bool is_first_copy();
// Whether other objects' calls to dlopen come through a copy of the shim.
bool filters_dlopen();
// The directory that this library really is in, links resolved. Takes PATH_MAX bytes.
bool own_directory(char* directory);

// binding.cpp
// Null, after one line on stderr, if the installation is broken.
const CoreApi* core();
void load_driver(const char* requested, const void* caller);

// hide_symbols.cpp
void hide_unbound_lookups();

// fork_gate.cpp
// A child that is forked while another thread is in the dynamic loader inherits a half-loaded library.
// So fork waits, for a bounded time, until no thread holds one of these.
class LoadInFlight {
 public:
  LoadInFlight();
  LoadInFlight(const LoadInFlight&) = delete;
  LoadInFlight& operator=(const LoadInFlight&) = delete;
  ~LoadInFlight();

 private:
  NoCancellation no_cancellation_;
  bool is_marked_ = false;
};
void install_fork_gate();

}  // namespace cudashim::front

// NOLINTBEGIN(bugprone-dynamic-static-initializers)
#pragma GCC visibility push(hidden)
extern "C" const char cudashim_trampolines[], cudashim_trampolines_end[];
#pragma GCC visibility pop
// NOLINTEND(bugprone-dynamic-static-initializers)

inline bool is_trampoline(const void* address) {
  return address >= cudashim_trampolines && address < cudashim_trampolines_end;
}
