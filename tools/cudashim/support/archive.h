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
};

struct ArchiveMember {
  enum class Type : std::uint8_t { file, link, other };

  // As the archive has it, so it may lead anywhere.
  std::string name;
  Type type = Type::other;
  // Of a link, relative to the archive's root or absolute.
  Path target;
  // Gives the next piece of a file, which lasts until the next call, and at the end nothing.
  std::function<std::string_view()> read;
};

// A .conda and a .deb hold tar archives, and it is their members that are visited. Throws BadArchive.
void for_each_member(const Path& archive, ArchiveLimits limits,
                     const std::function<void(const ArchiveMember&)>& visit);

}  // namespace cudashim::cli
