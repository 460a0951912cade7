// The first stage of `check` and `matrix`: walks the given paths, and sorts what it finds into files to read,
// container images and requirements files. Declared in inventory.h.
#include "tools/cudashim/predict/inventory.h"

#include <sys/stat.h>
#include <unistd.h>

#include <cstring>
#include <set>

#include "loader/driver/candidates.h"
#include "loader/support/text.h"
#include "tools/cudashim/deployed/images.h"
#include "tools/cudashim/deployed/requirements.h"
#include "tools/cudashim/predict/contents.h"
#include "tools/cudashim/support/terminal.h"

namespace cudashim::cli {
namespace {

class Walker {
 public:
  explicit Walker(Scan& scan) : scan_(scan) {}

  void add_named(const Path& path) {
    struct stat status{};
    if (stat(path.c_str(), &status) != 0)
      throw WrongUse("cannot read " + path.string() + ": " + strerror(errno));
    root_ = path;
    if (!S_ISDIR(status.st_mode)) seen_.emplace(status.st_dev, status.st_ino);
    if (!is_package_file(path) &&
        (is_image(path) || (!S_ISDIR(status.st_mode) && is_named_like_image(path)))) {
      scan_.images.push_back({path, true});
    } else if (is_present(path / "etc") && is_present(path / "usr")) {
      scan_.trees.push_back(path);
    } else if (S_ISDIR(status.st_mode)) {
      visit(path, status);
    } else if (is_named_like_requirements(path)) {
      scan_.requirements.push_back(path);
    } else {
      scan_.files.push_back({path, true});
    }
  }

  // An image's absolute links would lead out into this machine, and their targets are inside it anyway. An
  // environment's links may be all that it consists of.
  void add_tree(const Path& root) {
    is_image_ = true;
    is_system_ = is_present(root / "usr") || is_present(root / "etc");
    root_ = root;
    struct stat status{};
    if (stat(root.c_str(), &status) == 0) visit(root, status);
  }

 private:
  void visit(const Path& path, const struct stat& status) {
    const bool is_directory = S_ISDIR(status.st_mode);
    // A full disk leaves empty libraries, and an image has them as mount points.
    const bool is_of_interest = status.st_size > 0 || (!is_image_ && is_named_like_code(path));
    if (!is_directory && (!S_ISREG(status.st_mode) || !is_of_interest)) return;
    if (!seen_.emplace(status.st_dev, status.st_ino).second) return;
    if (access(path.c_str(), is_directory ? R_OK | X_OK : R_OK) != 0) {
      scan_.unreadable.push_back(path);
    } else if (is_directory ? is_image(path)
                            : is_named_like_image(path) || (!is_system_ && is_named_like_archive(path))) {
      scan_.images.push_back({path, false});
    } else if (is_directory) {
      visit_entries(path);
    } else {
      scan_.files.push_back({path, false, is_image_});
    }
  }

  // Links last, so that a file is reported under its real name.
  void visit_entries(const Path& directory) {
    std::vector<Path> links;
    struct stat status{};
    for (const std::string& name : list_directory(directory)) {
      if (is_image_ && directory == root_ && (name == "proc" || name == "sys" || name == "dev")) continue;
      // A conda installation's cache and other environments are not part of its own.
      const bool is_condas = (name == "pkgs" || name == "envs") && is_present(directory / "conda-meta");
      if (is_condas && name == "envs" && directory == root_ && !list_directory(directory / name).empty())
        scan_.left_out.push_back(fmt::format("the environments in {} were left out; name one to check it",
                                             (directory / name).string()));
      if (!is_image_ && directory == root_ && is_named_like_requirements(name))
        scan_.left_out.push_back(
            fmt::format("{} was left out; name it to check it", (directory / name).string()));
      if (is_condas && (name == "pkgs" || directory == root_)) continue;
      if (lstat((directory / name).c_str(), &status) != 0) continue;
      if (S_ISLNK(status.st_mode) && !is_image_) links.push_back(directory / name);
      visit(directory / name, status);
    }
    for (const Path& link : links) {
      if (stat(link.c_str(), &status) == 0 && !leads_above_root(link)) visit(link, status);
    }
  }

  bool leads_above_root(const Path& link) const {
    const Path below = real_path(root_).lexically_relative(real_path(link));
    return !below.empty() && *below.begin() != "..";
  }

  Scan& scan_;
  Path root_;
  bool is_image_ = false;
  // The archives in a system's tree are its data. Any other may be an image.
  bool is_system_ = false;
  std::set<std::pair<dev_t, ino_t>> seen_;
};

}  // namespace

bool is_compat_driver(const Path& path) {
  return path.filename().native().starts_with("libcuda.so") &&
         is_compat_directory(real_path(path).parent_path());
}

bool is_package_file(const Path& path) {
  const std::string name = lowercase(path.filename().native());
  // A Dockerfile.conda is none, and a package is NAME-VERSION-BUILD.conda.
  const bool is_condas = name.ends_with(".conda") &&
                         (std::ranges::count(name, '-') >= 2 || MappedFile(path).bytes().starts_with("PK"));
  return name.ends_with(".whl") || is_condas || name.ends_with(".tar.bz2");
}

Scan scan_paths(const std::vector<std::string>& paths) {
  Scan scan;
  Walker walker(scan);
  for (const std::string& path : paths) walker.add_named(path);
  return scan;
}

Scan scan_tree(const Path& root) {
  Scan scan;
  Walker(scan).add_tree(root);
  return scan;
}

}  // namespace cudashim::cli
