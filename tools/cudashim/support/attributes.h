// What a file has besides its contents. A command that replaces a file gives all of this to the new file, or
// refuses before it has changed anything.
#pragma once

#include <sys/stat.h>

#include <map>
#include <optional>
#include <string>

#include "loader/support/files.h"

namespace cudashim::cli {

struct Attributes {
  mode_t mode = 0644;
  // The user and the group. A new file has none here, and keeps what the system gives it.
  std::optional<std::pair<uid_t, gid_t>> owner = {};
  // Extended attributes by name. Capabilities and access control lists are among them.
  std::map<std::string, std::string> extended = {};

  // Of the regular file at `path`, if there is one; a link is not followed. Throws std::system_error.
  static std::optional<Attributes> at(const Path& path);
  static Attributes of(const Fd& file, const Path& name);
  // Those of the file that is about to be overwritten, or else only `mode`. Throws if that file has
  // privileges, which other contents must not inherit.
  static Attributes for_writing(const Path& path, mode_t mode = 0644);

  // Without setuid, setgid and capabilities.
  Attributes without_privileges() const;
  // Changes only what differs. Throws std::system_error, with `name` in its message.
  void give_to(const Fd& file, const Path& name) const;

  bool operator==(const Attributes&) const = default;
};

}  // namespace cudashim::cli
