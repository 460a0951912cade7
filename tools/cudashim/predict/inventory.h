// The files that concern CUDA, with a prediction for each file on each machine. `check` and `matrix` print
// it.
#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "loader/environment/packages.h"
#include "loader/image/image.h"
#include "loader/support/files.h"
#include "loader/support/settings.h"
#include "tools/cudashim/deployed/container_image.h"
#include "tools/cudashim/deployed/input_kind.h"
#include "tools/cudashim/predict/prediction.h"
#include "tools/cudashim/projects/project.h"

namespace cudashim::cli {

// What is known about when a package loads one of its files.
enum class Loading : std::uint8_t {
  // It is no extension module and none links it, or the package's Python code goes on without it.
  perhaps,
  // It is an extension module, or one links it.
  with_extension,
  // That extension module is loaded whenever the package is imported.
  at_import,
};

struct MissingRuntime {
  std::string name;
  // The major version of the runtime that the environment has instead; 0 for none.
  int installed_major = 0;
};

struct InventoryFile {
  // For a member of an archive, this is ARCHIVE/MEMBER.
  Path path;
  Contents::Kind kind = Contents::Kind::other;
  bool was_named = false;
  bool is_damaged = false;
  std::size_t modules = 0;
  int runtime_major = 0;
  // Of NVRTC and NVVM, and of nvJitLink.
  std::optional<CudaVersion> compiler, linker;
  // The name by which it links the runtime, if it does. The second is set if that is installed nowhere.
  std::string linked_runtime;
  std::optional<MissingRuntime> missing_runtime;
  // PyTorch's symbols that it needs, unless it is PyTorch's own.
  std::vector<std::string> torch_imports;
  Loading loading = Loading::perhaps;
  CodeListing code;
  // Indexes into the inventory's packages and deployments.
  std::optional<std::size_t> owner, deployment;
  // Both have one entry for each machine.
  std::vector<Prediction> predictions;
  std::vector<Coverage> coverage;
};

struct UnreadFile {
  Path path;
  std::string why;
  // It might hold GPU code, so the verdict cannot be that everything runs.
  bool matters = true;
};

// A project or a container image. A cure for one of its packages must change the file that it is built from.
struct Deployment {
  Path name;
  // Exactly one of the two is set.
  std::optional<ProjectFile> project = {};
  std::optional<ContainerImage> image = {};
  // Of a project.
  std::string python_version = {};
  // Of an image, which keeps only the variables that cudashim looks at.
  bool is_baked = false;
  CompatPolicy compat = CompatPolicy::automatic;
};

struct Inventory {
  std::vector<InventoryFile> files;
  // Packages that do not use CUDA are included, since they may require ones that do.
  std::vector<Package> packages;
  // Paths that the user has named, and that do not use CUDA.
  std::vector<Path> unrelated;
  std::vector<UnreadFile> unreadable;
  // Remarks that do not change the verdict.
  std::vector<std::string> notes;
  // Libraries that a program needs, and that were not found. A job may still get them from `module load`.
  std::set<std::string> missing;
  std::vector<Deployment> deployments;
  // What the markers of requirements are evaluated for, where a package's place does not tell.
  PythonTarget python;

  // These three wait for judge_together. The first has hashes, since PyTorch has a hundred thousand long
  // names.
  std::vector<std::size_t> torch_exports;
  std::vector<std::string> with_unsupported_code, opening_driver;
  bool has_extension = false;
  // Whether another set of compilers might have led to other predictions.
  bool depends_on_compilers = false;

  // Paths below the temporary directory `root` are renamed to lie below `name`, which the user knows.
  void rename(const Path& root, const Path& name);
  void append(Inventory part);

  bool is_complete() const;
  // It is complete, and no file is damaged.
  bool is_all_read() const;
};

struct Sources {
  std::vector<std::string> paths;
  // pip's requirements files, whatever their names.
  std::vector<std::string> requirements;
  // For a project.
  std::string python_version = {};
  std::vector<std::string> extras = {};
};

// sources.cpp
// With no sources, this takes the active environment. Compilers and compat drivers among the files count as
// being on the machines, but are never run. The machines must all have the same processor.
Inventory take_inventory(const Context& context, const Sources& sources, const std::vector<Machine>& machines,
                         const NodeSetup& setup);

// scan.cpp
struct Scan {
  struct File {
    Path path;
    // The user has named it; it was not only found in a directory.
    bool was_named = false;
    // It is from a container image or an archive, so its links and run paths do not refer to this machine's
    // files.
    bool is_unpacked = false;
    InputKind kind = InputKind::file;
  };

  // A file with several names is listed once.
  std::vector<File> files;
  // Wheels and conda packages.
  std::vector<File> archives;
  // Container images, projects' files, and named directories, which may be projects. Each gets an inventory
  // of its own.
  std::vector<File> separate;
  // They will be installed beside these files.
  std::vector<Compiler> other_compilers;
  std::vector<Path> unreadable;
  // Remarks about what is checked only if it is named, such as a conda installation's other environments.
  std::vector<std::string> left_out;
};

bool is_compat_driver(const Path& path);

// Throws WrongUse for a path that does not exist.
Scan scan_paths(const std::vector<std::string>& paths);
// Scans an unpacked container image, or an unpacked wheel or conda package.
Scan scan_tree(const Path& root, bool is_package = false);

// inventory.cpp
// Each file is judged by itself.
Inventory inventory_of_files(const Context& context, const Scan& scan, const std::vector<Machine>& machines,
                             const NodeSetup& setup);
std::vector<Compiler> compilers_among(const Scan& scan);
// This machine's own, which can say whether PTX is valid.
std::vector<Path> compilers_here(const Context& context);

// misfits.cpp
// Fails the files that would work alone, but not with what is installed beside them. It is called once, when
// the inventory has all of an environment's files.
void judge_together(Inventory& inventory, const Settings& settings, bool is_this_node);
// For a project, whose packages are never installed, so that the system loader cannot be asked.
void find_missing_runtimes_by_name(Inventory& inventory);
// The frameworks that were built without CUDA, leaving out those that the user cannot have meant for a GPU.
std::vector<const Package*> cpu_builds(const Inventory& inventory);
bool is_meant_for_gpu(const Package& framework, std::span<const Package> packages);

// dependencies.cpp
// The libraries that a binary would load, as the system loader and the shim would find them.
struct Dependencies {
  // Indirect dependencies are included.
  std::vector<Path> files;
  // What the shim does to make it load; empty if it loads as it is, or not at all.
  std::string cure;
  // A sentence for each library that is missing or too old.
  std::vector<std::string> problems;
  std::vector<std::string> missing = {};
  // Why it cannot start, if a library was found but is unusable.
  std::string fatal = {};
  std::string remedy = {};
  // Set if it needs a runtime that a job is not going to have.
  std::optional<MissingRuntime> missing_runtime = {};
  std::vector<std::string> missing_from_nvidia = {};
};

// Without `lists_files`, this looks only at NVIDIA's libraries. Local toolkits count only for this node.
Dependencies dependencies_of(const Path& binary, bool lists_files, bool is_this_node,
                             const Settings& settings);

}  // namespace cudashim::cli
