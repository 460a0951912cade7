// Picks the cache's directory: CUDASHIM_CACHE_DIR, or ~/.cache/cudashim if that is unset, and failing that
// one in XDG_RUNTIME_DIR or TMPDIR. It must be this user's, and writable by nobody else.
#include <sys/stat.h>
#include <unistd.h>

#include "loader/support/cache.h"
#include "loader/support/host.h"
#include "loader/support/text.h"

namespace cudashim {
namespace {

// Under `sudo -E`, HOME is somebody else's, and a directory made there would lock its owner out.
bool may_create(Path path) {
  while (!is_present(path) && path.has_relative_path()) path = path.parent_path();
  struct stat status{};
  return stat(path.c_str(), &status) == 0 && (status.st_uid == geteuid() || status.st_uid == 0);
}

Fd open_private_directory(const Path& path, int flags = 0) {
  if (!is_present(path)) {
    std::error_code ignored;
    std::filesystem::create_directories(path.parent_path(), ignored);
    mkdir(path.c_str(), 0700);
  }
  Fd directory(open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC | flags));
  const bool usable = directory && is_private(directory) && faccessat(directory.get(), ".", W_OK, 0) == 0;
  return usable ? std::move(directory) : Fd();
}

}  // namespace

bool is_private(const Fd& file) {
  struct stat status{};
  return fstat(file.get(), &status) == 0 && status.st_uid == geteuid() &&
         (status.st_mode & (S_IWGRP | S_IWOTH)) == 0;
}

std::pair<Path, Fd> open_cache_directory(const Path& configured) {
  std::pair<Path, Fd> found;
  const auto adopt = [&](const Path& path, int flags = 0) {
    if (found.second) return;
    if (Fd directory = open_private_directory(path, flags)) found = {path, std::move(directory)};
  };
  if (!configured.empty()) {
    adopt(configured);
  } else if (const auto home = xdg_directory("XDG_CACHE_HOME", ".cache")) {
    // A missing home stays missing.
    if (is_present(home->parent_path()) && may_create(*home)) adopt(*home / "cudashim");
  }
  if (const auto runtime = environment("XDG_RUNTIME_DIR"); runtime && is_present(*runtime)) {
    if (may_create(*runtime)) adopt(Path(*runtime) / "cudashim");
  }
  adopt(Path(environment("TMPDIR").value_or("/tmp")) / (fmt::format("cudashim-{}", geteuid())), O_NOFOLLOW);
  return found;
}

}  // namespace cudashim
