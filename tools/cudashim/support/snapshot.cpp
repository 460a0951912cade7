// A snapshot has the entries in saved/, a mark in absent/ for each that did not exist, and the mark
// `complete`.
//
// Saving and putting back are the same work in opposite directions. It touches only what differs, so a file
// that is in use, or that belongs to somebody else, does not get in the way.
#include "tools/cudashim/support/snapshot.h"

#include <unistd.h>

#include <chrono>

#include "loader/support/text.h"
#include "tools/cudashim/support/output_file.h"

namespace cudashim::cli {
namespace {

namespace fs = std::filesystem;

class Mirror {
 public:
  explicit Mirror(const Path& directory) : device_(file_id(directory).value_or(FileId{}).device) {}

  // Makes `to` equal to `from`. After a failure it goes on with the other entries.
  void make(const Path& from, const Path& to, bool may_link = false) {
    struct stat wanted{};
    struct stat present{};
    if (lstat(from.c_str(), &wanted) != 0) return remove(to);
    const bool exists = lstat(to.c_str(), &present) == 0;
    if (exists && is_mounted(present)) return;
    try {
      const bool are_directories = S_ISDIR(wanted.st_mode) && S_ISDIR(present.st_mode);
      if (!are_directories) {
        if (exists && are_equal(from, wanted, to, present)) return;
        remove(to);
        create(from, wanted, to, may_link);
      }
      if (S_ISDIR(wanted.st_mode) && !is_mounted(wanted)) make_entries(from, to);
      if (S_ISDIR(wanted.st_mode) && !are_directories) permissions(to, fs::status(from).permissions());
    } catch (const std::system_error&) {
      if (!failure_) failure_ = std::current_exception();
    }
  }

  // What cannot be removed, such as a file that NFS keeps for a running program, does no harm.
  void remove(const Path& path) const {
    struct stat status{};
    if (lstat(path.c_str(), &status) != 0 || is_mounted(status)) return;
    for (const std::string& name :
         S_ISDIR(status.st_mode) ? list_directory(path) : std::vector<std::string>())
      remove(path / name);
    ::remove(path.c_str());
  }

  void throw_if_failed() const {
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  bool is_mounted(const struct stat& status) const {
    return S_ISDIR(status.st_mode) && status.st_dev != device_;
  }

  static bool are_equal(const Path& from, const struct stat& wanted, const Path& to,
                        const struct stat& present) {
    if (wanted.st_mode != present.st_mode || wanted.st_size != present.st_size) return false;
    if (S_ISLNK(wanted.st_mode)) return read_symlink(from) == read_symlink(to);
    // A file that could not be linked was copied. Its time proves nothing, since some installers give every
    // file the same.
    return wanted.st_ino == present.st_ino || InputFile(from).bytes() == InputFile(to).bytes();
  }

  static void create(const Path& from, const struct stat& wanted, const Path& to, bool may_link) {
    if (S_ISDIR(wanted.st_mode)) {
      create_directory(to);
    } else if (S_ISLNK(wanted.st_mode)) {
      copy_symlink(from, to);
    } else if (may_link && link(from.c_str(), to.c_str()) == 0) {
      return;
    } else {
      // Some file systems have no hard links, and Linux forbids one to another user's file.
      copy_file(from, to);
      last_write_time(to, last_write_time(from));
    }
    // Only root can, and only root would otherwise take the files from their owner.
    std::ignore = lchown(to.c_str(), wanted.st_uid, wanted.st_gid);
  }

  void make_entries(const Path& from, const Path& to) {
    // A directory that cannot be listed must not be taken for an empty one.
    const fs::directory_iterator readable(from);
    for (const std::string& name : list_directory(to)) {
      if (!is_present(from / name)) remove(to / name);
    }
    // conda appends to the files in conda-meta.
    for (const std::string& name : list_directory(from))
      make(from / name, to / name, from.filename() != "conda-meta");
  }

  std::uint64_t device_;
  std::exception_ptr failure_;
};

}  // namespace

// The names sort by their age.
Snapshot::Snapshot(const Path& directory, const std::vector<std::string>& names)
    : directory_(directory / fmt::format("{}{}", kNameStart,
                                         std::chrono::system_clock::now().time_since_epoch().count()),
                 Temporary::Removal::put_back) {
  for (const char* part : {"saved", "absent"}) create_directories(directory_.path() / part);
  Mirror mirror(directory);
  for (const std::string& name : names) {
    mirror.make(directory / name, saved(name));
    if (!is_present(directory / name)) create_directory(directory_.path() / "absent" / name);
  }
  mirror.throw_if_failed();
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
  Mirror mirror(directory);
  for (const std::string& name : list_directory(snapshot / "absent")) mirror.remove(directory / name);
  for (const std::string& name : list_directory(snapshot / "saved"))
    mirror.make(snapshot / "saved" / name, directory / name);
  mirror.throw_if_failed();
  // From here on the saved files are removed, and half of them must not be taken for the whole.
  fs::remove(snapshot / "complete");
}

}  // namespace cudashim::cli
