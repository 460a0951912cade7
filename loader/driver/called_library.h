// Calls into NVIDIA's libraries by name. It is for our own child processes, and never for an application's.
#pragma once

#include <dlfcn.h>

#include <stdexcept>
#include <string>
#include <vector>

#include "loader/node/node.h"

namespace cudashim {

// One of NVIDIA's libraries, whose functions all return an error number. Throws what dlerror says.
class CalledLibrary {
 public:
  explicit CalledLibrary(const char* path) : CalledLibrary(dlopen(path, RTLD_LAZY)) {}
  explicit CalledLibrary(void* handle) : handle_(handle) {
    const char* why = handle ? nullptr : dlerror();
    if (!handle) throw std::runtime_error(why ? why : "the library is not loaded");
  }

  void* find(const std::string& function) const { return dlsym(handle_, function.c_str()); }
  bool has(const std::string& function) const { return find(function) != nullptr; }

  // The arguments must have the types of the function's parameters.
  template <class... Arguments>
  int call(const std::string& function, Arguments... arguments) const {
    void* address = find(function);
    if (!address) throw std::runtime_error("it has no " + function);
    return reinterpret_cast<int (*)(Arguments...)>(address)(arguments...);
  }

 private:
  void* handle_;
};

// Those that a driver shows, after its cuInit.
std::vector<Gpu> list_gpus(const CalledLibrary& driver);

}  // namespace cudashim
