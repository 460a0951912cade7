// Takes a separate inventory of each container image and requirements file, and merges the results. So the
// compat driver or the compiler in one of them never counts for another.
#include <algorithm>

#include "loader/driver/candidates.h"
#include "loader/support/text.h"
#include "tables/directories.h"
#include "tools/cudashim/deployed/container_image.h"
#include "tools/cudashim/deployed/requirements.h"
#include "tools/cudashim/doctor/node_report.h"
#include "tools/cudashim/predict/inventory.h"

namespace cudashim::cli {
namespace {

// Paths below the temporary directory `root` are renamed to lie below `name`, which the user knows.
void merge(Inventory& whole, Inventory part, const Path& root, const Path& name) {
  const auto renamed = [&](std::string text) {
    for (std::size_t at = 0; (at = text.find(root.native(), at)) != std::string::npos;
         at += name.native().size())
      text.replace(at, root.native().size(), name.native());
    return text;
  };
  for (InventoryFile& file : part.files) {
    file.path = renamed(file.path);
    if (file.owner) *file.owner += whole.packages.size();
    for (Prediction& prediction : file.predictions) prediction.reason = renamed(prediction.reason);
    whole.files.push_back(std::move(file));
  }
  for (Package& package : part.packages) package.home = renamed(package.home);
  std::ranges::move(part.packages, std::back_inserter(whole.packages));
  for (const UnreadFile& file : part.unreadable)
    whole.unreadable.push_back({renamed(file.path), file.why, file.matters});
  for (const std::string& note : part.notes) whole.notes.push_back(renamed(note));
  whole.missing.insert(part.missing.begin(), part.missing.end());
}

// Applies a container image's variables. Those that the user has set win.
NodeSetup with_variables(NodeSetup setup, const Environment& variables) {
  const auto of_image = [&](const char* name) { return environment(name) ? std::nullopt : variables(name); };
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

// The directories that these variables tell the shim to search. `root` is empty outside a container image.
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

struct Gatherer {
  void gather(const Sources& sources) {
    const Scan scan = scan_paths(sources.paths);
    all = inventory_with_compat(scan, setup, directories_in_variables({}, environment));
    std::vector<Package> packages;
    const auto owners = find_owners(mapped(scan.separate, &Scan::File::path), packages);
    for (std::size_t index = 0; index < owners.size(); ++index) {
      const Path& path = scan.separate[index].path;
      const InputKind kind = scan.separate[index].kind;
      if (kind == InputKind::root_tree) add_tree({path, variables_in_tree(path)}, path);
      if (kind == InputKind::requirements) add_requirements(path);
      // An archive that a package has installed is that package's data.
      if (kind == InputKind::container_image || (kind == InputKind::archive && !owners[index]))
        add_container_images(path);
    }
    for (const std::string& file : sources.requirements) add_requirements(file);
  }

  Inventory inventory_with_compat(Scan scan, NodeSetup with_compat, const std::vector<Path>& searched) const {
    for (const Scan::File& file : scan.files) {
      if (!is_compat_driver(file.path)) continue;
      const DriverFile driver = inspect_driver_file(file.path, version_in_name(real_path(file.path)));
      if (!driver.version) continue;
      if (does_shim_look_in(real_path(file.path.parent_path()), searched)) {
        with_compat.compat_drivers.push_back(
            {.path = file.path, .file = driver, .in_compat_directory = true});
      } else {
        scan.left_out.push_back("the shim does not look for a compat driver in " +
                                file.path.parent_path().string() +
                                "; to use the one there, add that directory to CUDASHIM_SEARCH_PATH");
      }
    }
    return inventory_of_files(context, scan, machines, with_compat);
  }

  void add_tree(const ContainerImage& image, const Path& name) {
    const Scan scan = scan_tree(image.root);
    const Environment variables = [&](const char* variable) {
      return image.variables.contains(variable) ? std::optional(image.variables.at(variable)) : std::nullopt;
    };
    Inventory part = inventory_with_compat(scan, with_variables(setup, variables),
                                           directories_in_variables(image.root, variables));
    for (const Scan::File& inner : scan.separate)
      part.unreadable.push_back(
          {inner.path, "it is a container image inside another; copy it out to check it"});
    if (!image.unread_part.empty()) part.unreadable.push_back({image.root, image.unread_part});
    merge(all, std::move(part), image.root, name);
  }

  void add_container_images(const Path& path) {
    const Temporary scratch = scratch_directory();
    try {
      const std::vector<ContainerImage> images = unpack_container_images(path, scratch.path());
      for (const ContainerImage& image : images)
        add_tree(image, images.size() == 1 ? path : path / image.root.filename());
    } catch (const BadArchive& problem) {
      all.unreadable.push_back({path, problem.what()});
    }
  }

  void add_requirements(const Path& file) {
    const Temporary scratch = scratch_directory();
    try {
      const FetchedRequirements fetched = fetch_requirements(file, scratch.path());
      if (!fetched.note.empty()) all.notes.push_back(fetched.note);
      for (const auto& [place, why] : fetched.unread) all.unreadable.push_back({place, why});
      merge(all, inventory_of_files(context, scan_paths({fetched.directory}), machines, setup),
            fetched.directory, file);
    } catch (const std::runtime_error& problem) {
      all.unreadable.push_back({file, problem.what()});
    }
  }

  const Context& context;
  const std::vector<Machine>& machines;
  const NodeSetup& setup;
  Inventory all = {};
};

}  // namespace

Inventory take_inventory(const Context& context, const Sources& sources, const std::vector<Machine>& machines,
                         const NodeSetup& setup) {
  const bool names_nothing = sources.paths.empty() && sources.requirements.empty();
  Gatherer gatherer{context, machines, setup};
  gatherer.gather(names_nothing ? Sources{{named_or_active_environment()}, {}} : sources);
  return std::move(gatherer.all);
}

}  // namespace cudashim::cli
