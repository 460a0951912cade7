// Builds the inventory from a scan. It reads each file once, and predicts for all machines. Then it follows
// programs to their libraries, and finds each file's package.
#include "tools/cudashim/predict/inventory.h"

#include <elf.h>

#include <algorithm>
#include <cstring>

#include "loader/libraries/names.h"
#include "tools/cudashim/doctor/node_report.h"
#include "tools/cudashim/predict/extensions.h"
#include "tools/cudashim/predict/loading.h"
#include "tools/cudashim/support/output_file.h"
#include "tools/cudashim/support/terminal.h"

namespace cudashim::cli {
namespace {

constexpr const char* kWrongContents =
    "its contents do not match its name: it is not the kind of file that its suffix says. It may be damaged, "
    "so install or download it again";

bool has_compilers_name(const Path& path) {
  return path.filename() == "ptxas" || compiler_kind(path) != CompilerKind::ptxas;
}

// Any compiler here can say whether PTX is valid, even if the code is to run elsewhere.
Compilers compilers_for(const Context& context, const Cache& cache, const Scan& scan,
                        const NodeSetup& setup) {
  std::vector<Path> here = compilers_here(context);
  const bool is_only_one = !context.settings.compiler.empty() && setup.container_root.empty();
  std::vector<Compiler> inspected = is_only_one ? std::vector<Compiler>() : compilers_among(scan);
  // A file that is being judged is never run.
  for (const Scan::File& file : scan.files) {
    if (!has_compilers_name(file.path) && !is_only_one) continue;
    const bool is_here =
        std::erase_if(here, [&](const Path& compiler) { return same_file(compiler, file.path); }) > 0;
    if (is_here && is_only_one) inspected.push_back(read_compiler(file.path));
  }
  Compilers compilers{{}, ask_compilers(context, cache, here)};
  if (setup.is_this_node || is_only_one) compilers.on_target_node = compilers.judges;
  compilers.on_target_node.insert(compilers.on_target_node.end(), inspected.begin(), inspected.end());
  return compilers;
}

bool is_framework_directory(const Path& directory) {
  return std::ranges::count(split("torch jaxlib tensorflow onnxruntime", " "),
                            directory.filename().native()) > 0;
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
      const bool may_lead_to_code = kind != InputKind::file && kind != InputKind::project_file;
      note_unreadable(path, strerror(EACCES),
                      may_lead_to_code || !path.has_extension() || is_named_like_code(path));
    }
    for (const std::string& note : scan.left_out) add_note(note);
    ProgressBar progress(scan.files.size());
    for (const Scan::File& file : scan.files) {
      progress.advance();
      if (file.was_named || !is_compat_driver(file.path)) add_file(file);
      if (file.path.native().ends_with("/__init__.py") && is_framework_directory(file.path.parent_path()))
        files_of_frameworks_.push_back(file.path);
    }
    for (const Binary& binary : binaries_) add_dependencies(binary);
    add_owners();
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

  std::size_t add_contents(const Path& name, const Contents& contents, bool was_named) {
    InventoryFile& file = inventory_.files.emplace_back();
    file.path = name;
    file.kind = contents.kind;
    file.was_named = was_named;
    file.is_damaged = !contents.damage.empty();
    file.runtime_major = contents.runtime_major;
    std::tie(file.compiler, file.linker) = std::pair(contents.generates_ptx, contents.links_code_up_to);
    for (const std::string& needed : contents.needed) {
      if (needed.starts_with("libcudart.")) file.linked_runtime = needed;
    }
    if (contents.only_opens_driver) inventory_.opening_driver.push_back(name.filename());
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
    const Contents contents = read_contents(path, file);
    note_clashing_symbol(contents);
    concerns_cuda_[identity] = contents.concerns_cuda();
    Binary binary{scanned, std::nullopt,
                  contents.is_program || (scanned.was_named && !contents.concerns_cuda())};
    if (contents.concerns_cuda()) binary.index = add_contents(path, contents, scanned.was_named);
    add_torch_symbols(contents, binary.index, inventory_);
    links_.add(contents, binary.index);
    inventory_.has_extension |= contents.is_extension;

    const bool may_need_cure = std::ranges::any_of(contents.needed, nvidia_library);
    const bool has_dependencies = !contents.needed.empty() && (binary.is_followed || may_need_cure);
    if (has_dependencies && !is_dependency && !scanned.is_unpacked) {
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
        inventory_.with_unsupported_code.push_back(file.path.filename());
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

  void add_owners() {
    std::vector<Path> paths = mapped(inventory_.files, &InventoryFile::path);
    const std::vector<Extension> extensions = links_.extensions_with_gpu_code();
    for (const Extension& extension : extensions) paths.push_back(extension.path);
    // So that the packages are known even where none uses CUDA.
    paths.insert(paths.end(), files_of_frameworks_.begin(), files_of_frameworks_.end());
    const auto owners = find_owners(paths, inventory_.packages);
    auto owner = owners.begin();
    for (InventoryFile& file : inventory_.files) file.owner = *owner++;
    PythonImports imports;
    for (const Extension& extension : extensions) {
      const std::optional<std::size_t> package = *owner++;
      if (package) inventory_.packages[*package].is_importable = true;
      // A package's only file is never excused, so its Python code need not be read.
      if (std::ranges::count(inventory_.files, package, &InventoryFile::owner) < 2) continue;
      const Loading loading = imports.loading_of(extension.path);
      for (const std::size_t index : extension.files) {
        InventoryFile& file = inventory_.files[index];
        if (file.owner == package && file.loading != Loading::at_import && loading != Loading::perhaps)
          file.loading = loading;
      }
    }
  }

  const std::vector<Machine>& machines_;
  const NodeSetup& setup_;
  Toolchain& toolchain_;
  const Settings& settings_;
  Inventory inventory_;
  std::vector<Binary> binaries_;
  std::vector<Path> files_of_frameworks_;
  LibraryLinks links_;
  // For each file that has been read, by its device and inode.
  std::map<std::string, bool> concerns_cuda_;
};

}  // namespace

bool Inventory::is_complete() const { return std::ranges::none_of(unreadable, &UnreadFile::matters); }

bool Inventory::is_all_read() const {
  return is_complete() && std::ranges::none_of(files, &InventoryFile::is_damaged);
}

void Inventory::rename(const Path& root, const Path& name) {
  const auto rename_in = [&](auto& place) {
    std::string text = place;
    for (std::size_t at = 0; (at = text.find(root.native(), at)) != std::string::npos;
         at += name.native().size())
      text.replace(at, root.native().size(), name.native());
    place = text;
  };
  for (InventoryFile& file : files) {
    rename_in(file.path);
    for (Prediction& prediction : file.predictions) rename_in(prediction.reason);
  }
  for (Package& package : packages) rename_in(package.home);
  for (UnreadFile& file : unreadable) rename_in(file.path);
  std::ranges::for_each(notes, rename_in);
}

void Inventory::append(Inventory part) {
  for (InventoryFile& file : part.files) {
    if (file.owner) *file.owner += packages.size();
    if (file.deployment) *file.deployment += deployments.size();
  }
  const auto take = [&](auto Inventory::* list) {
    std::ranges::move(part.*list, std::back_inserter(this->*list));
  };
  take(&Inventory::files);
  take(&Inventory::packages);
  take(&Inventory::unrelated);
  take(&Inventory::unreadable);
  take(&Inventory::notes);
  take(&Inventory::deployments);
  take(&Inventory::torch_exports);
  take(&Inventory::with_unsupported_code);
  take(&Inventory::opening_driver);
  missing.merge(part.missing);
}

std::vector<Compiler> compilers_among(const Scan& scan) {
  std::vector<Compiler> compilers;
  for (const Scan::File& file : scan.files) {
    if (has_compilers_name(file.path)) compilers.push_back(read_compiler(file.path));
  }
  compilers.insert(compilers.end(), scan.other_compilers.begin(), scan.other_compilers.end());
  return compilers;
}

std::vector<Path> compilers_here(const Context& context) {
  return compiler_files(context.settings, compiler_search(decide(context)));
}

Inventory inventory_of_files(const Context& context, const Scan& scan, const std::vector<Machine>& machines,
                             const NodeSetup& setup) {
  bool has_asked = false;
  Toolchain toolchain(context, [&](const Cache& cache) {
    has_asked = true;
    return compilers_for(context, cache, scan, setup);
  });
  Inventory inventory = InventoryBuilder(context.settings, machines, setup, toolchain).build(scan);
  inventory.depends_on_compilers = has_asked;
  return inventory;
}

}  // namespace cudashim::cli
