// Reads the files in a wheel, a conda package, a .deb, an .rpm or a tar archive, in one pass.
#pragma once

#include <cstdint>
#include <functional>
#include <stdexcept>
#include <string>

#include "loader/support/files.h"

namespace cudashim::cli {

// The archive is cut short, damaged, of an unknown kind, or too large.
struct BadArchive : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Each call gives the next piece of some data, which is valid until the next call. It is empty at the end.
using Stream = std::function<std::string_view()>;
inline constexpr std::size_t kPieceSize = std::size_t{256} << 10;

// How much may still be unpacked. Several archives can share one, as the layers of a container image do.
struct ArchiveLimits {
  std::uint64_t gibibytes;
  std::size_t members;
  std::uint64_t used_bytes = 0;

  // Counts the bytes as used. Throws BadArchive if they, or one archive's members, exceed the limits.
  void take(std::uint64_t bytes, std::size_t member_count = 0);
};

struct ArchiveMember {
  enum class Type : std::uint8_t { file, directory, symbolic_link, hard_link, other };

  // As written in the archive, so it may point outside it.
  std::string name;
  Type type = Type::other;
  // The text of a symbolic link, or the member that a hard link is another name for.
  Path target;
  Stream read;

  // Writes `start`, which the caller has read already, and then the rest. Throws std::system_error.
  void save_as(const Path& path, std::string_view start) const;
};

// A .conda and a .deb contain tar archives, and it is the members of those that are visited.
//
// Only the end mark shows that a tar archive was not cut between two members. It is optional here because
// some tools write layers without one. Throws BadArchive.
void for_each_member(const Path& archive, ArchiveLimits& limits,
                     const std::function<void(const ArchiveMember&)>& visit, bool needs_end_mark = false);

[[noreturn]] void fail_as_damaged(const char* detail);

// gunzip.cpp
// Unpacks gzip data, and passes anything else on unchanged.
Stream gunzipped(Stream source);

}  // namespace cudashim::cli
