// The process that cudashim runs in, and where cudashim is installed.
#pragma once

#include <optional>
#include <string>

#include "loader/support/files.h"

namespace cudashim {

// Trimmed. Empty counts as unset, and so does everything in a setuid process.
std::optional<std::string> environment(const char* name);
bool is_setuid();
std::string host_name();

// $XDG_..._HOME, or the given default below $HOME.
std::optional<Path> xdg_directory(const char* variable, const char* below_home);

// The files of an installed tree, which may have been moved anywhere.
struct Installation {
  Path prefix;

  // From the path of any file directly in lib/cudashim.
  static Installation around(const Path& private_file) {
    return {private_file.parent_path().parent_path().parent_path()};
  }
  Path preload() const { return prefix / "lib/libcudashim.so"; }
  Path library_directory() const { return prefix / "lib/cudashim"; }
  Path core() const { return library_directory() / "libcudashim-core.so"; }
  Path helper() const { return library_directory() / "cudashim-helper"; }
  // For linking only. A program linked against the shim itself would need its symbol versions for ever.
  Path stubs_directory() const { return library_directory() / "stubs"; }
  Path site_config() const { return prefix / "etc/cudashim.toml"; }
};

}  // namespace cudashim
