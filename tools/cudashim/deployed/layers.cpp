// Applies one layer of a container image. A member named .wh.NAME, a "whiteout", deletes NAME of earlier
// layers.
#include <set>

#include "tools/cudashim/deployed/container_image.h"
#include "tools/cudashim/deployed/input_kind.h"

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

class LayerWriter {
 public:
  LayerWriter(const Path& root, bool is_outermost) : root_(root), is_outermost_(is_outermost) {}

  void add(const ArchiveMember& member) {
    const Path name = below_root(member.name);
    const std::string file = name.filename();
    if (name.empty()) return;
    if (file == kOpaque) {
      remove_lower(name.parent_path(), true);
    } else if (file.starts_with(kWhiteout)) {
      const std::string hidden = file.substr(kWhiteout.size());
      if (!hidden.empty() && hidden != "." && hidden != "..")
        remove_lower(name.parent_path() / hidden, false);
    } else {
      for (Path own = name; !own.empty() && written_.insert(own).second;) own = own.parent_path();
      if (member.type == ArchiveMember::Type::directory) return;
      // Any other member replaces what an earlier layer has under its name.
      std::error_code absent;
      fs::remove_all(root_ / name, absent);
      if (member.type == ArchiveMember::Type::file) write(name, member);
      if (member.type == ArchiveMember::Type::hard_link ||
          (is_outermost_ && may_be_part_of_layout(name) && member.type == ArchiveMember::Type::symbolic_link))
        links_.emplace_back(name, below_root(member.target));
    }
  }

  // Links are made last. `docker save` writes a repeated layer as a link, which may come before its target.
  void finish() const {
    for (const auto& [name, target] : links_) {
      std::error_code absent;
      if (is_regular_file(root_ / target, absent))
        fs::create_hard_link(root_ / target, with_directories(name), absent);
    }
  }

 private:
  // A whiteout hides only what the earlier layers have.
  void remove_lower(const Path& name, bool keeps_directory) const {
    std::error_code absent;
    if (!keeps_directory && !written_.contains(name)) fs::remove_all(root_ / name, absent);
    for (const std::string& entry : list_directory(root_ / name)) remove_lower(name / entry, false);
  }

  Path with_directories(const Path& name) const {
    Path directory = root_;
    for (const Path& part : name.parent_path()) {
      if (!is_directory(directory /= part)) fs::remove(directory);
      fs::create_directory(directory);
    }
    return root_ / name;
  }

  void write(const Path& name, const ArchiveMember& member) const {
    const std::string_view start = member.read();
    if (is_read_by_check(name, start) || (is_outermost_ && may_be_part_of_layout(name)))
      member.save_as(with_directories(name), start);
  }

  const Path& root_;
  bool is_outermost_;
  // This layer's own names, with the directories above them.
  std::set<Path> written_;
  std::vector<std::pair<Path, Path>> links_;
};

}  // namespace

void apply_layer(const Path& archive, const Path& root, ArchiveLimits& limits, bool is_outermost) {
  fs::create_directories(root);
  LayerWriter writer(root, is_outermost);
  for_each_member(archive, limits, [&](const ArchiveMember& member) { writer.add(member); }, is_outermost);
  writer.finish();
}

}  // namespace cudashim::cli
