// What the system loader has in this process already.
#pragma once

#include <optional>
#include <string_view>

#include "loader/support/files.h"

namespace cudashim {

// The file that is loaded at an address, or nothing.
std::optional<Path> file_at(const void* address);

// A library with the driver's SONAME that came in past the shim, as under its versioned name.
std::optional<Path> driver_in_process();

// Up to `reach` bytes to either side of an address, within its loaded segment; empty if it is in none.
std::string_view loaded_bytes_around(const char* address, std::size_t reach);

}  // namespace cudashim
