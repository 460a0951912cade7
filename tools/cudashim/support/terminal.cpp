// Colours are plain ANSI escapes, and a dumb terminal gets neither them nor the progress bar. JSON is printed
// as ASCII, with invalid UTF-8 replaced, since a file's name may hold any bytes.
#include "tools/cudashim/support/terminal.h"

#include <unistd.h>

#include <iostream>
#include <nlohmann/json.hpp>

#include "loader/support/host.h"
#include "loader/support/text.h"

namespace cudashim::cli {
namespace {

bool is_terminal(int fd) { return isatty(fd) && environment("TERM") != "dumb"; }

}  // namespace

std::string paint(Colour colour, std::string_view text) {
  if (!is_terminal(STDOUT_FILENO) || environment("NO_COLOR")) return std::string(text);
  return fmt::format("\033[{}m{}\033[0m", static_cast<int>(colour), text);
}

std::string escaped(std::string_view text, std::string_view special) {
  std::string result;
  for (const char c : text) {
    if (contains(special, {&c, 1})) result += '\\';
    result += c;
  }
  return result;
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

void print_json(const Json& value) {
  std::cout << value.dump(2, ' ', true, Json::error_handler_t::replace) << '\n';
}

ProgressBar::ProgressBar(std::size_t total)
    : total_(total), is_shown_(total > 1 && is_terminal(STDERR_FILENO)) {}

ProgressBar::~ProgressBar() {
  if (is_shown_) std::cerr << "\r\033[K";
}

void ProgressBar::advance() {
  constexpr std::size_t kWidth = 40;
  const std::size_t before = done_++ * kWidth / total_;
  const std::size_t filled = done_ * kWidth / total_;
  if (!is_shown_ || (filled == before && done_ > 1)) return;
  std::cerr << "\r[" << padded(std::string(filled, '#'), kWidth) << "] " << done_ << '/' << total_;
}

}  // namespace cudashim::cli
