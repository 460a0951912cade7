// What the programs that use tests/sim/borrowing_driver.cpp share.
#pragma once

#include <dlfcn.h>

#include <fstream>
#include <sstream>
#include <string>

// Null until the program has opened the driver.
inline void* driver;

// -1 if there is no such function.
template <class... Arguments>
int call(const char* name, Arguments... arguments) {
  void* function = driver ? dlsym(driver, name) : nullptr;
  return function ? reinterpret_cast<int (*)(Arguments...)>(function)(arguments...) : -1;
}

inline std::string contents_of(const char* path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path).rdbuf();
  return bytes.str();
}

// As nvcc makes one.
struct Wrapper {
  int magic = 0x466243b1;
  int version = 1;
  const void* fatbin;
  const void* unused = nullptr;
};
