// Reads the files in a wheel, a conda package, a .deb, an .rpm or a tar archive, in one pass.
#pragma once

#include <cstdint>
#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "loader/support/files.h"

namespace cudashim::cli {

// It is cut short, damaged, of another kind, or past a limit.
struct BadArchive : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct ArchiveLimits {
  // Of all members together, unpacked.
  std::uint64_t gibibytes;
  std::size_t members;
  // By the archives before this one, where several count together.
  std::uint64_t used_bytes = 0;

  // Throws BadArchive if these are past them.
  void check(std::uint64_t bytes, std::size_t count) const;
};

struct ArchiveMember {
  enum class Type : std::uint8_t { file, directory, symbolic_link, hard_link, other };

  // As the archive has it, so it may lead anywhere.
  std::string name;
  Type type = Type::other;
  // Of a link, relative to the archive's root or absolute.
  Path target;
  // Gives the next piece of a file, which lasts until the next call, and at the end nothing.
  std::function<std::string_view()> read;

  bool is_link() const { return type == Type::symbolic_link || type == Type::hard_link; }
};

// A .conda and a .deb hold tar archives, and it is their members that are visited. Gives the bytes that
// have been used then. Throws BadArchive.
// Only its end mark shows that a tar archive was not cut between two members, but some tools write layers
// without one.
std::uint64_t for_each_member(const Path& archive, ArchiveLimits limits,
                              const std::function<void(const ArchiveMember&)>& visit,
                              bool needs_end_mark = false);

}  // namespace cudashim::cli
