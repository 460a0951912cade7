// String helpers that never consult the locale, which is the host program's to set.
#include "loader/support/text.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <cstring>

namespace cudashim {
namespace {

// U+202A to U+202E and U+2066 to U+2069 make a terminal show the text after them in another order.
bool changes_direction(std::string_view text) {
  const int last = text.size() > 2 ? static_cast<unsigned char>(text[2]) : 0;
  return (text.starts_with("\xe2\x80") && last >= 0xaa && last <= 0xae) ||
         (text.starts_with("\xe2\x81") && last >= 0xa6 && last <= 0xa9);
}

}  // namespace

std::string_view trim(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n";
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(kSpace)));
  return text.substr(0, text.find_last_not_of(kSpace) + 1);
}

std::string lowercase(std::string_view text) {
  std::string lower(text);
  // Not tolower: the host's locale may be Turkish.
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.size(), text.find_first_of(separators, start));
    if (end > start) pieces.push_back(text.substr(start, end - start));
    start = end + 1;
  }
  return pieces;
}

std::string shell_word(std::string_view text) {
  constexpr std::string_view kPlain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/._-+:=,";
  if (!text.empty() && text.find_first_not_of(kPlain) == std::string_view::npos) return std::string(text);
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return word + '\'';
}

std::string without_password(std::string text) {
  for (std::size_t start = 0; (start = text.find("://", start)) != std::string::npos;) {
    start += 3;
    const std::size_t length = text.substr(start, text.find_first_of("/ ", start) - start).rfind('@');
    if (length != std::string::npos) text.replace(start, length, "****");
  }
  return text;
}

std::size_t find_bytes(std::string_view bytes, std::string_view piece) {
  const void* hit = bytes.empty() ? nullptr : memmem(bytes.data(), bytes.size(), piece.data(), piece.size());
  return hit ? static_cast<std::size_t>(static_cast<const char*>(hit) - bytes.data())
             : std::string_view::npos;
}

std::string join(const std::vector<std::string>& pieces, std::string_view separator) {
  return fmt::to_string(fmt::join(pieces, separator));
}

std::string printable(std::string_view text) {
  std::string shown;
  // Of the character that is being read.
  int continuation_bytes = 0;
  for (std::size_t index = 0; index < text.size(); ++index) {
    const auto byte = static_cast<unsigned char>(text[index]);
    const auto is_high_control = [](char c) { return (static_cast<unsigned char>(c) & 0xe0) == 0x80; };
    // Terminals obey 0x80 to 0x9f too, whether alone or in UTF-8.
    const bool starts_control = byte == 0xc2 && index + 1 < text.size() && is_high_control(text[index + 1]);
    if (changes_direction(text.substr(index))) {
      shown += '?';
      index += 2;
      continue;
    }
    const bool continues = continuation_bytes > 0 && (byte & 0xc0) == 0x80;
    continuation_bytes =
        continues ? continuation_bytes - 1 : (starts_control ? 0 : std::countl_one(byte) - 1);
    if (byte < ' ' || byte == 0x7f || starts_control || (is_high_control(text[index]) && !continues)) {
      shown += {'\\', 'x', "0123456789abcdef"[byte / 16], "0123456789abcdef"[byte % 16]};
    } else {
      shown += text[index];
    }
  }
  return shown;
}

}  // namespace cudashim
