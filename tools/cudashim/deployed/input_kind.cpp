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
  // macOS keeps the attributes of a file NAME in a file ._NAME.
  if (name.starts_with("._")) return InputKind::file;
  if (ends_in({".whl", ".tar.bz2"})) return InputKind::package;
  // A package is called NAME-VERSION-BUILD.conda, unless it was renamed. Dockerfile.conda is not one.
  if (ends_in({".conda"}) && (std::ranges::count(name, '-') >= 2 || start_of_file(path).starts_with("PK")))
    return InputKind::package;
  if (ends_in({".sif", ".simg", ".sqsh", ".sqfs", ".squashfs", ".oci"})) return InputKind::container_image;
  if (ends_in({".tar", ".tar.gz", ".tgz", ".tar.xz", ".tar.zst"})) return InputKind::archive;
  return project_format_of(path) ? InputKind::project_file : InputKind::file;
}

bool starts_like_container_image(std::string_view start) {
  constexpr std::size_t kTarMagicAt = 257;
  return is_squashfs_or_sif(start) || start.find("ustar", kTarMagicAt) == kTarMagicAt || is_compressed(start);
}

bool may_be_bare_image(const Path& path) {
  if (path.has_extension() && path.extension() != ".img" && path.extension() != ".docker") return false;
  const std::string start = start_of_file(path);
  return starts_like_container_image(start) && !is_compressed(start);
}

}  // namespace

bool is_compressed(std::string_view start) {
  // gzip, xz, zstd and bzip2.
  constexpr std::array kCompressions{"\x1f\x8b", "\xfd\x37zXZ", "\x28\xb5\x2f\xfd", "BZh"};
  return std::ranges::any_of(kCompressions, [&](const char* magic) { return start.starts_with(magic); });
}

bool is_hash(std::string_view name) {
  return (name.size() == 64 || name.size() == 128) &&
         name.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

std::optional<ProjectFormat> project_format_of(const Path& file) {
  const std::string name = lowercase(file.filename().native());
  if (name == "uv.lock") return ProjectFormat::uv_lock;
  if (name == "pyproject.toml") return ProjectFormat::pyproject;
  if (name.starts_with("pylock.") && name.ends_with(".toml")) return ProjectFormat::pylock;
  if ((name.starts_with("requirements") && name.ends_with(".txt")) || name.ends_with("-requirements.txt"))
    return ProjectFormat::requirements;
  const std::string stem = name.substr(0, name.find_first_of(".-_"));
  if ((contains(name, "environment") || (stem == "conda" && !contains(name, "lock")) || stem == "env") &&
      (name.ends_with(".yml") || name.ends_with(".yaml")))
    return ProjectFormat::conda_environment;
  if (name.starts_with("dockerfile") || name.starts_with("containerfile") || name.ends_with(".dockerfile"))
    return ProjectFormat::dockerfile;
  constexpr std::array kOthers{"poetry.lock", "pdm.lock",  "pipfile",        "pipfile.lock",
                               "pixi.toml",   "pixi.lock", "conda-lock.yml", "setup.py"};
  return std::ranges::count(kOthers, name) > 0 ? std::optional(ProjectFormat::other) : std::nullopt;
}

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
  // `docker save -o app` adds no suffix.
  if (origin == Origin::found && kind == InputKind::file && may_be_bare_image(path))
    return InputKind::archive;
  const bool is_data =
      kind == InputKind::archive && (origin != Origin::found || may_hold_code(start_of_file(path)));
  return is_data ? InputKind::file : kind;
}

bool is_read_by_check(const Path& name, std::string_view start) {
  const Path directory = name.parent_path().filename();
  const InputKind kind = kind_by_name(name);
  return may_hold_code(start) || is_named_like_code(name) || kind == InputKind::package ||
         kind == InputKind::container_image || name.extension() == ".a" ||
         directory.extension() == ".dist-info" || directory == "conda-meta" ||
         name.native().starts_with(".singularity.d/") || name.extension() == ".py" ||
         name.extension() == ".toml" || name.native().starts_with("etc/") || name == "info/index.json" ||
         name == "oci-layout" || name == "manifest.json";
}

bool may_be_part_of_layout(const Path& name) {
  const bool is_near_top = std::distance(name.begin(), name.end()) <= 2;
  const std::string file = name.filename();
  return contains('/' + name.native(), "/blobs/") || kind_by_name(name) == InputKind::archive ||
         (is_near_top &&
          (name.extension() == ".json" || is_hash(file) || file == "oci-layout" || file == "version"));
}

bool may_hold_code(std::string_view start) {
  return start.starts_with(ELFMAG) || start.starts_with(Fatbin::kMagic) || start.starts_with(kLtoMagic) ||
         Image::in_file(start).kind != Image::Kind::other;
}

bool is_named_like_code(const Path& name) {
  std::string file = lowercase(name.filename().native());
  if (file.starts_with("._")) return false;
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
