// What the system loader has in this process already.
#pragma once

#include <optional>

#include "loader/support/files.h"

namespace cudashim {

// The file that is loaded at an address, or nothing.
std::optional<Path> file_at(const void* address);

// A library with the driver's SONAME that came in past the shim, as under its versioned name.
std::optional<Path> driver_in_process();

struct FilePosition {
  Path file;
  std::size_t offset;
};

// Where the byte at an address was loaded from, or nothing.
std::optional<FilePosition> origin_of(const void* address);

}  // namespace cudashim
