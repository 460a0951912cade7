// Finds the layers and the variables of a Docker or OCI image in its manifests. Each part is compared with
// its size and digest first, since a layer that is cut short can look like a whole one.
#include "tools/cudashim/deployed/container_image.h"

#include <nlohmann/json.hpp>

#include "loader/support/text.h"
#include "tools/cudashim/deployed/input_kind.h"
#include "tools/cudashim/support/container_root.h"
#include "tools/cudashim/support/json_values.h"
#include "tools/cudashim/support/output_file.h"

namespace cudashim::cli {
namespace {

using nlohmann::json;

constexpr const char* kSaveItAgain = "Save or download the image again";

// A manifest, a config or a layer.
struct Blob {
  // Below the layout.
  std::string name;
  // Both are empty if nothing gives them.
  std::string digest = {};
  std::optional<std::int64_t> size = {};
};

struct Manifest {
  json config;
  std::vector<Blob> layers;
};

json read_json(const Path& path) {
  constexpr std::size_t kLongest = std::size_t{16} << 20;
  return json::parse(read_file(path, kLongest).value_or(""), nullptr, false);
}

bool is_dockers(const json& manifests) {
  return manifests.is_array() && !manifests.empty() && manifests[0].contains("Layers");
}

bool is_skopeos(const json& manifest) {
  return manifest.contains("schemaVersion") &&
         (manifest.contains("layers") || manifest.contains("manifests") || manifest.contains("fsLayers"));
}

// An index may also list signatures and SBOMs. The specification says to pass over unknown media types.
bool has_type(const json& descriptor, std::initializer_list<std::string_view> pieces) {
  const std::string type = descriptor.value("mediaType", "");
  return type.empty() ||
         std::ranges::any_of(pieces, [&](std::string_view piece) { return contains(type, piece); });
}

bool is_image_manifest(const json& manifest) {
  const auto is_layer = [](const json& layer) { return has_type(layer, {".tar", "layer", "rootfs"}); };
  const json& layers = manifest.at("layers");
  return has_type(manifest.at("config"), {"image.config.v1", "container.image.v1"}) &&
         (layers.empty() || std::any_of(layers.begin(), layers.end(), is_layer));
}

class LayoutReader {
 public:
  // The links of a layout that came out of an archive must not lead to this machine's files.
  LayoutReader(const Path& layout, std::string_view processor, bool was_unpacked)
      : layout_(layout), wanted_(processor == "aarch64" ? "arm64" : "amd64"), was_unpacked_(was_unpacked) {}

  std::vector<ContainerImage> unpack(const Path& scratch) {
    try {
      read_manifests();
      std::vector<ContainerImage> images;
      ArchiveLimits limits = kContainerLimits;
      for (const Manifest& manifest : manifests_) {
        if (value_at(manifest.config, "/rootfs/diff_ids").size() > manifest.layers.size())
          throw BadArchive(fmt::format("its manifest lacks a layer that its config lists. {}", kSaveItAgain));
        images.push_back({scratch / std::to_string(images.size()), variables_in(manifest.config)});
        std::filesystem::create_directory(images.back().root);
        for (const Blob& layer : manifest.layers)
          apply_layer(checked(layer), images.back().root, limits,
                      layer.digest.empty() ? ArchiveRole::unchecked_layer : ArchiveRole::layer);
      }
      return images;
    } catch (const json::exception& error) {
      throw BadArchive(fmt::format("its manifest is not valid ({}). {}", error.what(), kSaveItAgain));
    }
  }

 private:
  static ContainerVariables variables_in(const json& config) {
    ContainerVariables variables;
    for (const std::string entry : value_at(config, "/config/Env")) {
      if (const std::size_t equals = entry.find('='); equals != std::string::npos)
        variables[entry.substr(0, equals)] = entry.substr(equals + 1);
    }
    return variables;
  }

  Path path_of(const Blob& blob) const {
    const Path name = ("/" / Path(blob.name)).lexically_normal();
    return was_unpacked_ ? ContainerRoot(layout_).resolve(name) : layout_ / name.relative_path();
  }

  Path checked(const Blob& blob) const {
    const Path path = path_of(blob);
    const auto file = file_id(path);
    if (!file)
      throw BadArchive(fmt::format("its manifest lists {}, which is missing. {}", blob.name, kSaveItAgain));
    if (blob.size.value_or(file->size) != file->size)
      throw BadArchive(fmt::format("its part {} is cut short or damaged: it has {} bytes instead of {}. {}",
                                   blob.name, file->size, *blob.size, kSaveItAgain));
    if (!blob.digest.empty() && !has_digest(path, blob.digest))
      throw BadArchive(fmt::format("its part {} is cut short or damaged: it does not match its digest. {}",
                                   blob.name, kSaveItAgain));
    return path;
  }

  // skopeo keeps all blobs at the top, and gives the manifests among them a suffix.
  Blob blob_for(const json& descriptor, std::string_view skopeos_suffix = {}) const {
    const std::string digest = descriptor.at("digest");
    const std::size_t colon = digest.find(':');
    const std::string hash = digest.substr(colon + 1);
    return {
        is_skopeos_ ? hash + std::string(skopeos_suffix) : "blobs/" + digest.substr(0, colon) + '/' + hash,
        digest,
        descriptor.contains("size") ? std::optional(descriptor.at("size").get<std::int64_t>())
                                    : std::nullopt};
  }

  // Docker's manifest has only file names. Most tools name a file after its digest.
  static Blob blob_named(const Path& name) {
    const std::string file = name.filename();
    const std::string hash = file.substr(0, file.find('.'));
    const bool is_long = name.parent_path().filename() == "sha512";
    return {name, is_hash(hash) ? (is_long ? "sha512:" : "sha256:") + hash : ""};
  }

  void add_dockers(const json& image) {
    Manifest manifest{read_json(checked(blob_named(image.at("Config").get<std::string>()))), {}};
    if (manifest.config.is_discarded())
      throw BadArchive(fmt::format("its config is not valid. {}", kSaveItAgain));
    const json& unpacked_digests = value_at(manifest.config, "/rootfs/diff_ids");
    for (const std::string name : image.at("Layers")) {
      Blob& layer = manifest.layers.emplace_back(blob_named(name));
      if (layer.digest.empty() && manifest.layers.size() <= unpacked_digests.size() &&
          !is_compressed(start_of_file(path_of(layer))))
        layer.digest = unpacked_digests.at(manifest.layers.size() - 1);
    }
    manifests_.push_back(std::move(manifest));
  }

  // An index may list further indexes.
  void add_listed(const json& index, int depth) {
    if (depth > 8) throw BadArchive("its index files are nested too deeply");
    if (!index.contains("manifests")) {
      if (is_image_manifest(index))
        manifests_.push_back(
            {read_json(checked(blob_for(index.at("config")))),
             mapped(index.at("layers"), [&](const json& layer) { return blob_for(layer); })});
      return;
    }
    const auto platform_of = [](const json& entry, const char* field) {
      return entry.contains("platform") ? entry.at("platform").value(field, "") : "";
    };
    std::vector<json> entries;
    for (const json& entry : index.at("manifests")) {
      // Docker stores a build's attestations as an image for the system "unknown".
      const bool is_for_linux = (platform_of(entry, "os").empty() || platform_of(entry, "os") == "linux") &&
                                platform_of(entry, "architecture") != "unknown";
      if (is_for_linux && has_type(entry, {"image.manifest.v1", "image.index.v1", "distribution.manifest"}))
        entries.push_back(entry);
    }
    keep_wanted_processor(entries, [&](const json& entry) { return platform_of(entry, "architecture"); });
    for (const json& entry : entries)
      add_listed(read_json(checked(blob_for(entry, ".manifest.json"))), depth + 1);
  }

  // If none is for the node's processor, all are read, so that the verdict can name what they are for.
  template <class Item>
  void keep_wanted_processor(std::vector<Item>& items, auto processor_of) const {
    if (std::ranges::count(items, wanted_, processor_of) == 0) return;
    std::erase_if(items, [&](const Item& item) {
      return !processor_of(item).empty() && processor_of(item) != wanted_;
    });
  }

  void read_manifests() {
    const json top = read_json(path_of({"manifest.json"}));
    is_skopeos_ = is_skopeos(top) && !is_present(layout_ / "index.json");
    if (is_dockers(top)) {
      for (const json& image : top) add_dockers(image);
    } else {
      add_listed(is_skopeos_ ? top : read_json(path_of({"index.json"})), 0);
    }
    keep_wanted_processor(manifests_,
                          [](const Manifest& one) { return one.config.value("architecture", ""); });
    if (manifests_.empty()) throw BadArchive("its index lists no container image for Linux");
  }

  const Path& layout_;
  std::string wanted_;
  bool was_unpacked_;
  bool is_skopeos_ = false;
  std::vector<Manifest> manifests_;
};

}  // namespace

bool is_container_layout(const Path& directory) {
  if (!is_present(directory / "manifest.json") && !is_present(directory / "index.json"))
    return is_present(directory / "oci-layout");
  const json top = read_json(directory / "manifest.json");
  return is_dockers(top) || is_skopeos(top) ||
         std::ranges::any_of(std::array{"oci-layout", "blobs/sha256", "blobs/sha512"},
                             [&](const char* name) { return is_present(directory / name); }) ||
         read_file(directory / "version").value_or("").starts_with("Directory Transport");
}

std::vector<ContainerImage> unpack_container_images(const Path& path, std::string_view processor,
                                                    const Path& scratch) {
  if (is_directory(path)) return LayoutReader(path, processor, false).unpack(scratch);
  if (is_squashfs_or_sif(start_of_file(path))) return {unpack_squashfs(path, scratch)};
  // Only unpacking the archive shows whether it holds a tree or a layout.
  const Path contents = scratch / "archive";
  ArchiveLimits limits = kContainerLimits;
  apply_layer(path, contents, limits, ArchiveRole::outermost);
  // `tar cf image.tar image/` puts the layout one level down.
  const std::vector<std::string> top = list_directory(contents);
  for (const Path& layout :
       {contents, top.size() == 1 ? ContainerRoot(contents).resolve(top.front()) : contents}) {
    if (is_container_layout(layout)) return LayoutReader(layout, processor, true).unpack(scratch);
  }
  return {image_in_tree(contents)};
}

}  // namespace cudashim::cli
