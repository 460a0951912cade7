// Unpacks the parts of a container image that `check` needs. It reads Apptainer's SIF, a squashfs, the output
// of `docker save`, an OCI archive or layout, skopeo's directory, and a plain tar archive of a tree.
//
// tests/images compares the result with what umoci unpacks, and with the variables that Apptainer sets.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "tools/cudashim/support/archive.h"

namespace cudashim::cli {

// For everything that one container image unpacks to. NVIDIA's largest take about 30 GiB.
inline constexpr ArchiveLimits kContainerLimits{128, 5'000'000};

using ContainerVariables = std::map<std::string, std::string>;

struct ContainerImage {
  Path root;
  // The environment variables that it sets for its programs.
  ContainerVariables variables;
  // Its programs see nothing of the user's home, as under Docker. Apptainer binds the home into a container.
  bool is_isolated = true;
  // Why a part of it could not be read; empty if all was.
  std::string unread_part = {};
};

// Whether a directory has the manifests and layers of an image.
bool is_container_layout(const Path& directory);

// An archive may hold several container images. Where it has builds for several processors, the one for
// `processor` ("x86_64" or "aarch64") is read. Throws std::runtime_error.
std::vector<ContainerImage> unpack_container_images(const Path& path, std::string_view processor,
                                                    const Path& scratch);

// squashfs.cpp
bool is_squashfs_or_sif(std::string_view start);
ContainerImage unpack_squashfs(const Path& path, const Path& scratch);

// tree_variables.cpp
// An image that has no manifest, with the variables that Apptainer or Enroot keeps among its files.
ContainerImage image_in_tree(const Path& root);

// layers.cpp
enum class ArchiveRole : std::uint8_t {
  layer,
  // No digest vouches for it, so only its end mark shows that it is whole.
  unchecked_layer,
  // It may be a tree, or may itself contain manifests and layers.
  outermost,
  // A wheel or a conda package.
  package,
};

// Unpacks an archive over a tree, and removes what its whiteouts name. It writes only the files that `check`
// reads. Links are followed as they would be inside the container, so nothing can lead out of the tree.
void apply_layer(const Path& archive, const Path& root, ArchiveLimits& limits, ArchiveRole role);

// digests.cpp
// Whether a file has a digest such as "sha256:1a2b...". Throws BadArchive for an unknown algorithm.
bool has_digest(const Path& file, std::string_view digest);

}  // namespace cudashim::cli
