// The files of an installed tree, which may have been moved anywhere.
#pragma once

#include <optional>
#include <string>

#include "loader/support/files.h"

namespace cudashim {

struct Installation {
  Path prefix;
  // The library or command that is running. The others are trusted only as far as it is.
  Path running;

  // From the path of a running file directly in lib/cudashim.
  static Installation around(const Path& private_file) {
    return {private_file.parent_path().parent_path().parent_path(), private_file};
  }
  Path preload() const { return prefix / "lib/libcudashim.so"; }
  Path library_directory() const { return prefix / "lib/cudashim"; }
  Path core() const { return library_directory() / "libcudashim-core.so"; }
  // The shim, under the name by which it loads no driver until its first call.
  // The front, under a name that makes it load no driver until one is called. Enabled environments store the
  // name.
  Path deferring_front() const { return library_directory() / "asleep.so"; }
  Path helper() const { return library_directory() / "cudashim-helper"; }
  // For linking only. A program linked against the shim itself would need its symbol versions for ever.
  Path stubs_directory() const { return library_directory() / "stubs"; }
  // The same stub, for LIBRARY_PATH. EasyBuild puts that variable into a program's run path, all but the
  // directories that end in lib/stubs. And this one has no libcuda.so.1, so it could do no harm there.
  Path link_directory() const { return library_directory() / "lib/stubs"; }
  Path site_config() const { return prefix / "etc/cudashim.toml"; }

  // What a user types to run this installation's command.
  std::string command() const;

  // Nothing if this part, and each directory between it and the prefix, is there and is this installation's.
  std::optional<std::string> why_untrusted(const Path& part) const;
  // The same for a program or library, which must also be undamaged.
  std::optional<std::string> why_unusable(const Path& program) const;
  // Nothing if no stranger could have written the config file or directory that is open at `path`.
  std::optional<std::string> why_not_users_own(const Path& path, const Fd& file) const;
};

}  // namespace cudashim
