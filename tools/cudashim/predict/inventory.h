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
#include "tools/cudashim/deployed/input_kind.h"
#include "tools/cudashim/predict/prediction.h"

namespace cudashim::cli {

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
  // Set if the runtime that it links is installed nowhere.
  std::optional<Explanation> missing_runtime;
  CodeListing code;
  // An index into the inventory's packages.
  std::optional<std::size_t> owner;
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

  bool is_complete() const;
  // It is complete, and no file is damaged.
  bool is_all_read() const;
};

struct Sources {
  std::vector<std::string> paths;
  // pip's requirements files, whatever their names.
  std::vector<std::string> requirements;
};

// sources.cpp
// With no sources, this takes the active environment. Compilers and compat drivers among the files count as
// being on the machines, but are never run.
Inventory take_inventory(const Context& context, const Sources& sources, const std::vector<Machine>& machines,
                         const NodeSetup& setup);

// scan.cpp
struct Scan {
  struct File {
    Path path;
    // The user has named it; it was not only found in a directory.
    bool was_named = false;
    // Its links and run paths refer to a container image's files, and not to this machine's.
    bool is_in_container = false;
    InputKind kind = InputKind::file;
  };

  // Plain files and packages. A file with several names is listed once.
  std::vector<File> files;
  // Container images and requirements files. Each gets an inventory of its own.
  std::vector<File> separate;
  std::vector<Path> unreadable;
  // Remarks about what is checked only if it is named, such as a conda installation's other environments.
  std::vector<std::string> left_out;
};

bool is_compat_driver(const Path& path);

// Throws WrongUse for a path that does not exist.
Scan scan_paths(const std::vector<std::string>& paths);
// Scans an unpacked container image.
Scan scan_tree(const Path& root);

// inventory.cpp
Inventory inventory_of_files(const Context& context, const Scan& scan, const std::vector<Machine>& machines,
                             const NodeSetup& setup);

// misfits.cpp
// Fails the files that would work alone, but not with what is installed beside them. They must have their
// owners.
void fail_misfits(Inventory& inventory, const Settings& settings, bool is_this_node);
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
  std::optional<Explanation> missing_runtime = {};
  std::vector<std::string> missing_from_nvidia = {};
};

// Without `lists_files`, this looks only at NVIDIA's libraries. Local toolkits count only for this node.
Dependencies dependencies_of(const Path& binary, bool lists_files, bool is_this_node,
                             const Settings& settings);

}  // namespace cudashim::cli
