// Builds the inventory from a scan. It reads each file once, and predicts for all machines. Then it follows
// programs to their libraries, finds each file's package, and opens wheels and conda packages.
#include "tools/cudashim/predict/inventory.h"

#include <elf.h>

#include <algorithm>
#include <cstring>

#include "loader/libraries/names.h"
#include "tools/cudashim/doctor/node_report.h"
#include "tools/cudashim/predict/extensions.h"
#include "tools/cudashim/support/archive.h"
#include "tools/cudashim/support/output_file.h"
#include "tools/cudashim/support/terminal.h"

namespace cudashim::cli {
namespace {

// The largest wheels unpack to about 5 GiB.
constexpr ArchiveLimits kPackageLimits{16, 1'000'000};
constexpr const char* kWrongContents =
    "its contents do not match its name: it is not the kind of file that its suffix says. It may be damaged, "
    "so install or download it again";
constexpr std::size_t kMetadataLimit = std::size_t{16} << 20;

// Any compiler here can say whether PTX is valid, even if the code is to run elsewhere.
Compilers compilers_for(const Context& context, const Cache& cache, const Scan& scan, bool is_this_node) {
  std::vector<Path> here = compiler_files(context.settings, compiler_search(decide(context)));
  const bool is_only_one = !context.settings.compiler.empty();
  std::vector<Compiler> inspected;
  for (const Scan::File& file : scan.files) {
    const Path& path = file.path;
    const auto is_this_file = [&](const Path& compiler) { return same_file(compiler, path); };
    const bool has_compilers_name = path.filename() == "ptxas" || compiler_kind(path) != CompilerKind::ptxas;
    if (!has_compilers_name && !is_only_one) continue;
    const bool is_here = std::erase_if(here, is_this_file) > 0;
    if (is_here || !is_only_one) inspected.push_back(read_compiler(path));
  }
  Compilers compilers{{}, ask_compilers(context, cache, here)};
  if (is_this_node || is_only_one) compilers.on_target_node = compilers.judges;
  compilers.on_target_node.insert(compilers.on_target_node.end(), inspected.begin(), inspected.end());
  return compilers;
}

bool is_framework_directory(const Path& directory) {
  return std::ranges::count(split("torch jaxlib tensorflow onnxruntime", " "),
                            directory.filename().native()) > 0;
}

std::string read_metadata(const ArchiveMember& member) {
  std::string text;
  for (std::string_view piece; text.size() < kMetadataLimit && !(piece = member.read()).empty();)
    text += piece;
  return text;
}

class InventoryBuilder {
 public:
  InventoryBuilder(const Settings& settings, const std::vector<Machine>& machines, const NodeSetup& setup,
                   Toolchain& toolchain)
      : machines_(machines), setup_(setup), toolchain_(toolchain), settings_(settings) {}

  Inventory build(const Scan& scan) {
    for (const Path& path : scan.unreadable) {
      std::error_code ignored;
      const InputKind kind = kind_of_input(path, is_directory(path, ignored), Origin::found_in_system);
      const bool may_lead_to_code = kind != InputKind::file && kind != InputKind::requirements;
      note_unreadable(path, strerror(EACCES),
                      may_lead_to_code || !path.has_extension() || is_named_like_code(path));
    }
    for (const std::string& note : scan.left_out) add_note(note);
    std::vector<Scan::File> archives;
    ProgressBar progress(scan.files.size());
    for (const Scan::File& file : scan.files) {
      progress.advance();
      if (file.kind == InputKind::package) {
        archives.push_back(file);
      } else if (file.was_named || !is_compat_driver(file.path)) {
        add_file(file);
      }
      if (file.path.native().ends_with("/__init__.py") && is_framework_directory(file.path.parent_path()))
        files_of_frameworks_.push_back(file.path);
    }
    for (const Binary& binary : binaries_) add_dependencies(binary);
    add_owners_and_archives(archives);
    torch_symbols_.fail_misfits(inventory_);
    fail_misfits(inventory_, settings_, setup_.is_this_node);
    note_files("these were not checked, since they are static archives or LTO code", with_unsupported_code_);
    note_files("these files open the driver themselves, and may load GPU code that cudashim cannot see",
               opening_driver_);
    return std::move(inventory_);
  }

 private:
  struct Binary {
    Scan::File file;
    // Its place in the inventory's files, if it has one.
    std::optional<std::size_t> index;
    // Its libraries are checked too. That is so for a program, and for a named library that does not use
    // CUDA.
    bool is_followed = false;
  };

  void note_unreadable(const Path& path, std::string why, bool matters = true) {
    inventory_.unreadable.push_back({path, std::move(why), matters});
  }

  void add_note(const std::string& note) {
    if (std::ranges::count(inventory_.notes, note) == 0) inventory_.notes.push_back(note);
  }

  void note_files(std::string_view what, std::vector<std::string> names) {
    constexpr std::size_t kMostNamed = 3;
    const std::string more =
        names.size() > kMostNamed ? fmt::format(" and {} more", names.size() - kMostNamed) : "";
    names.resize(std::min(names.size(), kMostNamed));
    if (!names.empty()) add_note(fmt::format("{}: {}{}", what, join(names, ", "), more));
  }

  std::size_t add_contents(const Path& name, const Contents& contents, bool was_named) {
    InventoryFile& file = inventory_.files.emplace_back();
    file.path = name;
    file.kind = contents.kind;
    file.was_named = was_named;
    file.is_damaged = !contents.damage.empty();
    file.runtime_major = contents.runtime_major;
    std::tie(file.compiler, file.linker) = std::pair(contents.generates_ptx, contents.links_code_up_to);
    if (contents.only_opens_driver) opening_driver_.push_back(name.filename());
    for (const Image& module : contents.modules) {
      file.modules += module.is_repairable();
      file.code.add(module);
      contents.file->note_read(module.bytes.size());
    }
    Predictor predictor(contents, setup_, toolchain_);
    for (const Machine& machine : machines_) {
      file.coverage.push_back(predictor.coverage(machine.gpu.arch));
      try {
        file.predictions.push_back(predictor.predict(machine));
      } catch (const BadImage& problem) {
        file.is_damaged = true;
        file.predictions.push_back(Prediction::cannot(problem.what()));
      }
    }
    return inventory_.files.size() - 1;
  }

  void add_file(const Scan::File& scanned, bool is_dependency = false) {
    const Path& path = scanned.path;
    // Mapping each of an environment's hundred thousand scripts would take longer than everything else.
    if (!scanned.was_named && !is_named_like_code(path) && path.extension() != ".a") {
      if (const std::string start = start_of_file(path); !start.empty() && !may_hold_code(start)) return;
    }
    const std::string identity = file_id(path).value_or(FileId{}).str();
    if (concerns_cuda_.contains(identity) && !scanned.was_named) return;
    const MappedFile file(path);
    if (file.error() != 0) {
      if (file.error() == ENOMEM)
        throw std::system_error(ENOMEM, std::generic_category(), "cannot read " + path.string());
      note_unreadable(path, strerror(file.error()));
      return;
    }
    const Contents contents = read_contents(path, path, file);
    note_clashing_symbol(contents);
    concerns_cuda_[identity] = contents.concerns_cuda();
    Binary binary{scanned, std::nullopt,
                  contents.is_program || (scanned.was_named && !contents.concerns_cuda())};
    if (contents.concerns_cuda()) binary.index = add_contents(path, contents, scanned.was_named);
    torch_symbols_.add(path, path, contents, binary.index);

    const bool may_need_cure = std::ranges::any_of(contents.needed, nvidia_library);
    const bool has_dependencies = !contents.needed.empty() && (binary.is_followed || may_need_cure);
    if (has_dependencies && !is_dependency && !scanned.is_in_container) {
      binaries_.push_back(binary);
    } else if (!contents.concerns_cuda()) {
      note_other(scanned, contents);
    }
  }

  // It goes first, since a short report leaves out the later notes.
  void note_clashing_symbol(const Contents& contents) {
    if (contents.clashing_symbol.empty()) return;
    inventory_.notes.insert(
        inventory_.notes.begin(),
        fmt::format("{} defines its own {}, which a preloaded cudashim would hide, so the program may crash. "
                    "For this program, take cudashim out of LD_PRELOAD, and put its directory lib/cudashim "
                    "first on LD_LIBRARY_PATH",
                    contents.name.filename().string(), contents.clashing_symbol));
  }

  // For a file that does not use CUDA. It is worth a word if it may be damaged, or if the user has named it.
  void note_other(const Scan::File& file, const Contents& contents) {
    const std::string_view bytes = contents.file->bytes();
    if (!contents.unsupported_code.empty() && file.was_named) {
      note_unreadable(
          file.path, "it is " + contents.unsupported_code +
                         ", which cudashim cannot check. Check the program or library that is built from it");
    } else if (!contents.unsupported_code.empty()) {
      // Most static archives have nothing to do with a GPU.
      if (file.path.extension() != ".a" ||
          contents.file->find(bytes, Fatbin::kMagic) != std::string_view::npos)
        with_unsupported_code_.push_back(file.path.filename());
    } else if ((file.was_named && file.path.extension() == ".ptx") ||
               contradicts_its_name(file.path, bytes)) {
      note_unreadable(file.path, kWrongContents);
    } else if (file.was_named && !bytes.starts_with(ELFMAG)) {
      note_unreadable(file.path,
                      "it is not a program, a library, a package, a container image or GPU code. For a "
                      "Python script, check its environment");
    } else if (file.was_named) {
      inventory_.unrelated.push_back(file.path);
    }
  }

  void add_dependencies(const Binary& binary) {
    const Dependencies found =
        dependencies_of(binary.file.path, binary.is_followed, setup_.is_this_node, settings_);
    bool uses_cuda = binary.index.has_value() || !found.cure.empty() || !found.fatal.empty();
    for (const Path& library : found.files) {
      // The runtime's version has been counted already, for the file that links it.
      if (library.filename().native().starts_with("libcudart.")) continue;
      add_file({library}, true);
      uses_cuda |= concerns_cuda_[file_id(library).value_or(FileId{}).str()];
    }
    if (uses_cuda || binary.file.was_named) {
      for (const std::string& problem : found.problems) add_note(problem);
      inventory_.missing.insert(found.missing.begin(), found.missing.end());
    }
    if (!uses_cuda && binary.file.was_named) inventory_.unrelated.push_back(binary.file.path);
    if (binary.index && !binary.is_followed)
      inventory_.files[*binary.index].missing_runtime = found.missing_runtime;
    if (found.cure.empty() && found.fatal.empty()) return;
    Contents no_code_of_its_own;
    no_code_of_its_own.kind = Contents::Kind::binary;
    const std::size_t index = binary.index
                                  ? *binary.index
                                  : add_contents(binary.file.path, no_code_of_its_own, binary.file.was_named);
    Prediction start = found.fatal.empty()
                           ? Prediction::repair(found.cure)
                           : Prediction::cannot("it cannot start: " + found.fatal, found.remedy);
    start.is_local = !found.fatal.empty();
    for (Prediction& prediction : inventory_.files[index].predictions) prediction.combine(start);
  }

  void add_owners_and_archives(const std::vector<Scan::File>& archives) {
    std::vector<Path> paths = mapped(inventory_.files, &InventoryFile::path);
    for (const Scan::File& archive : archives) paths.push_back(archive.path);
    // So that the packages are known even where none uses CUDA.
    paths.insert(paths.end(), files_of_frameworks_.begin(), files_of_frameworks_.end());
    const auto owners = find_owners(paths, inventory_.packages);
    auto owner = owners.begin();
    for (InventoryFile& file : inventory_.files) file.owner = *owner++;
    ProgressBar progress(archives.size());
    for (const Scan::File& archive : archives) {
      progress.advance();
      // A wheel that another package has installed is only that package's data.
      const bool is_data = owner++->has_value() && !archive.was_named;
      if (!is_data) add_archive(archive);
    }
  }

  void add_member(const Path& archive, const ArchiveMember& member) {
    const std::string_view piece = member.read();
    const Path name = archive / Path(member.name).relative_path();
    if (contradicts_its_name(name, piece)) note_unreadable(name, kWrongContents);
    if (!may_hold_code(piece)) return;
    const OutputFile copy(std::filesystem::temp_directory_path() / "cudashim-member", {});
    member.save_as(copy.draft(), piece);
    const MappedFile file(copy.draft());
    if (file.error() != 0) throw BadArchive(member.name + ": " + strerror(file.error()));
    const Contents contents = read_contents(name, copy.draft(), file);
    note_clashing_symbol(contents);
    torch_symbols_.add(
        name, copy.draft(), contents,
        contents.concerns_cuda() ? std::optional(add_contents(name, contents, false)) : std::nullopt);
  }

  void add_archive(const Scan::File& archive) {
    const std::size_t first = inventory_.files.size();
    std::optional<Package> package;
    bool is_importable = false;
    try {
      ArchiveLimits limits = kPackageLimits;
      for_each_member(archive.path, limits, [&](const ArchiveMember& member) {
        if (member.type != ArchiveMember::Type::file) return;
        if (const Path name = Path(member.name).lexically_normal();
            name == "oci-layout" || name == "repositories" || name.filename() == "layer.tar")
          throw BadArchive(
              "it is a container image with the name of a conda package; run bunzip2 on it, and check the "
              "result");
        is_importable |= is_extension_module(member.name);
        if (member.name.ends_with(".dist-info/METADATA") && std::ranges::count(member.name, '/') == 1) {
          package = read_pip_metadata(read_metadata(member));
        } else if (member.name == "info/index.json") {
          package = read_conda_record(read_metadata(member));
        } else if (!member.name.starts_with("info/")) {
          add_member(archive.path, member);
        }
      });
    } catch (const BadArchive& problem) {
      inventory_.files.resize(first);
      note_unreadable(archive.path, problem.what());
      return;
    }
    if (inventory_.files.size() == first && archive.was_named) inventory_.unrelated.push_back(archive.path);
    if (!package) return;
    package->is_importable = is_importable;
    package->home = real_path(archive.path).parent_path();
    for (InventoryFile& file : std::span(inventory_.files).subspan(first))
      file.owner = inventory_.packages.size();
    inventory_.packages.push_back(std::move(*package));
  }

  const std::vector<Machine>& machines_;
  const NodeSetup& setup_;
  Toolchain& toolchain_;
  const Settings& settings_;
  Inventory inventory_;
  std::vector<Binary> binaries_;
  std::vector<std::string> with_unsupported_code_;
  std::vector<std::string> opening_driver_;
  std::vector<Path> files_of_frameworks_;
  TorchSymbols torch_symbols_;
  // For each file that has been read, by its device and inode.
  std::map<std::string, bool> concerns_cuda_;
};

}  // namespace

bool Inventory::is_complete() const { return std::ranges::none_of(unreadable, &UnreadFile::matters); }

bool Inventory::is_all_read() const {
  return is_complete() && std::ranges::none_of(files, &InventoryFile::is_damaged);
}

Inventory inventory_of_files(const Context& context, const Scan& scan, const std::vector<Machine>& machines,
                             const NodeSetup& setup) {
  Toolchain toolchain(
      context, [&](const Cache& cache) { return compilers_for(context, cache, scan, setup.is_this_node); });
  return InventoryBuilder(context.settings, machines, setup, toolchain).build(scan);
}

}  // namespace cudashim::cli
