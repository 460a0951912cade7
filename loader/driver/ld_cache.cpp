#include "loader/driver/ld_cache.h"

#include <cstdint>

#include "loader/support/bytes.h"

namespace cudashim {
namespace {

// Before glibc 2.32 the file starts with a table in the old format, and the new one follows it.
constexpr std::string_view kOldMagic = "ld.so-1.7.0";
constexpr std::size_t kOldHeaderSize = 16;
constexpr std::size_t kOldEntrySize = 12;

// The magic, u32 count, and more up to 48 bytes. Entries are u32 flags, name and path, and 12 more
// bytes; name and path are offsets from the magic.
constexpr std::string_view kMagic = "glibc-ld.so.cache1.1";
constexpr std::size_t kHeaderSize = 48;
constexpr std::size_t kEntrySize = 24;

std::string_view string_at(std::string_view cache, std::uint32_t offset) {
  if (offset >= cache.size()) return {};
  return cache.substr(offset, cache.find('\0', offset) - offset);
}

}  // namespace

std::vector<Path> ld_cache_lookup(std::string_view cache, std::string_view name) {
  std::vector<Path> paths;
  if (cache.starts_with(kOldMagic) && cache.size() >= kOldHeaderSize) {
    const std::size_t end = round_up(kOldHeaderSize + load<std::uint32_t>(cache, 12) * kOldEntrySize, 8);
    if (end > cache.size()) return paths;
    cache.remove_prefix(end);
  }
  if (!cache.starts_with(kMagic) || cache.size() < kHeaderSize) return paths;

  const std::size_t count = load<std::uint32_t>(cache, kMagic.size());
  if (count > (cache.size() - kHeaderSize) / kEntrySize) return paths;
  for (std::size_t index = 0; index < count; ++index) {
    const std::size_t entry = kHeaderSize + index * kEntrySize;
    if (string_at(cache, load<std::uint32_t>(cache, entry + 4)) != name) continue;
    const std::string_view path = string_at(cache, load<std::uint32_t>(cache, entry + 8));
    if (path.starts_with('/')) paths.emplace_back(path);
  }
  return paths;
}

}  // namespace cudashim
