// Takes a separate inventory of each container image and project, and joins the results. So the compat driver
// or the compiler in one of them never counts for another.
#include <algorithm>

#include "loader/advice/findings.h"
#include "tables/directories.h"
#include "tools/cudashim/doctor/node_report.h"
#include "tools/cudashim/predict/archives.h"
#include "tools/cudashim/predict/container_setup.h"
#include "tools/cudashim/support/temporary.h"

namespace cudashim::cli {
namespace {

// An archive that a package has installed is only that package's data.
std::vector<Scan::File> without_data(const std::vector<Scan::File>& files) {
  std::vector<Package> packages;
  const auto owners = find_owners(mapped(files, &Scan::File::path), packages);
  std::vector<Scan::File> kept;
  for (std::size_t index = 0; index < files.size(); ++index) {
    const bool may_be_data =
        files[index].kind == InputKind::package || files[index].kind == InputKind::archive;
    if (!may_be_data || !owners[index] || files[index].was_named) kept.push_back(files[index]);
  }
  return kept;
}

void add_archives_and_judge(const Question& question, const Scan& scan, Inventory& inventory) {
  for (const Scan::File& archive : without_data(scan.archives))
    inventory.append(inventory_of_archive(question, archive));
  judge_together(inventory, question.context.settings, question.setup.is_this_node);
}

class Gatherer {
 public:
  Gatherer(const Question& question, const Sources& sources) : question_(question), sources_(sources) {}

  Inventory gather() {
    const auto& [context, machines, setup] = question_;
    Scan scan = scan_paths(sources_.paths);
    NodeSetup with_compat = setup;
    add_compat_drivers(scan, directories_to_search(context.settings), with_compat);
    all_ = inventory_of_files(context, scan, machines, with_compat);
    all_.python = {sources_.python_version,
                   machines.empty() ? CUDASHIM_MACHINE : processor_of(machines.front())};
    std::vector<ProjectFile> projects;
    for (const Scan::File& file : scan.separate) {
      if (file.kind == InputKind::directory)
        std::ranges::move(projects_in(file.path), std::back_inserter(projects));
      if (file.kind == InputKind::project_file)
        projects.push_back({file.path, *project_format_of(file.path)});
    }
    for (const std::string& file : sources_.requirements)
      projects.push_back({file, ProjectFormat::requirements});
    add_archives_and_judge({context, machines, with_compat}, scan, all_);
    for (const Scan::File& file : without_data(scan.separate)) {
      if (file.kind == InputKind::root_tree) add_tree(sandbox_in(file.path), file.path);
      if (file.kind == InputKind::container_image || file.kind == InputKind::archive)
        add_container_images(file.path);
    }
    for (const ProjectFile& file : projects) add_project(file);
    return std::move(all_);
  }

 private:
  // Apptainer can run any such directory.
  static ContainerImage sandbox_in(const Path& root) {
    ContainerImage image = image_in_tree(root);
    image.is_isolated = false;
    return image;
  }

  // What is installed says more than what would be.
  std::vector<ProjectFile> projects_in(const Path& directory) {
    ProjectFiles files = project_files_in(directory);
    const auto is_installed_there = [&](const InventoryFile& file) {
      return (file.owner || file.kind == Contents::Kind::binary) &&
             file.path.native().starts_with((directory / "").native());
    };
    if (std::ranges::any_of(all_.files, is_installed_there)) {
      for (const ProjectFile& file : std::exchange(files.to_read, {})) files.left_out.push_back(file.path);
    }
    for (const Path& file : files.left_out)
      all_.notes.push_back(file.string() + " was left out; to check it, give it as an argument");
    return files.to_read;
  }

  void add(Inventory part, Deployment deployment) {
    for (InventoryFile& file : part.files) file.deployment = 0;
    part.deployments = {std::move(deployment)};
    all_.append(std::move(part));
  }

  void add_tree(const ContainerImage& image, const Path& name) {
    Scan scan = scan_tree(image.root);
    ContainerSetup inside = setup_inside(image, name, question_.setup, question_.machines);
    add_compat_drivers(scan, inside.searched, inside.setup);
    Inventory part = inventory_of_files(question_.context, scan, inside.machines, inside.setup);
    add_archives_and_judge({question_.context, inside.machines, inside.setup}, scan, part);
    add_refusals(image, inside.machines, part);
    for (const Scan::File& inner : scan.separate)
      part.unreadable.push_back(
          {inner.path, "it is a container image inside another; copy it out to check it"});
    if (!image.unread_part.empty()) part.unreadable.push_back({image.root, image.unread_part});
    if (!part.files.empty())
      part.notes.push_back(words::baked_or_not(image.root, inside.deployment.is_baked));
    part.rename(image.root, name);
    add(std::move(part), std::move(inside.deployment));
  }

  // Any failure, such as a full disk, leaves only this one unread.
  void add_container_images(const Path& path) {
    try {
      const Temporary scratch = scratch_directory();
      const std::vector<ContainerImage> images =
          unpack_container_images(path, all_.python.processor, real_path(scratch.path()));
      for (const ContainerImage& image : images)
        add_tree(image, images.size() == 1 ? path : path / image.root.filename());
    } catch (const std::runtime_error& problem) {
      note_unread(path, problem);
    }
  }

  void add_project(const ProjectFile& file) {
    try {
      const Temporary scratch = scratch_directory();
      CudaVersion newest_driver = question_.machines.empty() ? releases().back().cuda : CudaVersion{};
      for (const Machine& machine : question_.machines)
        newest_driver = std::max(newest_driver, machine.driver.cuda);
      const std::vector<std::string> extras = mapped(sources_.extras, comparable_name);
      const ProjectRequest request{
          all_.python,
          {extras.begin(), extras.end()},
          newest_driver.str(),
          question_.context.installation.prefix / "share/cudashim/python/guarded_pip.py",
          real_path(scratch.path())};
      const ProjectContents project = read_project(file, request);
      Inventory part = inventory_of_packages(question_, project, request.scratch);
      find_missing_runtimes_by_name(part);
      judge_together(part, question_.context.settings, question_.setup.is_this_node);
      for (const auto& [place, why] : project.unread)
        part.unreadable.push_back({place, without_password(why)});
      part.notes.insert(part.notes.begin(), project.notes.begin(), project.notes.end());
      add(std::move(part), {project.file.path, project.file, {}, project.python.version});
    } catch (const std::runtime_error& problem) {
      note_unread(file.path, problem);
    }
  }

  void note_unread(const Path& path, const std::runtime_error& problem) {
    const auto* failure = dynamic_cast<const std::system_error*>(&problem);
    const bool is_full = failure && (failure->code().value() == ENOSPC || failure->code().value() == EDQUOT);
    all_.unreadable.push_back(
        {path, problem.what() + std::string(is_full ? ". Set TMPDIR to a larger disk" : "")});
  }

  const Question& question_;
  const Sources& sources_;
  Inventory all_;
};

}  // namespace

Inventory take_inventory(const Context& context, const Sources& sources, const std::vector<Machine>& machines,
                         const NodeSetup& setup) {
  Sources named = sources;
  if (sources.paths.empty() && sources.requirements.empty()) named.paths = {named_or_active_environment()};
  return Gatherer({context, machines, setup}, named).gather();
}

}  // namespace cudashim::cli
