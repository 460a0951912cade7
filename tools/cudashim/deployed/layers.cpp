// One layer of an image, over those before it.
#include <set>

#include "loader/support/text.h"
#include "tools/cudashim/deployed/images.h"
#include "tools/cudashim/predict/inventory.h"

namespace cudashim::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kWhiteout = ".wh.";
constexpr std::string_view kOpaque = ".wh..wh..opq";

// Like a container's runtime, it takes every name as being below the root.
Path below_root(const Path& name) {
  const Path plain = ("/" / name).lexically_normal().relative_path();
  return plain.has_filename() ? plain : plain.parent_path();
}

bool is_part_of_layout(const Path& name) {
  const bool is_near_top = std::distance(name.begin(), name.end()) <= 2;
  return contains('/' + name.native(), "/blobs/") || name.filename() == "layer.tar" ||
         (is_near_top && (name.extension() == ".json" || is_named_like_archive(name)));
}

bool is_read_by_check(const Path& name, std::string_view start) {
  const Path directory = name.parent_path().filename();
  return may_hold_code(start) || is_named_like_code(name) || is_package_file(name) ||
         is_named_like_image(name) || name.extension() == ".a" || directory.extension() == ".dist-info" ||
         directory == "conda-meta" || name.native().starts_with(".singularity.d/");
}

class LayerWriter {
 public:
  LayerWriter(const Path& root, bool keeps_layers) : root_(root), keeps_layers_(keeps_layers) {}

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
      // Whatever it is, it replaces what had its name.
      std::error_code absent;
      fs::remove_all(root_ / name, absent);
      if (member.type == ArchiveMember::Type::file) write(name, member);
      if (member.type == ArchiveMember::Type::hard_link ||
          (keeps_layers_ && is_part_of_layout(name) && member.is_link()))
        links_.emplace_back(name, below_root(member.target));
    }
  }

  // `docker save` writes a layer that comes twice as a link, which may come before its file.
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
    std::string_view piece = member.read();
    if (!is_read_by_check(name, piece) && !(keeps_layers_ && is_part_of_layout(name))) return;
    const Path path = with_directories(name);
    const Fd file(open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
    bool is_written = static_cast<bool>(file);
    for (; is_written && !piece.empty(); piece = member.read()) is_written = write_all(file.get(), piece);
    if (!is_written) throw std::system_error(errno, std::generic_category(), "cannot write " + path.string());
  }

  const Path& root_;
  bool keeps_layers_;
  // This layer's own names, with the directories above them.
  std::set<Path> written_;
  std::vector<std::pair<Path, Path>> links_;
};

}  // namespace

void apply_layer(const Path& archive, const Path& root, ArchiveLimits& limits, bool keeps_layers) {
  fs::create_directories(root);
  LayerWriter writer(root, keeps_layers);
  limits.used_bytes = for_each_member(
      archive, limits, [&](const ArchiveMember& member) { writer.add(member); }, keeps_layers);
  writer.finish();
}

}  // namespace cudashim::cli
