// Finds CUDA runtimes (libcudart, through which most programs reach the driver) and tells their major
// versions. A runtime refuses a driver of an older major version, with error 35. It may be a file of its own,
// or be linked into the program, where only its strings give it away.
#pragma once

#include "loader/driver/driver_request.h"
#include "loader/libraries/installed.h"

namespace cudashim {

struct Runtime {
  Path path;
  // From the file's name: 12.9.79 for libcudart.so.12.9.79, but only 12 in a wheel.
  std::string version;
  int major = 0;
};

// Every undamaged libcudart that the system loader or a cure would find, in that order.
std::vector<Runtime> find_runtimes(InstalledLibraries& installed);

// Every runtime has this among its strings.
inline constexpr std::string_view kRuntimeMark = "cudaErrorInsufficientDriver";

// The major version of the runtime whose strings are among these bytes, or 0 if there is none. A static
// runtime has no file name, and tells the driver nothing before it gives up on it.
int runtime_major_in(std::string_view bytes);
// The same for the strings around an offset in a file, and around a string in this process.
int runtime_major_at(const Path& file, std::uint64_t offset);
int runtime_major_around(const char* text);

// needed_runtime.cpp
// The newest major version among the libraries of the program's own environment, or 0. A toolkit does not
// count.
int runtime_major_of_environment(InstalledLibraries& installed);
// The newest that this process needs for a request, or 0 if nothing tells.
int runtime_major_needed(const Settings& settings, const DriverRequest& request);

}  // namespace cudashim
