// Unpacks the parts of a container image that `check` needs. It reads Apptainer's SIF, a squashfs, the output
// of `docker save`, an OCI archive or layout, and a plain tar archive of a tree.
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
  // Why a part of it could not be read; empty if all was.
  std::string unread_part = {};
};

// Whether a directory has Docker's or OCI's manifests and layers.
bool is_container_layout(const Path& directory);

// An archive may hold several container images. Throws BadArchive.
std::vector<ContainerImage> unpack_container_images(const Path& path, const Path& scratch);

// squashfs.cpp
bool is_squashfs_or_sif(std::string_view start);
ContainerImage unpack_squashfs(const Path& path, const Path& scratch);
// The variables that Apptainer keeps in the tree.
ContainerVariables variables_in_tree(const Path& root);

// layers.cpp
// Unpacks a tar archive over a tree, and removes what its whiteouts name. It writes only what `check` reads,
// and no symbolic links, so nothing can lead out of the tree. The outermost archive may itself contain
// layers.
void apply_layer(const Path& archive, const Path& root, ArchiveLimits& limits, bool is_outermost = false);

}  // namespace cudashim::cli
