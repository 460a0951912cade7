// Tells the kinds of image apart, and finds the layers and variables of Docker's and OCI's.
#include "tools/cudashim/deployed/images.h"

#include <unistd.h>

#include <nlohmann/json.hpp>

#include "loader/support/text.h"

namespace cudashim::cli {
namespace {

using nlohmann::json;

struct Manifest {
  Path config;
  std::vector<Path> layers;
};

std::string start_of_file(const Path& path) {
  std::string start(512, '\0');
  const ssize_t size = read(open_regular(path.c_str()).get(), start.data(), start.size());
  return start.substr(0, static_cast<std::size_t>(std::max<ssize_t>(size, 0)));
}

bool has_ending(const Path& path, std::initializer_list<std::string_view> endings) {
  const std::string name = lowercase(path.filename().native());
  return std::ranges::any_of(endings, [&](std::string_view ending) { return name.ends_with(ending); });
}

json read_json(const Path& path) {
  constexpr std::size_t kLongest = std::size_t{16} << 20;
  return json::parse(read_file(path, kLongest).value_or(""), nullptr, false);
}

bool is_dockers(const json& manifests) {
  return manifests.is_array() && !manifests.empty() && manifests[0].contains("Layers");
}

bool is_layout(const Path& directory) {
  const bool has_blobs = is_present(directory / "blobs/sha256");
  if (!is_present(directory / "manifest.json")) return has_blobs && is_present(directory / "index.json");
  return has_blobs || is_dockers(read_json(directory / "manifest.json"));
}

Path part_of(const Path& layout, const std::string& name) {
  const Path path = layout / ("/" / Path(name)).lexically_normal().relative_path();
  if (!is_present(path)) throw BadArchive("its part " + name + " is missing");
  return path;
}

Path blob_of(const Path& layout, const json& descriptor) {
  std::string digest = descriptor.at("digest");
  std::ranges::replace(digest, ':', '/');
  return part_of(layout, "blobs/" + digest);
}

// An index may name further indexes. Of one image's builds for several processors, this machine's stands for
// all.
void add_manifests(const Path& layout, const json& index, int depth, std::vector<Manifest>& manifests) {
  if (depth > 4) throw BadArchive("its indexes lead in a circle");
  if (!index.contains("manifests")) {
    manifests.push_back(
        {blob_of(layout, index.at("config")),
         mapped(index.at("layers"), [&](const json& layer) { return blob_of(layout, layer); })});
    return;
  }
  const auto processor_of = [](const json& entry) {
    return entry.value(json::json_pointer("/platform/architecture"), "");
  };
#if defined(__aarch64__)
  const std::string own = "arm64";
#else
  const std::string own = "amd64";
#endif
  const json& entries = index.at("manifests");
  const bool has_own = std::any_of(entries.begin(), entries.end(),
                                   [&](const json& entry) { return processor_of(entry) == own; });
  for (const json& entry : entries) {
    // A build's attestations are for the processor "unknown".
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
  if (manifests.empty()) throw BadArchive("it holds no image");
  return manifests;
}

ImageVariables variables_in_config(const Path& config) {
  ImageVariables variables;
  for (const std::string entry : read_json(config).value(json::json_pointer("/config/Env"), json::array())) {
    if (const std::size_t equals = entry.find('='); equals != std::string::npos)
      variables[entry.substr(0, equals)] = entry.substr(equals + 1);
  }
  return variables;
}

std::vector<UnpackedImage> unpack_layout(const Path& layout, const Path& scratch) {
  try {
    std::vector<UnpackedImage> images;
    ArchiveLimits limits = kImageLimits;
    for (const Manifest& manifest : manifests_of(layout)) {
      images.push_back({scratch / std::to_string(images.size()), variables_in_config(manifest.config)});
      std::filesystem::create_directory(images.back().root);
      for (const Path& layer : manifest.layers) apply_layer(layer, images.back().root, limits);
    }
    return images;
  } catch (const json::exception& error) {
    throw BadArchive(fmt::format("its manifest is malformed ({})", error.what()));
  }
}

}  // namespace

bool is_image(const Path& path) {
  std::error_code ignored;
  if (is_directory(path, ignored)) return is_layout(path);
  const std::string start = start_of_file(path);
  constexpr std::size_t kTarMagicAt = 257;
  const auto starts_it = [&](std::string_view magic) { return start.starts_with(magic); };
  return is_squashfs_image(start) || start.find("ustar", kTarMagicAt) == kTarMagicAt ||
         std::ranges::any_of(std::array{"\x1f\x8b",
                                        "\xfd"
                                        "7zXZ",
                                        "\x28\xb5\x2f\xfd", "BZh"},
                             starts_it);
}

bool is_named_like_image(const Path& path) {
  return has_ending(path, {".sif", ".simg", ".sqsh", ".sqfs", ".squashfs", ".oci"});
}

bool is_named_like_archive(const Path& path) {
  return has_ending(path, {".tar", ".tar.gz", ".tgz", ".tar.xz", ".tar.zst"});
}

std::vector<UnpackedImage> unpack_image(const Path& image, const Path& scratch) {
  if (is_directory(image)) return unpack_layout(image, scratch);
  if (is_squashfs_image(start_of_file(image))) return {unpack_squashfs(image, scratch)};
  // Whether it is a tree or a layout shows only once it has been read.
  const Path contents = scratch / "archive";
  ArchiveLimits limits = kImageLimits;
  apply_layer(image, contents, limits, true);
  if (is_layout(contents)) return unpack_layout(contents, scratch);
  // As `tar` packs a layout's directory.
  if (const auto top = list_directory(contents); top.size() == 1 && is_layout(contents / top.front()))
    return unpack_layout(contents / top.front(), scratch);
  return {{contents, variables_in_tree(contents)}};
}

}  // namespace cudashim::cli
