// Reads /etc/ld.so.cache.
#pragma once

#include <cstdint>

#include "loader/ldso/hwcaps.h"

namespace cudashim::ldso {

class LdCache {
 public:
  static constexpr const char* kFile = "/etc/ld.so.cache";

  // Bytes that are not a cache give one with no entries.
  explicit LdCache(std::string_view bytes) : bytes_(bytes) {
    if (starts_with(kOldMagic, kOldHeaderSize)) {
      const size_t end = (kOldHeaderSize + number_at(12) * kOldEntrySize + 7) / 8 * 8;
      bytes_.remove_prefix(std::min(end, bytes_.size()));
    }
    if (!starts_with(kMagic, kHeaderSize)) return;
    const size_t count = number_at(strlen(kMagic));
    if (count <= (bytes_.size() - kHeaderSize) / kEntrySize) count_ = count;
  }

  // The paths for a library's name that suit this machine. The loader tries only the first.
  Names paths_of(const char* name, Arena& arena) const {
    Names paths;
    size_t best_merit = 0;
    for (size_t entry = kHeaderSize; entry < kHeaderSize + count_ * kEntrySize; entry += kEntrySize) {
      if (number_at(entry) != kOwnKind || !equal(string_at(number_at(entry + 4)), name)) continue;
      const char* const path = arena.join({string_at(number_at(entry + 8))});
      const std::uint64_t hwcap = number_at(entry + 16) | number_at(entry + 20) << 32;
      const size_t merit = hwcap == 0 ? 1 : merit_in_cache(path, hwcap, arena);
      if (*path != '/' || merit == 0) continue;
      paths.add(arena, path);
      if (merit > best_merit && paths.count > 0) std::rotate(paths.begin(), paths.end() - 1, paths.end());
      best_merit = std::max(merit, best_merit);
    }
    return paths;
  }

 private:
  // Before glibc 2.32 the file starts with a table in the old format, and the new one follows it.
  static constexpr const char* kOldMagic = "ld.so-1.7.0";
  static constexpr size_t kOldHeaderSize = 16;
  static constexpr size_t kOldEntrySize = 12;

  // The magic, u32 count, and more up to 48 bytes. Entries are u32 kind, name, path and one unused, and u64
  // hwcap; name and path are offsets from the magic.
  static constexpr const char* kMagic = "glibc-ld.so.cache1.1";
  static constexpr size_t kHeaderSize = 48;
  static constexpr size_t kEntrySize = 24;
#if defined(__x86_64__)
  static constexpr size_t kOwnKind = 0x303;
#else
  static constexpr size_t kOwnKind = 0xa03;
#endif

  bool starts_with(const char* magic, size_t header_size) const {
    return bytes_.size() >= header_size && memcmp(bytes_.data(), magic, strlen(magic)) == 0;
  }

  size_t number_at(size_t offset) const {
    std::uint32_t number = 0;
    memcpy(&number, bytes_.data() + offset, sizeof number);
    return number;
  }

  const char* string_at(size_t offset) const {
    const bool ends = offset < bytes_.size() && memchr(bytes_.data() + offset, '\0', bytes_.size() - offset);
    return ends ? bytes_.data() + offset : "";
  }

  std::string_view bytes_;
  size_t count_ = 0;
};

}  // namespace cudashim::ldso
