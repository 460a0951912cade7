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
std::uint64_t find_file_system(std::string_view bytes, std::string& unread_part) {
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
    if (role == sif::kOverlayRole) unread_part = "it has an overlay partition, which cudashim cannot read";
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
  std::string unread_part;
  const std::string offset = std::to_string(find_file_system(MappedFile(path).bytes(), unread_part));
  const std::vector<Path> programs = find_on_path("unsquashfs");
  if (programs.empty())
    throw BadArchive(
        "unsquashfs is needed to read it, but is not on the PATH; install the package squashfs-tools");
  const Path absolute = std::filesystem::absolute(path);
  const Path listing = scratch / "listing";
  if (!run_to_end({programs.front(), "-o", offset, "-lls", absolute}, listing))
    throw BadArchive("unsquashfs could not list its files; see the message above");
  check_limits(MappedFile(listing).bytes());
  const Path root = scratch / "tree";
  const Path errors = scratch / "errors";
  const int status = exit_status_of(
      {programs.front(), "-o", offset, "-no-xattrs", "-no-progress", "-d", root, absolute}, listing, errors);
  // Only root can make device files. From version 4.5 on, unsquashfs exits with 2 for such a small fault.
  const std::string complaints = read_file(errors).value_or("");
  std::vector<std::string_view> faults = split(complaints, "\n");
  std::erase_if(faults, [](std::string_view line) { return contains(line, "you're not superuser"); });
  if (status != 0 && status != 2 && (complaints.empty() || !faults.empty()))
    throw BadArchive(
        fmt::format("unsquashfs could not unpack it ({}). If TMPDIR is full, set it to a larger disk",
                    faults.empty() ? "it gave no reason" : faults.front()));
  grant_owner_access(scratch);
  ContainerImage unpacked = image_in_tree(root);
  unpacked.unread_part = unread_part;
  return unpacked;
}

}  // namespace cudashim::cli
