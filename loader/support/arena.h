// Memory for code that the front shares. It has no C++ runtime, and so no std::string, std::vector or
// exception. Where memory runs out, a text comes out empty and a list short, and the arena remembers it.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <string_view>
#include <utility>

namespace cudashim {

inline bool equal(const char* a, const char* b) { return strcmp(a, b) == 0; }

class Arena {
 public:
  Arena() = default;
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;
  ~Arena() {
    while (newest_) free(std::exchange(newest_, newest_->previous));
  }

  // Zeroed, or null.
  template <class T>
  T* allocate(size_t count) {
    auto* block = static_cast<Block*>(calloc(1, sizeof(Block) + count * sizeof(T)));
    has_run_out_ |= !block;
    if (!block) return nullptr;
    block->previous = std::exchange(newest_, block);
    return reinterpret_cast<T*>(block + 1);
  }

  const char* join(std::initializer_list<std::string_view> pieces) {
    size_t size = 1;
    for (const std::string_view piece : pieces) size += piece.size();
    char* const text = allocate<char>(size);
    if (!text) return "";
    char* end = text;
    for (const std::string_view piece : pieces) end = std::copy(piece.begin(), piece.end(), end);
    return text;
  }

  bool has_run_out() const { return has_run_out_; }

 private:
  struct Block {
    Block* previous;
  };

  Block* newest_ = nullptr;
  bool has_run_out_ = false;
};

// A view of items in an arena. Copies share the items, so only the original may grow.
template <class T>
struct List {
  T* items = nullptr;
  size_t count = 0;

  T* begin() const { return items; }
  T* end() const { return items + count; }
  T& operator[](size_t index) const { return items[index]; }

  void add(Arena& arena, const T& item) {
    const bool is_full = (count & (count - 1)) == 0;  // its room is always a power of two
    T* const room = is_full ? arena.allocate<T>(count ? 2 * count : 1) : items;
    if (!room) return;
    if (is_full) std::copy(begin(), end(), room);
    items = room;
    items[count++] = item;
  }
};

using Names = List<const char*>;

inline bool has(const Names& names, const char* name) {
  return std::ranges::any_of(names, [&](const char* one) { return equal(one, name); });
}

}  // namespace cudashim
