#include "loader/image/ptx_statements.h"

#include <algorithm>
#include <charconv>

#include "loader/image/ptx_instruction.h"
#include "loader/support/bytes.h"
#include "loader/support/text.h"

namespace cudashim {
namespace {

std::string_view from_to(std::string_view first, std::string_view last) {
  return {first.data(), last.data() + last.size()};
}

bool is_literal(std::string_view token) {
  return !token.empty() && (token.front() == '"' || (token.front() >= '0' && token.front() <= '9'));
}

std::uint32_t number_in(std::string_view token) {
  const std::string prefix = lowercase(token.substr(0, 2));
  const int base = prefix == "0x" ? 16 : (prefix == "0b" ? 2 : (prefix.starts_with('0') ? 8 : 10));
  if (base == 16 || base == 2) token.remove_prefix(2);
  std::uint32_t value = 0;
  std::from_chars(token.data(), token.data() + token.size(), value, base);
  return value;
}

}  // namespace

// Each reader takes the last token read so far, and returns the statement's last token.
std::string_view PtxStatements::read_through(std::string_view closer, std::string_view last) {
  while (last != closer) {
    const std::string_view token = lexer_.next();
    if (token.empty()) break;
    last = token;
  }
  return last;
}

// For the directives that have no semicolon. A line's end means nothing in PTX.
std::string_view PtxStatements::read_arguments(std::string_view last) {
  for (std::string_view token = lexer_.peek(); !token.empty(); token = lexer_.peek()) {
    const bool is_awaited = last == "," || last == ".target" || last == "function_name";
    if (!is_awaited && !is_literal(token) && token != "," && token != "+") break;
    last = lexer_.next();
  }
  return last;
}

// Up to the semicolon, or to where a function's body or the pragmas in its heading begin.
std::string_view PtxStatements::read_declaration(std::string_view last) {
  for (std::string_view token = lexer_.peek(); !token.empty() && last != ";"; token = lexer_.peek()) {
    if (token == "{" || token == ".pragma") break;
    last = lexer_.next();
    if (last == "=") return read_through(";", last);
  }
  return last;
}

std::optional<PtxStatement> PtxStatements::next() {
  using enum PtxStatement::Kind;
  for (std::string_view first = lexer_.next(); !first.empty(); first = lexer_.next()) {
    if (first == "{" || first == "}" || first == ";" || first == ":") continue;
    if (first == ".section") return PtxStatement{section, from_to(first, read_through("}", first)), first};
    if (first.starts_with('.')) {
      const bool is_open = is_one_of(first, ".loc|.file|.version|.target|.address_size|.loc_intermediate");
      return PtxStatement{directive,
                          from_to(first, is_open ? read_arguments(first) : read_declaration(first)), first};
    }
    std::string_view head = first;
    if (first == "@") {
      if (lexer_.next() == "!") lexer_.next();
      head = lexer_.next();
    } else if (lexer_.peek() == ":") {
      continue;
    }
    return PtxStatement{instruction, from_to(first, read_through(";", head)), head};
  }
  return std::nullopt;
}

std::uint64_t parameter_bytes(std::string_view heading) {
  PtxLexer lexer(heading.substr(std::min(heading.size(), heading.find(".entry"))));
  std::uint64_t total = 0;
  std::uint64_t size = 0;
  std::uint64_t alignment = 1;
  bool is_pointer = false;
  for (std::string_view token = lexer.next(); !token.empty(); token = lexer.next()) {
    if (token == "," || token == ")") {
      total = round_up(total, alignment) + size;
      if (token == ")") break;
      size = 0;
      alignment = 1;
      is_pointer = false;
    } else if (token == "[") {
      size *= number_in(lexer.next());
    } else if (token.starts_with('.')) {
      for (const std::string_view word : split(token, ".")) {
        // After .ptr, an alignment is that of what it points to.
        is_pointer |= word == "ptr";
        if (word == "align" && !is_pointer)
          alignment = std::max<std::uint64_t>(alignment, number_in(lexer.next()));
        if (contains("bsuf", word.substr(0, 1)) && number_in(word.substr(1)) >= 8) {
          size = number_in(word.substr(1)) / 8;
          alignment = std::max(alignment, size);
        }
      }
    }
  }
  return total;
}

}  // namespace cudashim
