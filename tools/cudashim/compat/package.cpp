// Picks the driver's libraries and licence out of an archive or a directory tree, and puts them into one flat
// directory. Symbolic links are made anew from the libraries' SONAMEs, never taken from the source.
#include "tools/cudashim/compat/package.h"

#include "loader/driver/candidates.h"
#include "loader/support/text.h"
#include "tools/cudashim/support/archive.h"

namespace cudashim::cli {
namespace {

namespace fs = std::filesystem;

// NVIDIA's largest package has a dozen files, and unpacks to under half a gigabyte.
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

// Everything goes into one directory, so no name or link in the archive decides where anything is written.
void extract(const Path& archive, const Path& directory) {
  ArchiveLimits limits = kCompatLimits;
  for_each_member(archive, limits, [&](const ArchiveMember& member) {
    const Path name(member.name);
    const bool is_symbolic = member.type == ArchiveMember::Type::symbolic_link;
    if (leads_out(name) || leads_out(is_symbolic ? name.parent_path() / member.target : member.target))
      throw BadArchive(
          fmt::format("its member {} leads out of the archive, which is unsafe. Do not use this file; "
                      "download NVIDIA's own package",
                      member.name));
    const bool is_wanted =
        is_drivers_library(name.filename().native()) || is_licence(name.filename().native());
    if (member.type != ArchiveMember::Type::file || !is_wanted || name.parent_path().filename() == "stubs")
      return;
    // A package may have a library twice under one name, as in lib and lib32. The copy for this machine wins.
    const Temporary copy(directory / "next");
    member.save_as(copy.path(), member.read());
    if (!is_present(directory / name.filename()) || ElfFile(copy.path()).defect() != Defect::other_machine)
      fs::rename(copy.path(), directory / name.filename());
  });
}

// A toolkit, a conda prefix or an unpacked package has the driver a few levels down.
Path directory_of_driver(const Path& top) {
  // The nearest one wins, so the search goes level by level.
  std::vector<Path> queue{top};
  for (std::size_t next = 0; next < std::min(queue.size(), kCompatLimits.members); ++next) {
    Path directory = queue[next];
    if (CompatPackage::in(directory)) return directory;
    for (const std::string& name : list_directory(directory)) {
      if (std::error_code ignored; is_directory(fs::symlink_status(directory / name, ignored)))
        queue.push_back(directory / name);
    }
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
    if (elf.defect() == Defect::truncated) throw BadArchive("its file " + name + " is cut short");
    const std::string soname = elf.links().soname;
    if (is_drivers_library(soname) && !contains(soname, "/")) link(soname, name);
  }
  link("libcuda.so", "libcuda.so.1");
}

std::string why_no_driver(const Path& directory) {
  for (const std::string& name : list_directory(directory, "libcuda.so")) {
    const Defect defect = ElfFile(directory / name).defect();
    if (defect != Defect::none) return fmt::format("its file {} is {}", name, describe(defect));
  }
  return "it is not a compat package, since it does not contain NVIDIA's libcuda.so. Give a package whose "
         "name starts with cuda-compat";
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
