// Output for people and for programs. A file's name must never become markup or an escape sequence.
#pragma once

#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <stdexcept>
#include <string>
#include <string_view>

#include "loader/support/text.h"

namespace cudashim::cli {

using Json = nlohmann::ordered_json;

enum class Colour : std::uint8_t { red = 31, green = 32, yellow = 33, faint = 2 };

// Plain unless standard output is a terminal and NO_COLOR is unset.
std::string paint(Colour colour, std::string_view text);

// With a backslash before each special character.
std::string escaped(std::string_view text, std::string_view special);
inline std::string markdown_text(std::string_view text) {
  return escaped(printable(text), "\\`*_[]<>|#~&$!");
}
inline std::string padded(std::string_view text, std::size_t width) {
  return fmt::format("{:{}}", text, width);
}
std::string counted(std::size_t count, std::string_view noun);

void print_json(const Json& value);

// It is shown on standard error, if that is a terminal.
class ProgressBar {
 public:
  explicit ProgressBar(std::size_t total);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  void advance();

 private:
  std::size_t total_;
  std::size_t done_ = 0;
  bool is_shown_;
};

// Wrong arguments. The command exits with 2, and with 1 for any other exception.
struct WrongUse : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace cudashim::cli
