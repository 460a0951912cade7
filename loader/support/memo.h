// A set of texts for a whole process, with no lock and no allocation. It keeps their hashes, and a newcomer
// may push another out, so it suits only what can be worked out again.
#pragma once

#include <atomic>
#include <cstdint>

namespace cudashim {

class Memo {
 public:
  // FNV-1a.
  static std::uint64_t key(const char* text, const void* context = nullptr) {
    std::uint64_t hash = 0xcbf29ce484222325 ^ reinterpret_cast<std::uintptr_t>(context);
    for (; *text; ++text) hash = (hash ^ static_cast<unsigned char>(*text)) * 0x100000001b3;
    return hash;
  }

  bool has(std::uint64_t key) const { return slots_[key % kSize].load() == key; }
  void add(std::uint64_t key) { slots_[key % kSize].store(key); }

 private:
  static constexpr unsigned kSize = 251;
  std::atomic<std::uint64_t> slots_[kSize]{};
};

}  // namespace cudashim
