// Changes a store of compat packages. A package appears and disappears by a single rename, so the shim never
// sees half a package, even if a command is killed.
#include "tools/cudashim/compat/package.h"

namespace cudashim::cli {

namespace fs = std::filesystem;

// Everything in a store whose name starts with this belongs to a command that is running, or was killed.
constexpr const char* kWorkPrefix = ".work-";

OpenStore::OpenStore(Path directory) : directory_(std::move(directory)) {
  // The shim refuses a package that others can write, and all users must be able to read a site's package.
  umask(022);
  // A lock on a file, unlike one on a directory, works between the nodes that share a home on NFS.
  const Path lock = directory_ / ".lock";
  const SignalsHeld held;
  bool has_lock = false;
  // The command before this one removes the file when it ends, and an empty store too. Then we start again.
  while (!lock_file_) {
    made_.make(directory_);
    // A download that outlives a killed command inherits the descriptor, so the next command waits for it.
    lock_ = Fd(open(lock.c_str(), O_RDWR | O_CREAT | O_NOFOLLOW, 0644));
    if (!lock_ && errno == ENOENT && !is_present(directory_)) continue;
    // With no room for the file, nobody else has the lock either, and removing a package must still work.
    if (!lock_ && (errno == ENOSPC || errno == EDQUOT)) return;
    if (!lock_) fail_to_write(directory_);
    has_lock = wait_for_turn(lock_);
    if (same_file(lock, lock_.path())) lock_file_.emplace(lock);
  }
  // On a file system without locks, the work of another command may still be going on.
  if (!has_lock) return;
  for (const std::string& abandoned : list_directory(directory_, kWorkPrefix))
    fs::remove_all(directory_ / abandoned);
}

Temporary OpenStore::scratch() const { return scratch_directory(directory_ / kWorkPrefix); }

Path OpenStore::add(const Path& package, const std::string& name) const {
  // Without this, a crash of the node or a full disk could leave a package whose files are empty.
  for (const std::string& file : list_directory(package)) {
    if (fsync(open_regular((package / file).c_str()).get()) != 0) fail_to_write(directory_ / name / file);
  }
  fs::permissions(package, static_cast<fs::perms>(0755), fs::perm_options::add);
  const SignalsHeld held;
  Path place = directory_ / name;
  if (is_present(place)) remove(place);
  fs::rename(package, place);
  return place;
}

void OpenStore::remove(const Path& package) const {
  const Temporary removed(directory_ / (kWorkPrefix + package.filename().string()));
  fs::remove_all(removed.path());
  fs::rename(package, removed.path());
}

}  // namespace cudashim::cli
