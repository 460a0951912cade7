// A package is unpacked into a temporary directory, and then scanned like any other tree.
#include "tools/cudashim/predict/archives.h"

#include "loader/support/text.h"
#include "tools/cudashim/support/output_file.h"
#include "tools/cudashim/support/temporary.h"
#include "tools/cudashim/support/terminal.h"

namespace cudashim::cli {
namespace {

// The largest wheels unpack to about 5 GiB.
constexpr ArchiveLimits kPackageLimits{16, 1'000'000};

struct UnpackedPackage {
  Path root;
  std::optional<Package> package;
  Scan scan;
};

// uv has unpacked its wheels already. Throws std::runtime_error.
UnpackedPackage unpack(const Path& source, const Path& scratch) {
  UnpackedPackage unpacked{real_path(is_directory(source) ? source : scratch), {}, {}};
  const Path& root = unpacked.root;
  if (ArchiveLimits limits = kPackageLimits; !is_directory(source))
    apply_layer(source, root, limits, ArchiveRole::package);
  if (is_container_layout(root))
    throw BadArchive(
        "it is a container image with the name of a conda package; run bunzip2 on it, and check the result");
  for (const std::string& name : list_directory(root)) {
    if (name.ends_with(".dist-info"))
      unpacked.package = read_pip_metadata(MappedFile(root / name / "METADATA").bytes());
  }
  if (const auto record = read_conda_record(MappedFile(root / "info/index.json").bytes())) {
    unpacked.package = record;
    // It has the package's recipe and tests, which are not installed.
    std::filesystem::remove_all(root / "info");
  }
  unpacked.scan = scan_tree(root, true);
  return unpacked;
}

Inventory inventory_of_unpacked(const Question& question, const UnpackedPackage& unpacked, const Path& name) {
  Inventory inventory =
      inventory_of_files(question.context, unpacked.scan, question.machines, question.setup);
  inventory.packages.clear();
  if (unpacked.package) {
    Package& package = inventory.packages.emplace_back(*unpacked.package);
    package.is_importable = inventory.has_extension;
  }
  for (InventoryFile& file : inventory.files)
    file.owner = unpacked.package ? std::optional<std::size_t>(0) : std::nullopt;
  inventory.rename(unpacked.root, name);
  return inventory;
}

// Not every index gives hashes, and a file on this machine may have changed since it was locked.
std::string hash_of(const WantedPackage& package) {
  if (!package.is_local()) return package.hash;
  const MappedFile file(package.location);
  return file.error() == 0 ? digest({file.bytes()}) : "";
}

class ProjectPackages {
 public:
  ProjectPackages(const Question& question, const ProjectContents& project, const Path& scratch)
      : question_(question), project_(project), scratch_(scratch), cache_(question.context.settings) {
    for (const WantedPackage& wanted : project.packages) {
      const Path name = project.file.path / wanted.file_name();
      items_.push_back({wanted, name, {cache_, hash_of(wanted), name}});
    }
  }

  // One package's compiler may repair another's code, so all compilers must be known before any prediction.
  Inventory take() {
    fetch_where([](const Item& item) { return !item.remembered.compilers(); });
    for (Item& item : items_) {
      item.compilers = item.remembered.compilers().value_or(item.compilers);
      compilers_.insert(compilers_.end(), item.compilers.begin(), item.compilers.end());
    }
    const std::function<std::string()> compilers = [this] { return describe_compilers(); };
    for (Item& item : items_) item.inventory = item.remembered.inventory(question_, compilers);
    fetch_where(
        [](const Item& item) { return !item.inventory && !item.unpacked && item.why_unread.empty(); });
    Inventory all;
    for (Item& item : items_) {
      if (item.unpacked) {
        item.unpacked->scan.other_compilers = compilers_;
        item.inventory = inventory_of_unpacked(question_, *item.unpacked, item.name);
        if (item.inventory->is_all_read())
          item.remembered.store(question_, compilers, item.compilers, *item.inventory);
      }
      if (item.inventory) all.append(std::move(*item.inventory));
      if (!item.why_unread.empty()) all.unreadable.push_back({item.name, item.why_unread});
    }
    for (Package& package : all.packages) package.home = project_.file.path;
    return all;
  }

 private:
  struct Item {
    const WantedPackage& wanted;
    Path name;
    RememberedPackage remembered;
    std::vector<Compiler> compilers = {};
    std::optional<UnpackedPackage> unpacked = {};
    std::optional<Inventory> inventory = {};
    std::string why_unread = {};
  };

  void unpack_item(Item& item, const FetchedPackage& fetched) {
    item.why_unread = fetched.why_not;
    if (fetched.path.empty()) return;
    const Path directory = scratch_ / fmt::format("unpacked-{}", &item - items_.data());
    try {
      std::filesystem::create_directory(directory);
      item.unpacked = unpack(fetched.path, directory);
      item.compilers = compilers_among(item.unpacked->scan);
      rename_compilers(item.compilers, item.unpacked->root, item.name);
    } catch (const std::runtime_error& problem) {
      item.why_unread = problem.what();
      std::filesystem::remove_all(directory);
    }
  }

  void fetch_with(const FetchPackages& fetch, const std::vector<Item*>& items) {
    if (items.empty()) return;
    std::vector<FetchedPackage> fetched;
    try {
      fetched = fetch(mapped(items, [](const Item* item) { return item->wanted; }));
    } catch (const std::runtime_error& problem) {
      fetched.assign(items.size(), {{}, problem.what()});
    }
    ProgressBar progress(items.size());
    for (std::size_t index = 0; index < items.size(); ++index) {
      progress.advance();
      unpack_item(*items[index], fetched[index]);
      // The download is no longer needed, and a project's packages take gigabytes.
      if (std::error_code ignored; is_regular_file(fetched[index].path))
        std::filesystem::remove(fetched[index].path, ignored);
    }
  }

  void fetch_where(bool (*is_needed)(const Item&)) {
    std::vector<Item*> wheels, conda_packages;
    for (Item& item : items_) {
      if (!is_needed(item)) continue;
      if (item.wanted.is_local()) {
        unpack_item(item, {item.wanted.location});
      } else {
        (item.wanted.conda_spec.empty() ? wheels : conda_packages).push_back(&item);
      }
    }
    fetch_with(project_.fetch_wheels, wheels);
    fetch_with(project_.fetch_conda_packages, conda_packages);
  }

  // This machine's are told by their names and sizes, so that a new container with the same files counts as
  // the same.
  std::string describe_compilers() {
    if (!compilers_text_.empty()) return compilers_text_;
    compilers_text_ = "compilers " + question_.context.settings.compiler.string();
    for (const Compiler& compiler : compilers_)
      compilers_text_ +=
          fmt::format("\n{} {}", compiler.path.string(), compiler.version.value_or(CudaVersion{}).str());
    for (const Path& file : compilers_here(question_.context))
      compilers_text_ += fmt::format("\n{} {}", file.string(), file_id(file).value_or(FileId{}).size);
    return compilers_text_;
  }

  const Question& question_;
  const ProjectContents& project_;
  const Path& scratch_;
  Cache cache_;
  std::vector<Item> items_;
  std::vector<Compiler> compilers_;
  std::string compilers_text_;
};

}  // namespace

Inventory inventory_of_archive(const Question& question, const Scan::File& archive) {
  Inventory inventory;
  try {
    const Temporary scratch = scratch_directory();
    inventory = inventory_of_unpacked(question, unpack(archive.path, scratch.path()), archive.path);
    for (Package& package : inventory.packages) package.home = real_path(archive.path).parent_path();
    if (inventory.files.empty() && archive.was_named) inventory.unrelated.push_back(archive.path);
  } catch (const std::runtime_error& problem) {
    inventory.unreadable.push_back({archive.path, problem.what()});
  }
  return inventory;
}

Inventory inventory_of_packages(const Question& question, const ProjectContents& project,
                                const Path& scratch) {
  return ProjectPackages(question, project, scratch).take();
}

}  // namespace cudashim::cli
