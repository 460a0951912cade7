// Thin wrappers around stat, read and readdir.
#include "loader/support/files.h"

#include <dirent.h>

#include <algorithm>
#include <cerrno>
#include <memory>

#include "loader/support/text.h"

namespace cudashim {

Fd::~Fd() {
  if (fd_ >= 0) close(fd_);
}

Path Fd::path() const { return fmt::format("/proc/self/fd/{}", fd_); }

std::string FileId::str() const { return fmt::format("{}:{}:{}:{}", device, inode, size, changed_ns); }

std::optional<FileId> file_id(const Path& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) return std::nullopt;
  // Package managers preserve mtime, but nobody can set ctime.
  return FileId{status.st_dev, status.st_ino, status.st_size,
                status.st_ctim.tv_sec * 1'000'000'000 + status.st_ctim.tv_nsec};
}

bool same_file(const Path& a, const Path& b) {
  const auto id = file_id(a);
  return id && id == file_id(b);
}

bool is_present(const Path& path) {
  struct stat status{};
  return lstat(path.c_str(), &status) == 0;
}

Path real_path(const Path& path) {
  std::error_code error;
  const Path real = std::filesystem::canonical(path, error);
  return error ? path : real;
}

Fd open_regular(const char* path, int directory) {
  struct stat status{};
  return Fd(open_regular(path, status, directory));
}

std::optional<std::string> read_all(const Fd& file, std::size_t limit) {
  struct stat status{};
  if (fstat(file.get(), &status) != 0 || std::cmp_greater(status.st_size, limit)) return std::nullopt;
  // Files under /proc report no size.
  std::string bytes(static_cast<std::size_t>(status.st_size) + 1024, '\0');
  for (std::size_t used = 0; used <= limit;) {
    if (used == bytes.size()) bytes.resize(2 * used);
    const ssize_t got = TEMP_FAILURE_RETRY(read(file.get(), &bytes[used], bytes.size() - used));
    if (got < 0) break;
    if (got == 0) {
      bytes.resize(used);
      return bytes;
    }
    used += static_cast<std::size_t>(got);
  }
  return std::nullopt;
}

std::optional<std::string> read_file(const Path& path, std::size_t limit) {
  const Fd file = open_regular(path.c_str());
  return file ? read_all(file, limit) : std::nullopt;
}

std::string read_part(const Fd& file, std::uint64_t offset, std::size_t size) {
  std::string bytes(size, '\0');
  const ssize_t got = TEMP_FAILURE_RETRY(pread(file.get(), bytes.data(), size, static_cast<off_t>(offset)));
  bytes.resize(static_cast<std::size_t>(std::max<ssize_t>(got, 0)));
  return bytes;
}

std::optional<std::uint64_t> find_in_file(const Fd& file, std::string_view piece, std::uint64_t offset,
                                          std::uint64_t size) {
  // A near hit is common, so the steps start small.
  constexpr std::uint64_t kLargestStep = 64 << 10;
  for (std::uint64_t done = 0, step = 1024; done < size;
       done += step, step = std::min(4 * step, kLargestStep)) {
    const std::string bytes = read_part(file, offset + done, std::min(size - done, step + piece.size()));
    if (const std::size_t hit = find_bytes(bytes, piece); hit != std::string::npos)
      return offset + done + hit;
    if (bytes.size() < step) break;
  }
  return std::nullopt;
}

bool write_all(int fd, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = TEMP_FAILURE_RETRY(write(fd, bytes.data(), bytes.size()));
    if (written <= 0) return false;
    bytes.remove_prefix(static_cast<std::size_t>(written));
  }
  return true;
}

std::vector<std::string> list_directory(const Path& directory, std::string_view prefix) {
  std::vector<std::string> names;
  const std::unique_ptr<DIR, decltype([](DIR* open) { closedir(open); })> listing(opendir(directory.c_str()));
  if (!listing) return names;
  while (const dirent* entry = readdir(listing.get())) {
    const std::string_view name = entry->d_name;
    if (name.starts_with(prefix) && name != "." && name != "..") names.emplace_back(name);
  }
  std::ranges::sort(names);
  return names;
}

}  // namespace cudashim
