// A fixed-size hash table, with which lazy_failures.cpp remembers loaded libraries for its error messages. It
// may drop an entry; what must not be lost belongs in handle_map.h.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>

namespace cudashim::hooks {

// From the driver's handles to addresses, with no lock and no allocation: every library that loads goes in,
// and only a message ever needs one. So when it is crowded, it forgets. Only the pages that are used take
// memory.
class LossyHandleTable {
 public:
  void put(const void* handle, const void* value) {
    Slot* slot = find(handle);
    for (std::size_t step = 0; !slot && step < kReach; ++step) {
      const void* empty = nullptr;
      if (near(handle, step).handle.compare_exchange_strong(empty, handle)) slot = &near(handle, step);
    }
    if (slot) slot->value.store(value);
  }

  // Null if it is not there.
  const void* get(const void* handle) {
    const Slot* slot = find(handle);
    return slot ? slot->value.load() : nullptr;
  }

  void erase(const void* handle) {
    Slot* slot = find(handle);
    if (!slot) return;
    slot->value.store(nullptr);
    slot->handle.store(nullptr);
  }

 private:
  static constexpr int kIndexBits = 15;
  static constexpr std::size_t kReach = 8;

  struct Slot {
    std::atomic<const void*> handle;
    std::atomic<const void*> value;
  };

  Slot& near(const void* handle, std::size_t step) {
    constexpr std::uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;
    const std::uint64_t home = (reinterpret_cast<std::uintptr_t>(handle) * kGoldenRatio) >> (64 - kIndexBits);
    return slots_[(home + step) % slots_.size()];
  }

  Slot* find(const void* handle) {
    for (std::size_t step = 0; handle && step < kReach; ++step) {
      if (near(handle, step).handle.load() == handle) return &near(handle, step);
    }
    return nullptr;
  }

  std::array<Slot, std::size_t{1} << kIndexBits> slots_{};
};

}  // namespace cudashim::hooks
