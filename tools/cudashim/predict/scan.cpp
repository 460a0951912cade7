// The first stage of `check` and `matrix`. It walks the given paths, and lists what is to be read.
#include "tools/cudashim/predict/inventory.h"

#include <cstring>

#include "loader/driver/candidates.h"
#include "tools/cudashim/support/snapshot.h"
#include "tools/cudashim/support/terminal.h"

namespace cudashim::cli {
namespace {

struct Walker {
  void walk(const Path& path) {
    struct stat status{};
    if (stat(path.c_str(), &status) != 0)
      throw WrongUse("cannot read " + path.string() + ": " + strerror(errno));
    root = path;
    const InputKind kind = kind_of_input(path, S_ISDIR(status.st_mode), Origin::named);
    if (kind == InputKind::directory || is_unpacked) {
      visit(path, status);
      if (!is_unpacked) add({path, true, false, kind});
    } else {
      seen.emplace(status.st_dev, status.st_ino);
      add({path, true, false, kind});
    }
  }

  void add(const Scan::File& file) {
    if (file.kind == InputKind::file) return scan.files.push_back(file);
    (file.kind == InputKind::package ? scan.archives : scan.separate).push_back(file);
  }

  void visit(const Path& path, const struct stat& status) {
    const bool is_directory = S_ISDIR(status.st_mode);
    // An empty library may be the result of a full disk. In a container image it is a mount point.
    const bool is_of_interest = status.st_size > 0 || (!is_container && is_named_like_code(path));
    if (!is_directory && (!S_ISREG(status.st_mode) || !is_of_interest)) return;
    if (!seen.emplace(status.st_dev, status.st_ino).second) return;
    const InputKind kind = kind_of_input(path, is_directory, origin_of_entries);
    if (access(path.c_str(), is_directory ? R_OK | X_OK : R_OK) != 0) {
      scan.unreadable.push_back(path);
    } else if (kind == InputKind::directory || (is_directory && is_unpacked && !is_container)) {
      visit_entries(path);
    } else if (kind != InputKind::project_file) {
      add({path, false, is_unpacked, kind});
    }
  }

  // Links come last, so that a file is reported under its real name. Those of an unpacked tree are not
  // followed: they would lead into this machine, and their targets are in the tree anyway.
  void visit_entries(const Path& directory) {
    std::vector<Path> links;
    struct stat status{};
    for (const std::string& name : list_directory(directory)) {
      const Path path = directory / name;
      if (is_container && directory == root && (name == "proc" || name == "sys" || name == "dev")) continue;
      if (name.starts_with(Snapshot::kNameStart)) continue;
      // A conda installation's package cache and its other environments are not part of its base environment.
      if ((name == "pkgs" || (name == "envs" && directory == root)) && is_present(directory / "conda-meta")) {
        if (name == "envs" && !list_directory(path).empty())
          scan.left_out.push_back("the environments in " + path.string() +
                                  " were left out; check each by its path");
      } else if (lstat(path.c_str(), &status) == 0) {
        if (S_ISLNK(status.st_mode) && !is_unpacked) links.push_back(path);
        visit(path, status);
      }
    }
    for (const Path& link : links) {
      if (stat(link.c_str(), &status) == 0 && !leads_above_root(link)) visit(link, status);
    }
  }

  bool leads_above_root(const Path& link) const {
    const Path below = real_path(root).lexically_relative(real_path(link));
    return !below.empty() && *below.begin() != "..";
  }

  bool is_unpacked = false;
  bool is_container = false;
  Origin origin_of_entries = Origin::found;
  Scan scan = {};
  Path root = {};
  std::set<std::pair<dev_t, ino_t>> seen = {};
};

}  // namespace

bool is_compat_driver(const Path& path) {
  return path.filename().native().starts_with("libcuda.so") &&
         is_compat_directory(real_path(path).parent_path());
}

Scan scan_paths(const std::vector<std::string>& paths) {
  Walker walker;
  for (const std::string& path : paths) walker.walk(path);
  return std::move(walker.scan);
}

Scan scan_tree(const Path& root, bool is_package) {
  const bool has_archives_as_data = is_package || is_present(root / "usr") || is_present(root / "etc");
  Walker walker{true, !is_package, has_archives_as_data ? Origin::found_in_system : Origin::found};
  walker.walk(root);
  return std::move(walker.scan);
}

}  // namespace cudashim::cli
