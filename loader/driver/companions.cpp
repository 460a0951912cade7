// Looks for a driver's compilers beside the driver first, and for NVML (the library behind nvidia-smi) on the
// loader's path and beside drivers. A file's version is read from its name, once links are resolved.
#include "loader/driver/companions.h"

#include <algorithm>

#include "loader/driver/candidates.h"
#include "loader/support/elf_file.h"
#include "loader/support/text.h"
#include "tables/libraries.h"

namespace cudashim {
namespace {

// libnvidia-nvvm.so.4 -> libnvidia-nvvm.so.550.90.07
std::string versioned_name(std::string_view name, const DriverVersion& version) {
  return std::string(name.substr(0, name.find(".so"))) + ".so." + version.str();
}

bool is_undamaged(const Path& file) { return ElfFile(file).defect() == Defect::none; }

bool has_other_version(const Path& file, const std::optional<DriverVersion>& wanted) {
  const auto version = version_in_name(real_path(file));
  return wanted && version && version != wanted;
}

// The toolkit's stub prints a warning, but has no way to reach the kernel or another library.
bool is_real_nvml(const Path& file) {
  const ElfFile elf(file);
  return elf.defect() == Defect::none && std::ranges::any_of(elf.dynamic_symbols(), [](const auto& symbol) {
           return !symbol.defined && (symbol.name == "ioctl" || symbol.name == "dlopen");
         });
}

// Compat packages have only the driver and its compilers. So the other libraries lie beside a native driver.
std::vector<Candidate> drivers_to_look_beside(const Node& node, const Context& context,
                                              const ldso::Loader& loader) {
  const auto named = named_candidate(node, context.settings, {});
  std::vector<Candidate> drivers = named && !has_other_version(named->path, node.kernel)
                                       ? std::vector{*named}
                                       : find_candidates(node, context, {loader, "", false}, {}).candidates;
  std::erase_if(drivers, [](const Candidate& driver) { return !driver.file.is_real(); });
  return drivers;
}

Node node_with_comparable_kernel() {
  Node node = inspect_node();
  node.kernel = node.comparable_kernel();
  return node;
}

}  // namespace

bool is_companion(std::string_view name) {
  for (const char* stem : {"libnvidia-ptxjitcompiler.", "libnvidia-nvvm", "libnvidia-gpucomp.",
                           "libnvidia-tileiras.", "libnvidia-pkcs11", "libcudadebugger."}) {
    if (name.starts_with(stem)) return true;
  }
  return false;
}

std::vector<Path> libraries_beside_driver(const Context& context, const ldso::Loader& loader) {
  const Node node = node_with_comparable_kernel();
  std::vector<Path> files;
  for (const Candidate& driver : drivers_to_look_beside(node, context, loader)) {
    const Path directory = real_path(driver.path).parent_path();
    for (const std::string& name : list_directory(directory, "libnv")) {
      // NVML has rules of its own. So has a compiler, unless its name says which driver it is for.
      const bool has_own_rules =
          name.starts_with("libnvidia-ml.") || (is_companion(name) && !version_in_name(name));
      if (is_released_with_driver(name.c_str()) && !has_own_rules &&
          !has_other_version(directory / name, node.kernel))
        files.push_back(directory / name);
    }
  }
  return files;
}

std::optional<Path> find_companion(const char* name, const Candidate& driver, const ldso::Loader& loader) {
  const auto& version = driver.file.version;
  if (has_other_version(name, version)) return std::nullopt;

  const Path directory = real_path(driver.path).parent_path();
  const std::string exact = version ? versioned_name(name, *version) : std::string(name);
  for (const Path& file : {directory / exact, directory / name, driver.path.parent_path() / name}) {
    if (!has_other_version(file, version) && is_undamaged(file)) return file;
  }
  if (!has_other_version(loader.pick(name).path, version)) return std::nullopt;
  const Path elsewhere = loader.pick(exact.c_str()).path;
  return elsewhere.empty() ? directory / exact : elsewhere;
}

bool has_jit_compiler(const Candidate& driver) {
  if (driver.file.nature != DriverFile::Nature::nvidia) return true;
  const ldso::Loader loader(nullptr);
  constexpr const char* kName = "libnvidia-ptxjitcompiler.so.1";
  const auto own = find_companion(kName, driver, loader);
  if (own ? is_present(*own) : *loader.pick(kName).path) return true;
  return !find_in_file(open_regular(driver.path.c_str()), kName);
}

std::optional<Path> find_nvml(const char* name, const Context& context, const ldso::Loader& loader) {
  const Node node = node_with_comparable_kernel();
  const auto is_good = [&](const Path& file) {
    return is_real_nvml(file) && !has_other_version(file, node.kernel);
  };
  if (is_good(loader.pick(name).path)) return std::nullopt;

  const Names on_path = loader.find("libnvidia-ml.so.1");
  std::vector<Path> files(on_path.begin(), on_path.end());
  for (const Candidate& driver : drivers_to_look_beside(node, context, loader)) {
    const Path directory = real_path(driver.path).parent_path();
    if (driver.is_platforms_own && node.platform.is_hosted())
      files.insert(files.begin(), driver.path.parent_path() / "libnvidia-ml.so.1");
    if (node.kernel) files.push_back(directory / versioned_name(name, *node.kernel));
    files.push_back(directory / "libnvidia-ml.so.1");
  }
  const auto found = std::ranges::find_if(files, is_good);
  return found == files.end() ? std::nullopt : std::optional(*found);
}

}  // namespace cudashim
