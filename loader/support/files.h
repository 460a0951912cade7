// File helpers that report failure by value: a missing file is the normal case here. They use system
// calls and not iostreams, whose descriptors would leak into the host's child processes.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "loader/support/raw_files.h"

namespace cudashim {

using Path = std::filesystem::path;

class Fd {
 public:
  explicit Fd(int fd = -1) : fd_(fd) {}
  Fd(Fd&& other) noexcept : fd_(std::exchange(other.fd_, -1)) {}
  Fd& operator=(Fd&& other) noexcept {
    std::swap(fd_, other.fd_);
    return *this;
  }
  ~Fd();

  int get() const { return fd_; }
  explicit operator bool() const { return fd_ >= 0; }
  // A name for it, in this process and in children that inherit it.
  Path path() const;

 private:
  int fd_;
};

// What tells one file from another, and a file from its replacement.
struct FileId {
  std::uint64_t device = 0;
  std::uint64_t inode = 0;
  std::int64_t size = 0;
  std::int64_t changed_ns = 0;

  std::string str() const;
  bool operator==(const FileId&) const = default;
};

// Follows links.
std::optional<FileId> file_id(const Path& path);
bool same_file(const Path& a, const Path& b);
// True for a dangling link too.
bool is_present(const Path& path);
// The path itself where links cannot be resolved.
Path real_path(const Path& path);

// Never blocks on a FIFO. Fails for anything but a regular file.
Fd open_regular(const char* path, int directory = AT_FDCWD);
std::optional<std::string> read_all(const Fd& file, std::size_t limit);
std::optional<std::string> read_file(const Path& path, std::size_t limit = std::size_t{1} << 20);
// Shorter than `size` where the file ends.
std::string read_part(const Fd& file, std::uint64_t offset, std::size_t size);
// Where a piece of text first stands in a file, or in a part of it. It takes little memory for any file.
std::optional<std::uint64_t> find_in_file(const Fd& file, std::string_view piece, std::uint64_t offset = 0,
                                          std::uint64_t size = INT64_MAX);
// Gives `parse` each string of a file that starts with `lead`, until it makes something of one.
template <class Parse>
auto parse_string_in_file(const Path& path, std::string_view lead, Parse parse) -> decltype(parse("")) {
  constexpr std::size_t kLongestString = 256;
  const Fd file = open_regular(path.c_str());
  for (auto hit = find_in_file(file, lead); hit; hit = find_in_file(file, lead, *hit + 1)) {
    if (auto parsed = parse(read_part(file, *hit, kLongestString))) return parsed;
  }
  return {};
}
bool write_all(int fd, std::string_view bytes);

// Sorted.
std::vector<std::string> list_directory(const Path& directory, std::string_view prefix = {});

// mapped_file.cpp
// A whole file, read-only; empty if it cannot be mapped. It is only for the command: raw_files.h says why.
class MappedFile {
 public:
  explicit MappedFile(const Path& path);
  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;
  ~MappedFile();

  std::string_view bytes() const { return bytes_; }
  // The errno that kept it from being mapped, or 0.
  int error() const { return error_; }

  // A page that has been read counts as this process's memory until it is given back. Whoever goes through
  // gigabytes says how far it has come, and every few megabytes all are given back.
  void note_read(std::size_t size) const;
  // Like find_bytes within a part of this file, with note_read on the way.
  std::size_t find(std::string_view part, std::string_view piece) const;

 private:
  std::string_view bytes_;
  int error_ = 0;
  mutable std::size_t read_since_release_ = 0;
};

}  // namespace cudashim
