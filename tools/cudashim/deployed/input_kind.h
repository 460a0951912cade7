// What kind of input a path is to `check` and `matrix`. Whatever walks directories or archives asks here.
#pragma once

#include <cstdint>

#include "loader/environment/project_file.h"

namespace cudashim::cli {

enum class InputKind : std::uint8_t {
  directory,
  // A container image that is unpacked already.
  root_tree,
  container_image,
  // A tar archive that was found in a directory. It may be a container image, or a package's data.
  archive,
  // It lists the packages of a project.
  project_file,
  // A wheel or a conda package.
  package,
  // Only its contents can tell.
  file,
};

// A path that the user has named is judged by its first bytes too. Others are judged by their names, since an
// environment has a hundred thousand files. Archives in an operating system's tree are only data.
enum class Origin : std::uint8_t { named, found, found_in_system };

InputKind kind_of_input(const Path& path, bool is_directory, Origin origin);
// By its name. Nothing if it is not the file of a project.
std::optional<ProjectFormat> project_format_of(const Path& file);

// Whether a member of a container image must be unpacked, given its first bytes.
bool is_read_by_check(const Path& name, std::string_view start);
// Whether a member of an archive may be a manifest or a layer of a container image.
bool may_be_part_of_layout(const Path& name);
// Whether it is a SHA-256 or SHA-512 hash in hexadecimal.
bool is_hash(std::string_view name);
bool is_compressed(std::string_view start);

// LTO code outside a fatbin starts with this. NVSHMEM has such a file with a fatbin's name.
inline constexpr std::string_view kLtoMagic = "\xed\x43\x4e\x7f";

// Whether a file's first few kilobytes are those of a program, a library or GPU code.
bool may_hold_code(std::string_view start);
// Whether it has the name of a library or of GPU code.
bool is_named_like_code(const Path& name);
// Whether it has such a name, but starts with something else. It may then be damaged.
bool contradicts_its_name(const Path& name, std::string_view start);

}  // namespace cudashim::cli
