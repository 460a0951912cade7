// The hash behind the cache's keys and checksums: 128-bit XXH3, which is fast and not cryptographic.
#include "loader/support/text.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace cudashim {

std::string digest(std::initializer_list<std::string_view> parts) {
  XXH3_state_t state;
  XXH3_128bits_reset(&state);
  for (const std::string_view part : parts) {
    const std::uint64_t size = part.size();
    XXH3_128bits_update(&state, &size, sizeof size);
    XXH3_128bits_update(&state, part.data(), part.size());
  }
  const XXH128_hash_t hash = XXH3_128bits_digest(&state);
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

}  // namespace cudashim
