// A snapshot has the entries in saved/, a mark in absent/ for each that did not exist, and the mark
// `complete`.
#include "tools/cudashim/support/snapshot.h"

#include <chrono>

#include "loader/support/text.h"

namespace cudashim::cli {
namespace {

namespace fs = std::filesystem;

void save_tree(const Path& from, const Path& to, bool may_link) {
  const fs::file_status status = symlink_status(from);
  if (is_symlink(status)) return copy_symlink(from, to);
  if (is_directory(status)) {
    create_directory(to);
    // conda appends to the files in conda-meta.
    for (const std::string& name : list_directory(from))
      save_tree(from / name, to / name, from.filename() != "conda-meta");
    return permissions(to, status.permissions());
  }
  // Some file systems have no hard links, and Linux forbids one to another user's file.
  if (!may_link || link(from.c_str(), to.c_str()) != 0) copy_file(from, to);
}

}  // namespace

// The names sort by their age.
Snapshot::Snapshot(const Path& directory, const std::vector<std::string>& names)
    : directory_(directory / fmt::format("{}{}", kNameStart,
                                         std::chrono::system_clock::now().time_since_epoch().count()),
                 Temporary::Removal::put_back) {
  for (const char* part : {"saved", "absent"}) create_directories(directory_.path() / part);
  for (const std::string& name : names) {
    if (is_present(directory / name)) {
      save_tree(directory / name, saved(name), false);
    } else {
      create_directory(directory_.path() / "absent" / name);
    }
  }
  create_directory(directory_.path() / "complete");
}

Path Snapshot::saved(const std::string& name) const { return directory_.path() / "saved" / name; }

void Snapshot::keep_changes() const { fs::remove(directory_.path() / "complete"); }

std::vector<Path> Snapshot::left_in(const Path& directory) {
  return mapped(list_directory(directory, kNameStart),
                [&](const std::string& name) { return directory / name; });
}

void Snapshot::put_back(const Path& snapshot) {
  if (!is_present(snapshot / "complete")) return;
  const Path directory = snapshot.parent_path();
  for (const std::string& name : list_directory(snapshot / "absent")) remove_all(directory / name);
  // The present entry is removed and not renamed, because overlayfs cannot rename a directory of a lower
  // layer.
  for (const std::string& name : list_directory(snapshot / "saved")) {
    remove_all(directory / name);
    rename(snapshot / "saved" / name, directory / name);
  }
}

}  // namespace cudashim::cli
