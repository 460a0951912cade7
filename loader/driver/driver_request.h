// What makes a process need the driver. The front uses this too, so it needs libc alone.
#pragma once

#include <cstring>

namespace cudashim {

inline constexpr const char* kDriverSoname = "libcuda.so.1";

// Whether dlopen is asked for the driver, by a bare name or by a path.
inline bool is_driver_name(const char* name) {
  const char* slash = strrchr(name, '/');
  const char* file = slash ? slash + 1 : name;
  return strcmp(file, "libcuda.so") == 0 || strcmp(file, kDriverSoname) == 0;
}

struct DriverRequest {
  // What was given to dlopen: the driver, or a library that links it. Null if no dlopen is under way, as when
  // a program that links the driver starts. Such a request has no way to fail.
  const char* name = nullptr;
  int flags = 0;
  // An address in the object whose run paths count.
  const void* caller = nullptr;

  bool is_for_the_driver_itself() const { return name && is_driver_name(name); }
  bool is_for_a_library() const { return name && !is_driver_name(name); }
};

}  // namespace cudashim
