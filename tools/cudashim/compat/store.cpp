// Changing a store of compat packages. A package appears and goes by one rename, so the shim sees it whole
// or not at all, whenever a command is killed.
#include "tools/cudashim/compat/package.h"

#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <iostream>
#include <ranges>

#include "loader/support/host.h"
#include "loader/support/text.h"

namespace cudashim::cli {
namespace {

constexpr const char* kLockName = ".lock";

[[noreturn]] void fail_to_write(const Path& path) {
  throw std::system_error(errno, std::generic_category(), "cannot write " + path.string());
}

}  // namespace

OpenStore::OpenStore(Path directory)
    : directory_(std::move(directory)),
      work_(directory_ / fmt::format(".work-{}-{}", host_name(), getpid())) {
  // The shim trusts no package that others can write, and a site's must be open to all its users.
  umask(022);
  while (!lock()) {
  }
  // Some file systems have no locks, and there another command's work may be under way.
  if (flock(lock_.get(), LOCK_EX | LOCK_NB) != 0) return;
  for (const std::string& abandoned : list_directory(directory_, ".work"))
    std::filesystem::remove_all(directory_ / abandoned);
}

OpenStore::~OpenStore() {
  std::error_code ignored;
  std::filesystem::remove_all(work_, ignored);
  unlink((directory_ / kLockName).c_str());
  for (const Path& directory : made_ | std::views::reverse) rmdir(directory.c_str());
}

void OpenStore::make_directories(const Path& directory) {
  if (is_present(directory)) return;
  make_directories(directory.parent_path());
  if (mkdir(directory.c_str(), 0755) == 0) {
    made_.push_back(directory);
  } else if (errno != EEXIST) {
    fail_to_write(directory);
  }
}

// False if the command before this one has removed the lock meanwhile.
bool OpenStore::lock() {
  make_directories(directory_);
  const Path path = directory_ / kLockName;
  // A download that outlives a killed command inherits it, so the next waits for that to end.
  lock_ = Fd(open(path.c_str(), O_RDWR | O_CREAT | O_NOFOLLOW, 0644));
  if (!lock_ && errno == ENOENT && !is_present(directory_)) return false;
  if (!lock_) fail_to_write(directory_);
  if (flock(lock_.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    std::cerr << "Waiting for another `cudashim compat` to finish.\n";
    flock(lock_.get(), LOCK_EX);
  }
  return same_file(path, lock_.path());
}

Path OpenStore::scratch(const std::string& name) const {
  std::filesystem::remove_all(work_ / name);
  std::filesystem::create_directories(work_ / name);
  return work_ / name;
}

Path OpenStore::add(const Path& package, const std::string& name) const {
  // A crash of the node must not leave a package whose files are empty.
  for (const std::string& file : list_directory(package)) fsync(open_regular((package / file).c_str()).get());
  Path place = directory_ / name;
  if (is_present(place)) remove(place);
  std::filesystem::rename(package, place);
  return place;
}

void OpenStore::remove(const Path& package) const {
  std::filesystem::rename(package, scratch("removed") / "package");
}

}  // namespace cudashim::cli
