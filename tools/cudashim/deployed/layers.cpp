// Applies one layer of a container image. A member named .wh.NAME, a "whiteout", deletes NAME of earlier
// layers. Any other member replaces what has its name, except that two directories are merged.
#include <set>

#include "tools/cudashim/deployed/container_image.h"
#include "tools/cudashim/deployed/input_kind.h"
#include "tools/cudashim/support/container_root.h"
#include "tools/cudashim/support/output_file.h"

namespace cudashim::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kWhiteout = ".wh.";
constexpr std::string_view kOpaque = ".wh..wh..opq";

// Like a container runtime, this treats every name as being below the root.
Path below_root(const Path& name) {
  const Path plain = ("/" / name).lexically_normal().relative_path();
  return plain.has_filename() ? plain : plain.parent_path();
}

// A link is not followed, since it could lead out of the tree.
fs::file_type type_of(const Path& path) {
  std::error_code absent;
  return fs::symlink_status(path, absent).type();
}

class LayerWriter {
 public:
  LayerWriter(const Path& root, bool is_outermost) : root_(real_path(root)), is_outermost_(is_outermost) {}

  void add(const ArchiveMember& member) {
    const Path name = below_root(member.name);
    const std::string file = name.filename();
    if (name.empty()) return;
    const Path directory = directory_of(name);
    if (file == kOpaque) {
      remove_lower(directory, true);
    } else if (file.starts_with(kWhiteout)) {
      const std::string hidden = file.substr(kWhiteout.size());
      if (!hidden.empty() && hidden != "." && hidden != "..") remove_lower(directory / hidden, false);
    } else {
      write(directory / file, member);
    }
  }

 private:
  // The members of one directory usually come together, so the last answer is kept.
  const Path& directory_of(const Path& name) {
    if (last_directory_.empty() || name.parent_path() != last_parent_) {
      last_parent_ = name.parent_path();
      last_directory_ = ContainerRoot(root_).resolve(last_parent_);
    }
    return last_directory_;
  }

  // A whiteout hides only what the earlier layers have.
  void remove_lower(const Path& path, bool keeps_directory) const {
    std::error_code absent;
    if (!keeps_directory && !written_.contains(path)) fs::remove_all(path, absent);
    if (type_of(path) != fs::file_type::directory) return;
    for (const std::string& entry : list_directory(path)) remove_lower(path / entry, false);
  }

  // A file that is in the way is replaced.
  static void make_directory(const Path& path) {
    if (type_of(path) == fs::file_type::directory) return;
    make_directory(path.parent_path());
    fs::remove(path);
    fs::create_directory(path);
  }

  void write(const Path& path, const ArchiveMember& member) {
    using enum ArchiveMember::Type;
    for (Path own = path; own != root_ && written_.insert(own).second;) own = own.parent_path();
    if (member.type == directory) return make_directory(path);
    make_directory(path.parent_path());
    if (type_of(path) != fs::file_type::not_found) fs::remove_all(path);
    if (member.type == symbolic_link && !member.target.empty()) {
      fs::create_symlink(member.target, path);
    } else if (member.type == hard_link) {
      const Path name = below_root(member.target);
      const Path first = ContainerRoot(root_).resolve(name.parent_path()) / name.filename();
      if (type_of(first) == fs::file_type::regular || type_of(first) == fs::file_type::symlink)
        fs::create_hard_link(first, path);
      // A package whose contents were not kept under their first name must be reported as unread.
      if (!is_present(path) && kind_of_input(path, false, Origin::found_in_system) == InputKind::package)
        OutputFile(path, {}, "not unpacked").commit();
    } else if (member.type == file) {
      const std::string_view start = member.read();
      const Path name = path.lexically_relative(root_);
      if (is_read_by_check(name, start) || (is_outermost_ && may_be_part_of_layout(name)))
        member.save_as(path, start);
    }
  }

  Path root_;
  bool is_outermost_;
  // This layer's own files, with the directories above them.
  std::set<Path> written_;
  Path last_parent_, last_directory_;
};

}  // namespace

void apply_layer(const Path& archive, const Path& root, ArchiveLimits& limits, ArchiveRole role) {
  fs::create_directories(root);
  LayerWriter writer(root, role == ArchiveRole::outermost);
  for_each_member(
      archive, limits, [&](const ArchiveMember& member) { writer.add(member); },
      role == ArchiveRole::unchecked_layer || role == ArchiveRole::outermost);
}

}  // namespace cudashim::cli
