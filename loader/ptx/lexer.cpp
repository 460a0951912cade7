// A hand-written scanner that neither allocates nor fails: a character that it does not know is a token.
#include "loader/ptx/lexer.h"

#include <algorithm>
#include <charconv>

namespace cudashim {
namespace {

// A percent sign can only begin a word.
std::size_t word_length(std::string_view text) {
  std::size_t length = 1;
  while (true) {
    while (length < text.size() && is_in_ptx_word(text[length])) ++length;
    if (!text.substr(length).starts_with("::")) return length;
    length += 2;
  }
}

// PTX has no escapes: a Windows path in .file may end in a backslash.
std::size_t string_length(std::string_view text) {
  const std::size_t end = std::min(text.find_first_of("\"\n", 1), text.size());
  return text.substr(end).starts_with('"') ? end + 1 : end;
}

}  // namespace

void PtxLexer::skip_blanks() {
  const auto skip_past = [&](std::string_view end, std::size_t from) {
    const std::size_t found = rest_.find(end, from);
    rest_.remove_prefix(found == std::string_view::npos ? rest_.size() : found + end.size());
  };
  while (!rest_.empty()) {
    const char c = rest_.front();
    if (c == ' ' || (c >= '\t' && c <= '\r')) {
      rest_.remove_prefix(1);
    } else if (c == '#' || rest_.starts_with("//")) {  // # starts the preprocessor's line marks
      skip_past("\n", 1);
    } else if (rest_.starts_with("/*")) {
      skip_past("*/", 2);
    } else {
      return;
    }
  }
}

std::string_view PtxLexer::next() {
  skip_blanks();
  if (rest_.empty()) return rest_;
  std::size_t length = 1;
  if (is_in_ptx_word(rest_.front()) || rest_.front() == '%') length = word_length(rest_);
  if (rest_.front() == '"') length = string_length(rest_);
  const std::string_view token = rest_.substr(0, length);
  rest_.remove_prefix(length);
  return token;
}

std::uint64_t number_in(std::string_view token) {
  int base = token.starts_with('0') ? 8 : 10;
  if (token.starts_with("0x") || token.starts_with("0X")) base = 16;
  if (token.starts_with("0b") || token.starts_with("0B")) base = 2;
  if (base == 16 || base == 2) token.remove_prefix(2);
  std::uint64_t value = 0;
  std::from_chars(token.data(), token.data() + token.size(), value, base);
  return value;
}

bool is_one_of(std::string_view word, std::string_view alternatives) {
  for (std::size_t start = 0; (start = alternatives.find(word, start)) != std::string_view::npos; ++start) {
    const std::size_t end = start + word.size();
    const bool starts_one = start == 0 || alternatives[start - 1] == '|';
    if (starts_one && (end == alternatives.size() || alternatives[end] == '|')) return true;
  }
  return false;
}

std::optional<PtxHeader> read_ptx_header(std::string_view text) {
  PtxLexer lexer(text);
  if (lexer.next() != ".version") return std::nullopt;
  const std::string_view isa_token = lexer.next();
  const auto isa = PtxIsa::parse(isa_token);
  if (!isa || lexer.next() != ".target") return std::nullopt;
  // The architecture may stand anywhere among options such as `debug`.
  do {
    const std::string_view token = lexer.next();
    if (const auto target = Arch::parse(token)) return PtxHeader{*isa, *target, isa_token, token};
  } while (lexer.next() == ",");
  return std::nullopt;
}

}  // namespace cudashim
