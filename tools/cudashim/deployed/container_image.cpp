// Finds the layers and the variables of a Docker or OCI image in its manifests.
#include "tools/cudashim/deployed/container_image.h"

#include <nlohmann/json.hpp>

#include "loader/support/text.h"
#include "tables/directories.h"
#include "tools/cudashim/support/output_file.h"

namespace cudashim::cli {
namespace {

using nlohmann::json;

struct Manifest {
  Path config;
  std::vector<Path> layers;
};

json read_json(const Path& path) {
  constexpr std::size_t kLongest = std::size_t{16} << 20;
  return json::parse(read_file(path, kLongest).value_or(""), nullptr, false);
}

bool is_dockers(const json& manifests) {
  return manifests.is_array() && !manifests.empty() && manifests[0].contains("Layers");
}

Path part_of(const Path& layout, const std::string& name) {
  const Path path = layout / ("/" / Path(name)).lexically_normal().relative_path();
  if (!is_present(path))
    throw BadArchive("its manifest lists " + name + ", which is missing. Save or download the image again");
  return path;
}

Path blob_of(const Path& layout, const json& descriptor) {
  std::string digest = descriptor.at("digest");
  std::ranges::replace(digest, ':', '/');
  return part_of(layout, "blobs/" + digest);
}

// An index may list further indexes. If it has a build for this machine's processor, only that one is read.
void add_manifests(const Path& layout, const json& index, int depth, std::vector<Manifest>& manifests) {
  if (depth > 4) throw BadArchive("its index files refer to each other in a loop");
  if (!index.contains("manifests")) {
    manifests.push_back(
        {blob_of(layout, index.at("config")),
         mapped(index.at("layers"), [&](const json& layer) { return blob_of(layout, layer); })});
    return;
  }
  const auto processor_of = [](const json& entry) {
    return entry.value(json::json_pointer("/platform/architecture"), "");
  };
  const std::string own = std::string_view(CUDASHIM_MACHINE) == "aarch64" ? "arm64" : "amd64";
  const json& entries = index.at("manifests");
  const bool has_own = std::any_of(entries.begin(), entries.end(),
                                   [&](const json& entry) { return processor_of(entry) == own; });
  for (const json& entry : entries) {
    // Docker stores a build's attestations as an image for the processor "unknown".
    const std::string processor = processor_of(entry);
    if (processor.empty() || (has_own ? processor == own : processor != "unknown"))
      add_manifests(layout, read_json(blob_of(layout, entry)), depth + 1, manifests);
  }
}

std::vector<Manifest> manifests_of(const Path& layout) {
  std::vector<Manifest> manifests;
  if (const json dockers = read_json(layout / "manifest.json"); is_dockers(dockers)) {
    for (const json& image : dockers) {
      manifests.push_back(
          {part_of(layout, image.at("Config")),
           mapped(image.at("Layers"), [&](const json& name) { return part_of(layout, name); })});
    }
  } else {
    add_manifests(layout, read_json(layout / "index.json"), 0, manifests);
  }
  if (manifests.empty()) throw BadArchive("its index lists no container image");
  return manifests;
}

ContainerVariables variables_in_config(const Path& config) {
  ContainerVariables variables;
  for (const std::string entry : read_json(config).value(json::json_pointer("/config/Env"), json::array())) {
    if (const std::size_t equals = entry.find('='); equals != std::string::npos)
      variables[entry.substr(0, equals)] = entry.substr(equals + 1);
  }
  return variables;
}

std::vector<ContainerImage> unpack_layout(const Path& layout, const Path& scratch) {
  try {
    std::vector<ContainerImage> images;
    ArchiveLimits limits = kContainerLimits;
    for (const Manifest& manifest : manifests_of(layout)) {
      images.push_back({scratch / std::to_string(images.size()), variables_in_config(manifest.config)});
      std::filesystem::create_directory(images.back().root);
      for (const Path& layer : manifest.layers) apply_layer(layer, images.back().root, limits);
    }
    return images;
  } catch (const json::exception& error) {
    throw BadArchive(
        fmt::format("its manifest is not valid ({}). Save or download the image again", error.what()));
  }
}

}  // namespace

bool is_container_layout(const Path& directory) {
  const bool has_blobs = is_present(directory / "blobs/sha256");
  if (!is_present(directory / "manifest.json")) return has_blobs && is_present(directory / "index.json");
  return has_blobs || is_dockers(read_json(directory / "manifest.json"));
}

std::vector<ContainerImage> unpack_container_images(const Path& path, const Path& scratch) {
  if (is_directory(path)) return unpack_layout(path, scratch);
  if (is_squashfs_or_sif(start_of_file(path))) return {unpack_squashfs(path, scratch)};
  // Only unpacking the archive shows whether it holds a tree or a layout.
  const Path contents = scratch / "archive";
  ArchiveLimits limits = kContainerLimits;
  apply_layer(path, contents, limits, true);
  if (is_container_layout(contents)) return unpack_layout(contents, scratch);
  // `tar cf image.tar image/` puts the layout one level down.
  if (const auto top = list_directory(contents);
      top.size() == 1 && is_container_layout(contents / top.front()))
    return unpack_layout(contents / top.front(), scratch);
  return {{contents, variables_in_tree(contents)}};
}

}  // namespace cudashim::cli
