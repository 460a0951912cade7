// The rules that tell inputs apart by their names and their first bytes.
#include "tools/cudashim/deployed/input_kind.h"

#include <elf.h>

#include "loader/image/fatbin.h"
#include "loader/image/image.h"
#include "loader/support/text.h"
#include "tools/cudashim/deployed/container_image.h"
#include "tools/cudashim/support/output_file.h"

namespace cudashim::cli {
namespace {

InputKind kind_by_name(const Path& path) {
  const std::string name = lowercase(path.filename().native());
  const auto ends_in = [&](std::initializer_list<std::string_view> endings) {
    return std::ranges::any_of(endings, [&](std::string_view ending) { return name.ends_with(ending); });
  };
  if (ends_in({".whl", ".tar.bz2"})) return InputKind::package;
  // A package is called NAME-VERSION-BUILD.conda, unless it was renamed. Dockerfile.conda is not one.
  if (ends_in({".conda"}) && (std::ranges::count(name, '-') >= 2 || start_of_file(path).starts_with("PK")))
    return InputKind::package;
  if (ends_in({".sif", ".simg", ".sqsh", ".sqfs", ".squashfs", ".oci"})) return InputKind::container_image;
  if (ends_in({".tar", ".tar.gz", ".tgz", ".tar.xz", ".tar.zst"})) return InputKind::archive;
  return name.starts_with("requirements") && ends_in({".txt"}) ? InputKind::requirements : InputKind::file;
}

bool starts_like_container_image(std::string_view start) {
  constexpr std::size_t kTarMagicAt = 257;
  // gzip, xz, zstd and bzip2.
  constexpr std::array kCompressions{"\x1f\x8b", "\xfd\x37zXZ", "\x28\xb5\x2f\xfd", "BZh"};
  return is_squashfs_or_sif(start) || start.find("ustar", kTarMagicAt) == kTarMagicAt ||
         std::ranges::any_of(kCompressions, [&](const char* magic) { return start.starts_with(magic); });
}

}  // namespace

InputKind kind_of_input(const Path& path, bool is_directory, Origin origin) {
  if (is_directory) {
    if (is_container_layout(path)) return InputKind::container_image;
    const bool is_root = origin == Origin::named && is_present(path / "etc") && is_present(path / "usr");
    return is_root ? InputKind::root_tree : InputKind::directory;
  }
  const InputKind kind = kind_by_name(path);
  if (origin == Origin::named && kind != InputKind::package &&
      starts_like_container_image(start_of_file(path)))
    return InputKind::container_image;
  return kind == InputKind::archive && origin != Origin::found ? InputKind::file : kind;
}

bool is_read_by_check(const Path& name, std::string_view start) {
  const Path directory = name.parent_path().filename();
  const InputKind kind = kind_by_name(name);
  return may_hold_code(start) || is_named_like_code(name) || kind == InputKind::package ||
         kind == InputKind::container_image || name.extension() == ".a" ||
         directory.extension() == ".dist-info" || directory == "conda-meta" ||
         name.native().starts_with(".singularity.d/");
}

bool may_be_part_of_layout(const Path& name) {
  const bool is_near_top = std::distance(name.begin(), name.end()) <= 2;
  return contains('/' + name.native(), "/blobs/") || name.filename() == "layer.tar" ||
         (is_near_top && (name.extension() == ".json" || kind_by_name(name) == InputKind::archive));
}

bool may_hold_code(std::string_view start) {
  return start.starts_with(ELFMAG) || start.starts_with(Fatbin::kMagic) || start.starts_with(kLtoMagic) ||
         Image::in_file(start).kind != Image::Kind::other;
}

bool is_named_like_code(const Path& name) {
  std::string file = lowercase(name.filename().native());
  // Drops a version, as in libcublas.so.12.4.
  file.erase(file.find_last_not_of("0123456789.") + 1);
  return std::ranges::any_of(std::array{".so", ".ptx", ".cubin", ".fatbin"},
                             [&](const char* end) { return file.ends_with(end); });
}

bool contradicts_its_name(const Path& name, std::string_view start) {
  start = start.substr(0, 4096);
  if (!is_named_like_code(name) || may_hold_code(start)) return false;
  // Some text files are fine: the manual page ld.so.8, and pieces of PTX that a package puts together.
  const bool is_text = !start.empty() && start.find('\0') == std::string_view::npos;
  const std::string file = name.filename();
  if (is_text && (file.ends_with(".ptx") || (!file.starts_with("lib") && contains(file, ".so."))))
    return false;
  const bool is_linker_script = contains(start, "INPUT") || contains(start, "GROUP");
  const bool is_for_macos = start.starts_with("\xcf\xfa\xed\xfe") || start.starts_with("\xca\xfe\xba\xbe");
  // NVIDIA's container runtime leaves empty files where it has mounted the driver.
  const bool is_mount_point = start.empty() && (file.starts_with("libcuda") || file.starts_with("libnv"));
  return !is_linker_script && !is_for_macos && !is_mount_point;
}

}  // namespace cudashim::cli
