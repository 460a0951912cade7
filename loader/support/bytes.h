// Fields of binary formats, which are little-endian like every machine that CUDA runs on, and need not
// be aligned. The caller checks the bounds.
#pragma once

#include <cstring>
#include <string>
#include <string_view>

namespace cudashim {

template <class T>
T load(std::string_view bytes, std::size_t offset) {
  T value;
  std::memcpy(&value, &bytes[offset], sizeof value);
  return value;
}

template <class T>
void store(std::string& bytes, std::size_t offset, T value) {
  std::memcpy(&bytes[offset], &value, sizeof value);
}

constexpr std::size_t round_up(std::size_t size, std::size_t unit) { return (size + unit - 1) / unit * unit; }

}  // namespace cudashim
