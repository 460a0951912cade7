// Unpacks a container image as far as `check` needs it: Apptainer's, a squashfs, what `docker save` writes,
// an OCI archive or layout, or a plain tar archive of a tree.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "tools/cudashim/support/archive.h"
#include "tools/cudashim/support/temporary.h"

namespace cudashim::cli {

// Of all that an image unpacks to. The largest of NVIDIA's take about 30 GiB.
inline constexpr ArchiveLimits kImageLimits{128, 5'000'000};

using ImageVariables = std::map<std::string, std::string>;

struct UnpackedImage {
  Path root;
  // What it sets for its programs.
  ImageVariables variables;
  // What is part of it, and could not be read.
  std::vector<std::string> left_out = {};
};

// By a file's first bytes, or a directory's entries.
bool is_image(const Path& path);
// By its name. A mere archive may be anything, but this is meant to be an image.
bool is_named_like_image(const Path& path);
bool is_named_like_archive(const Path& path);

// One for each image in it. Throws BadArchive.
std::vector<UnpackedImage> unpack_image(const Path& image, const Path& scratch);

// squashfs.cpp
bool is_squashfs_image(std::string_view start);
UnpackedImage unpack_squashfs(const Path& image, const Path& scratch);
// Those that Apptainer keeps in an image's tree.
ImageVariables variables_in_tree(const Path& root);

// layers.cpp
// Unpacks a tar archive over a tree, and carries out its whiteouts. Only what `check` reads is written, and
// never a symbolic link, so nothing can lead out of the tree. Takes what it unpacks off the limits.
void apply_layer(const Path& archive, const Path& root, ArchiveLimits& limits, bool keeps_layers = false);

}  // namespace cudashim::cli
