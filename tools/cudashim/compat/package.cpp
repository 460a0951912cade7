// Picks the driver's libraries and licence out of an archive or a directory tree, and puts them into one flat
// directory. Symbolic links are made anew from the libraries' SONAMEs, never taken from the source.
#include "tools/cudashim/compat/package.h"

#include "loader/driver/candidates.h"
#include "loader/support/text.h"
#include "tools/cudashim/support/archive.h"

namespace cudashim::cli {
namespace {

namespace fs = std::filesystem;

// NVIDIA's largest has a dozen files, and unpacks to under half a gigabyte.
constexpr ArchiveLimits kCompatLimits{2, 10'000};

bool is_drivers_library(std::string_view name) {
  return name.starts_with("libcuda.so") || name.starts_with("libcudadebugger.so") ||
         (name.starts_with("libnvidia-") && contains(name, ".so") && !name.starts_with("libnvidia-ml."));
}

bool is_licence(std::string_view name) {
  return lowercase(name).starts_with("license") || name == "copyright";
}

bool leads_out(const Path& name) {
  const Path plain = name.lexically_normal();
  return plain.is_absolute() || (!plain.empty() && *plain.begin() == "..");
}

void write_member(const ArchiveMember& member, const Path& path) {
  const Fd file(open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0644));
  bool is_written = static_cast<bool>(file);
  for (std::string_view piece; is_written && !(piece = member.read()).empty();)
    is_written = write_all(file.get(), piece);
  if (!is_written) throw std::system_error(errno, std::generic_category(), "cannot write " + path.string());
}

// A package may have a library twice under one name, as in lib and lib32. The copy for this machine wins.
void keep_fitting_copy(const ArchiveMember& member, const Path& path) {
  const auto is_for_another_machine = [](const Path& file) {
    return ElfFile(file).defect() == Defect::other_machine;
  };
  if (!is_present(path) || is_for_another_machine(path)) {
    write_member(member, path);
    return;
  }
  const Path other = path.parent_path() / "other-copy";
  write_member(member, other);
  if (!is_for_another_machine(other)) fs::rename(other, path);
  fs::remove(other);
}

// No name or link of the archive's decides where anything is written: all goes into one directory.
void extract(const Path& archive, const Path& directory) {
  for_each_member(archive, kCompatLimits, [&](const ArchiveMember& member) {
    if (leads_out(member.name) || leads_out(member.target))
      throw BadArchive(fmt::format("its path {} leads out of it", member.name));
    const Path name(member.name);
    const bool is_wanted =
        is_drivers_library(name.filename().native()) || is_licence(name.filename().native());
    if (member.type == ArchiveMember::Type::file && is_wanted && name.parent_path().filename() != "stubs")
      keep_fitting_copy(member, directory / name.filename());
  });
}

// A toolkit, a conda prefix or an unpacked package has the driver a few levels down.
Path directory_of_driver(const Path& top) {
  std::vector<Path> level{top};
  for (std::size_t seen = 0; !level.empty();) {
    std::vector<Path> next;
    for (const Path& directory : level) {
      if (CompatPackage::in(directory)) return directory;
      for (const std::string& name : list_directory(directory)) {
        if (++seen > kCompatLimits.members) return top;
        std::error_code ignored;
        if (is_directory(fs::symlink_status(directory / name, ignored))) next.push_back(directory / name);
      }
    }
    level = std::move(next);
  }
  return top;
}

void copy_libraries(const Path& source, const Path& directory) {
  for (const std::string& name : list_directory(source)) {
    const Path real = real_path(source / name);
    if (!is_regular_file(real) || !(is_drivers_library(name) || is_licence(name))) continue;
    const Path copy =
        directory / (is_drivers_library(real.filename().native()) ? real.filename().string() : name);
    if (is_present(copy)) continue;
    OutputFile(copy, {}, InputFile(real).bytes()).commit();
  }
}

void link_sonames(const CompatPackage& package) {
  const auto link = [&](const std::string& name, const std::string& target) {
    if (!is_present(package.directory / name)) fs::create_symlink(target, package.directory / name);
  };
  for (const std::string& name : list_directory(package.directory, "lib")) {
    const ElfFile elf(package.directory / name);
    if (elf.defect() == Defect::truncated) throw BadArchive(name + " in it is cut short");
    const std::string soname = elf.links().soname;
    if (is_drivers_library(soname) && !contains(soname, "/")) link(soname, name);
  }
  link("libcuda.so", "libcuda.so.1");
}

std::string why_no_driver(const Path& directory) {
  for (const std::string& name : list_directory(directory, "libcuda.so")) {
    const Defect defect = ElfFile(directory / name).defect();
    if (defect != Defect::none) return fmt::format("{} in it is {}", name, describe(defect));
  }
  return "it is no compat package: it has no libcuda.so of NVIDIA's";
}

}  // namespace

std::optional<CompatPackage> CompatPackage::in(const Path& directory) {
  for (const std::string& name : list_directory(directory, "libcuda.so")) {
    const DriverFile file =
        inspect_driver_file(directory / name, version_in_name(real_path(directory / name)), version_in_file);
    if (file.version) return CompatPackage{directory, *file.version, file};
  }
  return std::nullopt;
}

std::string CompatPackage::title() const {
  const auto cuda = driver.cuda();
  return fmt::format("compat driver {}{}", version.str(), cuda ? " for CUDA " + cuda->str() : "");
}

std::vector<std::string> CompatPackage::missing_companions() const {
  const MappedFile file(directory / "libcuda.so.1");
  std::vector<std::string> missing;
  for (const std::string stem :
       {"libnvidia-ptxjitcompiler", "libnvidia-gpucomp", "libnvidia-tileiras", "libnvidia-nvvm70"}) {
    const bool is_opened = find_bytes(file.bytes(), stem + ".so") != std::string_view::npos;
    if (is_opened && list_directory(directory, stem + ".so").empty()) missing.push_back(stem);
  }
  return missing;
}

std::vector<CompatPackage> packages_of(const Path& store) {
  std::vector<CompatPackage> packages;
  for (const Path& directory : packages_in_store(store)) {
    if (auto package = CompatPackage::in(directory)) packages.push_back(std::move(*package));
  }
  return packages;
}

CompatPackage unpack_compat(const Path& source, const Path& directory) {
  try {
    if (is_directory(source)) {
      copy_libraries(directory_of_driver(source), directory);
    } else {
      extract(source, directory);
    }
    auto package = CompatPackage::in(directory);
    if (!package) throw BadArchive(why_no_driver(directory));
    link_sonames(*package);
    return std::move(*package);
  } catch (const BadArchive& problem) {
    throw std::runtime_error(fmt::format("cannot install {}: {}", source.string(), problem.what()));
  }
}

}  // namespace cudashim::cli
