// Every file below some paths, on every one of some machines. `check` and `matrix` are two views of it.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "loader/environment/packages.h"
#include "loader/image/image.h"
#include "loader/support/files.h"
#include "loader/support/settings.h"
#include "tools/cudashim/predict/prediction.h"

namespace cudashim::cli {

struct InventoryFile {
  // For a member of an archive, the archive's path and then its own.
  Path path;
  Contents::Kind kind = Contents::Kind::other;
  bool was_named = false;
  bool is_damaged = false;
  std::size_t modules = 0;
  int runtime_major = 0;
  CodeListing code;
  // An index into the inventory's packages.
  std::optional<std::size_t> owner;
  // One of each for each machine.
  std::vector<Prediction> predictions;
  std::vector<Coverage> coverage;
};

struct UnreadFile {
  Path path;
  std::string why;
  // It might hold GPU code, so nothing can be vouched for.
  bool matters = true;
};

struct Inventory {
  std::vector<InventoryFile> files;
  // With those that hold nothing of CUDA's, through which one may require another.
  std::vector<Package> packages;
  // Named on the command line, but holding nothing of CUDA's.
  std::vector<Path> unrelated;
  std::vector<UnreadFile> unreadable;
  // What is worth knowing, and changes no verdict.
  std::vector<std::string> notes;
  // The libraries that a program needs, and that are not there. A job may still get them, as from `module
  // load`.
  std::set<std::string> missing;

  bool is_complete() const;
  // Nor is any file damaged.
  bool is_all_read() const;
};

struct Sources {
  std::vector<std::string> paths;
  // pip's requirements files, whatever their names.
  std::vector<std::string> requirements;
};

// sources.cpp
// The compilers and compat drivers among the files count as present, and are never run. With no sources, it
// is of the active environment.
Inventory take_inventory(const Context& context, const Sources& sources, const std::vector<Machine>& machines,
                         const NodeSetup& setup);

// scan.cpp
struct Scan {
  struct File {
    Path path;
    // On the command line, and not merely below a directory.
    bool was_named = false;
    // Its links and run paths mean the image's files, and not this machine's.
    bool is_in_image = false;
  };

  // Each file once, whatever its names.
  std::vector<File> files;
  std::vector<Path> unreadable;
  // What has to be unpacked or fetched first, and the unpacked images that were named. None of it is in
  // `files`.
  std::vector<File> images;
  std::vector<Path> requirements;
  std::vector<Path> trees;
  // A sentence for each thing that is checked only if it is named, such as a conda installation's other
  // environments.
  std::vector<std::string> left_out;
};

bool is_compat_driver(const Path& path);
bool is_package_file(const Path& path);

// Throws WrongUse for a path that does not exist.
Scan scan_paths(const std::vector<std::string>& paths);
// Of an unpacked image.
Scan scan_tree(const Path& root);

// inventory.cpp
Inventory inventory_of_files(const Context& context, const Scan& scan, const std::vector<Machine>& machines,
                             const NodeSetup& setup);

// dependencies.cpp
// The libraries that a binary would load, as the system loader and the shim would find them.
struct Dependencies {
  // At any depth.
  std::vector<Path> files;
  // What the shim does to make it load; empty if it loads as it is, or not at all.
  std::string cure;
  // A sentence for each library that is missing or too old.
  std::vector<std::string> problems;
  std::vector<std::string> missing = {};
  // Why it cannot start: a library is there, and will not do.
  std::string fatal = {};
  std::string remedy = {};
};

// Unless `lists_files`, only NVIDIA's libraries are looked at. Another node has none of this machine's
// toolkits.
Dependencies dependencies_of(const Path& binary, bool lists_files, bool is_this_node,
                             const Settings& settings);

}  // namespace cudashim::cli
