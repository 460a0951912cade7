// Takes an inventory of each thing that a command names by itself, so that one image's compat driver or
// compiler never counts for another, and puts the results together.
#include <algorithm>

#include "loader/driver/candidates.h"
#include "loader/support/text.h"
#include "tables/directories.h"
#include "tools/cudashim/deployed/images.h"
#include "tools/cudashim/deployed/requirements.h"
#include "tools/cudashim/doctor/node_report.h"
#include "tools/cudashim/predict/inventory.h"

namespace cudashim::cli {
namespace {

// With its paths as the user would name them: below `name`, and not below `root`.
void merge(Inventory& all, Inventory part, const Path& root, const Path& name) {
  const auto renamed = [&](std::string text) {
    for (std::size_t at = 0; (at = text.find(root.native(), at)) != std::string::npos;
         at += name.native().size())
      text.replace(at, root.native().size(), name.native());
    return text;
  };
  for (InventoryFile& file : part.files) {
    file.path = renamed(file.path);
    if (file.owner) *file.owner += all.packages.size();
    for (Prediction& prediction : file.predictions) prediction.reason = renamed(prediction.reason);
    all.files.push_back(std::move(file));
  }
  for (Package& package : part.packages) package.home = renamed(package.home);
  std::ranges::move(part.packages, std::back_inserter(all.packages));
  for (const UnreadFile& file : part.unreadable)
    all.unreadable.push_back({renamed(file.path), file.why, file.matters});
  for (const std::string& note : part.notes) all.notes.push_back(renamed(note));
  all.missing.insert(part.missing.begin(), part.missing.end());
}

// A program in the image gets its variables, unless the user's own stand.
NodeSetup with_variables(NodeSetup setup, const ImageVariables& variables) {
  const auto of_image = [&](const char* name) {
    return variables.contains(name) && !environment(name) ? std::optional(variables.at(name)) : std::nullopt;
  };
  const Settings settings = parse_settings(of_image, {});
  if (of_image("CUDASHIM_PTX")) setup.policy = settings.ptx;
  if (of_image("CUDASHIM_RETARGET")) setup.retarget = settings.retarget;
  if (of_image("CUDASHIM_COMPAT")) setup.compat = settings.compat;
  if (settings.mode != Mode::on)
    std::tie(setup.policy, setup.compat) = std::pair(PtxPolicy::off, CompatPolicy::off);
  setup.switches.forced |= of_image("CUDA_FORCE_PTX_JIT") == "1";
  setup.switches.disabled |= of_image("CUDA_DISABLE_PTX_JIT") == "1";
  return setup;
}

// The directories that a tree's or this shell's variables send the shim to.
std::vector<Path> directories_in_variables(const Path& root, const Environment& variables) {
  std::vector<Path> directories;
  for (const char* name :
       {"LD_LIBRARY_PATH", "CUDASHIM_SEARCH_PATH", "CUDA_HOME", "CUDA_PATH", "CONDA_PREFIX"}) {
    const std::string value = variables(name).value_or("");
    for (const std::string_view entry : split(value, ":"))
      directories.push_back(real_path(root.empty() ? Path(entry) : root / Path(entry).relative_path()));
  }
  return directories;
}

bool does_shim_look_in(const Path& directory, const std::vector<Path>& named) {
  if (std::ranges::count(named, directory) > 0 || contains(directory.native(), "/share/cudashim/compat/"))
    return true;
  return std::ranges::any_of(kCompatSubdirectories, [&](const std::string& below) {
    if (!directory.native().ends_with('/' + below)) return false;
    const Path prefix = directory.native().substr(0, directory.native().size() - below.size() - 1);
    const bool is_usual_toolkit = prefix.parent_path().native().ends_with("/usr/local") &&
                                  prefix.filename().native().starts_with("cuda");
    return is_usual_toolkit || is_conda_prefix(prefix) || std::ranges::count(named, prefix) > 0;
  });
}

class Gatherer {
 public:
  Gatherer(const Context& context, const std::vector<Machine>& machines, const NodeSetup& setup)
      : context_(context), machines_(machines), setup_(setup) {}

  Inventory gather(const std::vector<std::string>& paths, const std::vector<std::string>& requirements) {
    const Scan scan = scan_paths(paths);
    all_ = inventory_with_compat(scan, setup_, directories_in_variables({}, environment));
    // An archive that a package has installed is that package's data.
    std::vector<Package> packages;
    const auto owners = scan.images.empty() ? std::vector<std::optional<std::size_t>>()
                                            : find_owners(mapped(scan.images, &Scan::File::path), packages);
    for (std::size_t index = 0; index < owners.size(); ++index) {
      const Scan::File& image = scan.images[index];
      if (image.was_named || !owners[index] || is_named_like_image(image.path)) add_image(image);
    }
    for (const Path& tree : scan.trees) add_tree({tree, variables_in_tree(tree)}, tree);
    for (const Path& file : scan.requirements) add_requirements(file);
    for (const std::string& file : requirements) add_requirements(file);
    return std::move(all_);
  }

 private:
  Inventory inventory_with_compat(const Scan& scan, NodeSetup setup, const std::vector<Path>& named) const {
    std::vector<std::string> notes;
    for (const Scan::File& file : scan.files) {
      const DriverFile driver = is_compat_driver(file.path)
                                    ? inspect_driver_file(file.path, version_in_name(real_path(file.path)))
                                    : DriverFile{};
      if (!driver.version) continue;
      if (does_shim_look_in(real_path(file.path.parent_path()), named)) {
        setup.compat_drivers.push_back({.path = file.path, .file = driver, .in_compat_directory = true});
      } else {
        notes.push_back(fmt::format(
            "the shim does not look for a compat driver in {}, unless CUDASHIM_SEARCH_PATH names it",
            file.path.parent_path().string()));
      }
    }
    Inventory inventory = inventory_of_files(context_, scan, machines_, setup);
    std::ranges::move(notes, std::back_inserter(inventory.notes));
    return inventory;
  }

  void add_tree(const UnpackedImage& image, const Path& name) {
    const Scan scan = scan_tree(image.root);
    const auto of_image = [&](const char* variable) {
      return image.variables.contains(variable) ? std::optional(image.variables.at(variable)) : std::nullopt;
    };
    Inventory part = inventory_with_compat(scan, with_variables(setup_, image.variables),
                                           directories_in_variables(image.root, of_image));
    for (const Scan::File& inner : scan.images) {
      part.unreadable.push_back({inner.path, "it is an image within an image; name it by itself"});
    }
    for (const std::string& why : image.left_out) part.unreadable.push_back({image.root, why});
    merge(all_, std::move(part), image.root, name);
  }

  void add_image(const Scan::File& image) {
    const Temporary scratch = scratch_directory();
    try {
      const std::vector<UnpackedImage> trees = unpack_image(image.path, scratch.path());
      for (const UnpackedImage& tree : trees)
        add_tree(tree, trees.size() == 1 ? image.path : image.path / tree.root.filename());
    } catch (const BadArchive& problem) {
      all_.unreadable.push_back({image.path, problem.what()});
    }
  }

  void add_requirements(const Path& file) {
    const Temporary scratch = scratch_directory();
    try {
      const FetchedRequirements fetched = fetch_requirements(file, scratch.path());
      if (!fetched.note.empty()) all_.notes.push_back(fetched.note);
      for (const auto& [place, why] : fetched.unread) all_.unreadable.push_back({place, why});
      merge(all_, inventory_of_files(context_, scan_paths({fetched.directory}), machines_, setup_),
            fetched.directory, file);
    } catch (const std::runtime_error& problem) {
      all_.unreadable.push_back({file, problem.what()});
    }
  }

  const Context& context_;
  const std::vector<Machine>& machines_;
  const NodeSetup& setup_;
  Inventory all_;
};

}  // namespace

Inventory take_inventory(const Context& context, const Sources& sources, const std::vector<Machine>& machines,
                         const NodeSetup& setup) {
  const bool names_nothing = sources.paths.empty() && sources.requirements.empty();
  return Gatherer(context, machines, setup)
      .gather(names_nothing ? std::vector{named_or_active_environment()} : sources.paths,
              sources.requirements);
}

}  // namespace cudashim::cli
