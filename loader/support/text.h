// Working on text. Whoever includes this has fmt too.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace cudashim {

std::string_view trim(std::string_view text);
std::string lowercase(std::string_view text);
// Leaves out empty pieces.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);
std::string join(const std::vector<std::string>& pieces, std::string_view separator);
// With control characters spelled out, so that a file's name cannot steer a terminal or forge a line.
std::string printable(std::string_view text);
// With stars in place of the name and the password in a URL.
std::string without_password(std::string text);
// As one word for a POSIX shell.
std::string shell_word(std::string_view text);

// Like find, and many times faster on megabytes.
std::size_t find_bytes(std::string_view bytes, std::string_view piece);

// What a function or a member gives for each item.
template <class Items, class Make>
auto mapped(Items&& items, Make make) {
  std::vector<std::remove_cvref_t<decltype(std::invoke(make, *std::begin(items)))>> results;
  std::ranges::transform(items, std::back_inserter(results), make);
  return results;
}

// From a table that has every key.
template <class Value = std::string_view, class Key>
Value look_up(Key key, std::type_identity_t<std::initializer_list<std::pair<Key, Value>>> table) {
  return std::ranges::find(table, key, &std::pair<Key, Value>::first)->second;
}

inline bool contains(std::string_view text, std::string_view piece) {
  return text.find(piece) != std::string_view::npos;
}

// digest.cpp
inline constexpr std::size_t kDigestLength = 32;

// 128 bits in hexadecimal. Where one part ends and the next begins counts too.
std::string digest(std::initializer_list<std::string_view> parts);

}  // namespace cudashim
