// glibc's iconv needs a module for UTF-16, which small container images lack. So that is converted here.
#include "tools/cudashim/support/saved_text.h"

#include <stdexcept>

namespace cudashim::cli {
namespace {

// The halves of a surrogate pair become question marks. Such characters occur only in comments.
std::string from_utf16(std::string_view bytes, bool is_big_endian) {
  std::string text;
  const auto byte_at = [&](std::size_t index) { return static_cast<unsigned char>(bytes[index]); };
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    const int unit = byte_at(at + !is_big_endian) << 8 | byte_at(at + is_big_endian);
    if (unit < 0x80 || (unit & 0xf800) == 0xd800) {
      text += unit < 0x80 ? static_cast<char>(unit) : '?';
      continue;
    }
    if (unit >= 0x800) text += static_cast<char>(0xe0 | unit >> 12);
    text += static_cast<char>((unit >= 0x800 ? 0x80 : 0xc0) | (unit >> 6 & 0x3f));
    text += static_cast<char>(0x80 | (unit & 0x3f));
  }
  return text;
}

}  // namespace

std::string plain_text(std::string_view bytes) {
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff"))
    return plain_text(from_utf16(bytes, bytes.front() == '\xfe'));
  constexpr std::string_view kMark = "\xef\xbb\xbf";
  std::string text;
  text.reserve(bytes.size());
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    // Files that were joined with `cat` have a mark in the middle too.
    if (bytes[at] == kMark.front() && bytes.substr(at).starts_with(kMark)) {
      at += kMark.size() - 1;
    } else if (bytes[at] != '\r') {
      text += bytes[at];
    } else if (!bytes.substr(at + 1).starts_with('\n')) {
      text += '\n';
    }
  }
  return text;
}

std::string read_saved_text(const Path& file) {
  constexpr std::size_t kLongestFile = std::size_t{64} << 20;
  const auto bytes = read_file(file, kLongestFile);
  if (!bytes) throw std::runtime_error("it is missing, unreadable, or larger than 64 MiB");
  return plain_text(*bytes);
}

std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, text.find('\n')));
    text.remove_prefix(std::min(text.size(), lines.back().size() + 1));
  }
  return lines;
}

}  // namespace cudashim::cli
