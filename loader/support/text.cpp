#include "loader/support/text.h"

#include <algorithm>
#include <cstring>

namespace cudashim {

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

std::size_t find_bytes(std::string_view bytes, std::string_view piece) {
  const void* hit = bytes.empty() ? nullptr : memmem(bytes.data(), bytes.size(), piece.data(), piece.size());
  return hit ? static_cast<std::size_t>(static_cast<const char*>(hit) - bytes.data())
             : std::string_view::npos;
}

std::string join(const std::vector<std::string>& pieces, std::string_view separator) {
  std::string joined;
  for (const std::string& piece : pieces) {
    if (&piece != pieces.data()) joined += separator;
    joined += piece;
  }
  return joined;
}

}  // namespace cudashim
