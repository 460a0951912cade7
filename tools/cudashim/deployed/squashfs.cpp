// Unpacks the container images of Enroot and Apptainer. Enroot's is a squashfs, and a SIF file contains one.
#include <cstdlib>

#include "loader/support/bytes.h"
#include "loader/support/child.h"
#include "loader/support/host.h"
#include "loader/support/text.h"
#include "tools/cudashim/deployed/container_image.h"
#include "tools/cudashim/support/temporary.h"

namespace cudashim::cli {
namespace {

constexpr std::string_view kSquashfsMagic = "hsqs";

// From the SIF format's specification.
namespace sif {
constexpr std::size_t kMagicAt = 32;
constexpr std::size_t kCountAt = 88;
constexpr std::size_t kDescriptorsAt = 96;
constexpr std::size_t kHeaderSize = 128;
constexpr std::size_t kDescriptorSize = 585;
// In a descriptor.
constexpr std::size_t kIsUsedAt = 4;
constexpr std::size_t kOffsetAt = 17;
constexpr std::size_t kRoleAt = 205;
constexpr std::int32_t kPartition = 0x4004;
constexpr std::int32_t kSystemRole = 2;
constexpr std::int32_t kOverlayRole = 4;
}  // namespace sif

// Where the squashfs starts.
std::uint64_t find_file_system(std::string_view bytes, ContainerImage& image) {
  if (bytes.starts_with(kSquashfsMagic)) return 0;
  if (bytes.size() < sif::kHeaderSize) throw BadArchive("it is cut short");
  std::string_view descriptors =
      bytes.substr(std::min<std::uint64_t>(load<std::uint64_t>(bytes, sif::kDescriptorsAt), bytes.size()));
  std::optional<std::uint64_t> found;
  for (auto count = load<std::uint64_t>(bytes, sif::kCountAt);
       count > 0 && descriptors.size() >= sif::kDescriptorSize; --count) {
    const bool is_partition =
        load<std::int32_t>(descriptors, 0) == sif::kPartition && descriptors[sif::kIsUsedAt] != 0;
    const std::int32_t role = is_partition ? load<std::int32_t>(descriptors, sif::kRoleAt) : 0;
    if (role == sif::kSystemRole) found = load<std::uint64_t>(descriptors, sif::kOffsetAt);
    if (role == sif::kOverlayRole)
      image.unread_part = "it has an overlay partition, which cudashim cannot read";
    descriptors.remove_prefix(sif::kDescriptorSize);
  }
  if (!found || *found > bytes.size() || !bytes.substr(*found).starts_with(kSquashfsMagic))
    throw BadArchive(
        "its file system was not found; the file is cut short, encrypted, or in the OCI-SIF format. Download "
        "it again, or check the output of `apptainer build --sandbox`");
  return *found;
}

// From `unsquashfs -lls`: "-rw-r--r-- root/root 1234 2026-01-01 12:00 squashfs-root/name".
void check_limits(std::string_view listing) {
  const std::vector<std::string_view> lines = split(listing, "\n");
  std::uint64_t bytes = 0;
  for (const std::string_view line : lines) {
    const std::vector<std::string_view> words = split(line, " ");
    if (line.starts_with('-') && words.size() > 2)
      bytes += strtoull(std::string(words[2]).c_str(), nullptr, 10);
  }
  ArchiveLimits(kContainerLimits).take(bytes, lines.size());
}

}  // namespace

bool is_squashfs_or_sif(std::string_view start) {
  return start.starts_with(kSquashfsMagic) || start.find("SIF_MAGIC", sif::kMagicAt) == sif::kMagicAt;
}

ContainerImage unpack_squashfs(const Path& path, const Path& scratch) {
  ContainerImage unpacked{scratch / "tree", {}};
  const std::string offset = std::to_string(find_file_system(MappedFile(path).bytes(), unpacked));
  const std::vector<Path> programs = find_on_path("unsquashfs");
  if (programs.empty())
    throw BadArchive(
        "unsquashfs is needed to read it, but is not on the PATH; install the package squashfs-tools");
  const Path absolute = std::filesystem::absolute(path);
  const Path listing = scratch / "listing";
  if (!run_to_end({programs.front(), "-o", offset, "-lls", absolute}, listing))
    throw BadArchive("unsquashfs could not list its files; see the message above");
  check_limits(MappedFile(listing).bytes());
  // Only root can make device files. -no-exit-code keeps that from counting as a failure.
  if (!run_to_end({programs.front(), "-o", offset, "-no-xattrs", "-no-progress", "-no-exit-code", "-d",
                   unpacked.root, absolute},
                  listing))
    throw BadArchive("unsquashfs could not unpack it; see the message above");
  grant_owner_access(scratch);
  unpacked.variables = variables_in_tree(unpacked.root);
  return unpacked;
}

// Reads the plain assignments in Apptainer's scripts. Those from Docker look like NAME="${NAME:-"VALUE"}".
ContainerVariables variables_in_tree(const Path& root) {
  const Path directory = root / ".singularity.d/env";
  ContainerVariables variables;
  if (!real_path(directory).native().starts_with(real_path(root).native())) return variables;
  for (const std::string& script : list_directory(directory)) {
    const std::string text = read_file(directory / script).value_or("");
    for (std::string_view line : split(text, "\r\n")) {
      line = trim(line);
      if (line.starts_with("export ")) line = trim(line.substr(7));
      const std::size_t equals = line.find('=');
      if (equals == std::string_view::npos) continue;
      const std::string name(line.substr(0, equals));
      std::string value(line.substr(equals + 1));
      std::erase_if(value, [](char c) { return c == '"' || c == '\''; });
      if (const std::string fallback = "${" + name + ":-";
          value.starts_with(fallback) && value.ends_with('}'))
        value = value.substr(fallback.size(), value.size() - fallback.size() - 1);
      const bool is_extended = contains(value, '$' + name) || contains(value, "${" + name);
      variables[name] = is_extended ? variables[name] + ':' + value : value;
    }
  }
  return variables;
}

}  // namespace cudashim::cli
