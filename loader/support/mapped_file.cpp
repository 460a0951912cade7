// Lets the command go through gigabytes of files in little memory.
#include <sys/mman.h>

#include "loader/support/files.h"
#include "loader/support/text.h"

namespace cudashim {

MappedFile::MappedFile(const Path& path) {
  struct stat status{};
  const Fd file(open_regular(path.c_str(), status));
  const auto size = static_cast<std::size_t>(file ? status.st_size : 0);
  const void* start = size > 0 ? mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.get(), 0) : nullptr;
  if (!file || start == MAP_FAILED) error_ = errno;
  if (error_ == 0) bytes_ = {static_cast<const char*>(start), size};
}

MappedFile::~MappedFile() {
  if (!bytes_.empty()) munmap(const_cast<char*>(bytes_.data()), bytes_.size());
}

constexpr std::size_t kReleaseStep = std::size_t{16} << 20;

void MappedFile::note_read(std::size_t size) const {
  read_since_release_ += size;
  if (read_since_release_ < kReleaseStep) return;
  read_since_release_ = 0;
  madvise(const_cast<char*>(bytes().data()), bytes().size(), MADV_DONTNEED);
}

std::size_t MappedFile::find(std::string_view part, std::string_view piece) const {
  for (std::size_t start = 0; start < part.size(); start += kReleaseStep) {
    const std::string_view step = part.substr(start, kReleaseStep + piece.size());
    const std::size_t hit = find_bytes(step, piece);
    note_read(std::min(hit, step.size()));
    if (hit != std::string_view::npos) return start + hit;
  }
  return std::string_view::npos;
}

}  // namespace cudashim
