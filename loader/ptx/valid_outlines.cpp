// An outline is written in two ways. write_outline in form.cpp takes any instruction's tokens. QuickOutline
// gives the same result from the text, and gives up on anything unusual, which then takes the other way.
#include "loader/ptx/valid_outlines.h"

#include <cstring>

#include "loader/ptx/form.h"
#include "loader/support/bytes.h"

namespace cudashim {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_lower_case(char c) { return c >= 'a' && c <= 'z'; }

// It reads without checking for the end of the text, so the text must end in a semicolon.
class QuickOutline {
 public:
  explicit QuickOutline(const PtxScope& scope) : scope_(scope) {}

  // Reads the instruction at `next`, and returns the place behind it. Null if it is not a plain one.
  const char* read(const char* next) {
    if (*next == '@') next = after_guard(next + 1);
    if (!next || !is_lower_case(*next)) return nullptr;
    char* out = bytes_.data();
    *out++ = scope_.is_in_kernel() ? 'k' : 'f';
    const char* const opcode_end = end_of_word(next);
    if (opcode_end - next >= kLongestPart) return nullptr;
    out = std::copy(next, opcode_end, out);
    *out++ = ' ';
    for (next = opcode_end; next && out < bytes_.end() - kLongestPart;) {
      const char c = *next;
      if (c == ' ' || c == '\t' || c == '\n') {
        ++next;
      } else if (c == ',' || c == '{' || c == '}' || c == '[' || c == ']' || c == '+' || c == '-') {
        *out++ = *next++;
      } else if (c == ';') {
        *out++ = c;
        size_ = static_cast<std::size_t>(out - bytes_.data());
        return next + 1;
      } else {
        next = read_operand(next, out);
      }
    }
    return nullptr;
  }

  std::string_view text() const { return {bytes_.data(), size_}; }

 private:
  static constexpr std::ptrdiff_t kLongestPart = 128;

  static const char* end_of_word(const char* word) {
    for (++word;; word += 2) {
      while (is_in_ptx_word(*word)) ++word;
      if (word[0] != ':' || word[1] != ':') return word;
    }
  }

  static const char* after_guard(const char* next) {
    if (*next == '!') ++next;
    if (*next != '%' && !is_lower_case(*next)) return nullptr;
    next = end_of_word(next);
    return *next == ' ' ? next + 1 : nullptr;
  }

  // A name or a number.
  const char* read_operand(const char* start, char*& out) {
    if (*start == '%') {
      // Compilers name their registers like %r12.
      const char* next = start + 1;
      std::uint64_t letters = 0;
      std::uint64_t number = 0;
      while (is_lower_case(*next)) letters = letters << 8 | static_cast<unsigned char>(*next++);
      const char* const digits = next;
      while (is_digit(*next)) number = 10 * number + static_cast<std::uint64_t>(*next++ - '0');
      const bool is_usual = digits - start <= 8 && next > digits && !is_in_ptx_word(*next) && *next != ':';
      const auto* range = is_usual ? &scope_.register_range({start, digits}, letters) : nullptr;
      if (range && number < range->count) {
        std::memcpy(out, range->kind.data(), range->kind.size());
        out += range->kind_size;
        return next;
      }
    } else if (!is_in_ptx_word(*start)) {
      return nullptr;
    }
    const std::string_view token(start, end_of_word(start));
    if (is_number(token)) {
      *out++ = kind_of_number(token);
      return token.end();
    }
    other_kind_.clear();
    append_kind(other_kind_, token, scope_);
    if (std::ssize(other_kind_) >= kLongestPart) return nullptr;
    out = std::ranges::copy(other_kind_, out).out;
    return token.end();
  }

  const PtxScope& scope_;
  std::array<char, 1024> bytes_;
  std::size_t size_ = 0;
  std::string other_kind_;
};

// Past white space and line comments.
const char* start_of_statement(const char* next, const char* end) {
  while (next != end) {
    if (*next == '\n' || *next == ' ' || *next == '\t') {
      ++next;
    } else if (*next == '/' && next[1] == '/') {
      const auto* line_end =
          static_cast<const char*>(std::memchr(next, '\n', static_cast<std::size_t>(end - next)));
      if (!line_end) break;
      next = line_end + 1;
    } else {
      break;
    }
  }
  return next;
}

}  // namespace

bool ValidOutlines::has_outline(std::string_view outline) {
  std::uint64_t hash = outline.size();
  for (std::size_t offset = 0; offset + 8 <= outline.size(); offset += 8)
    hash = (hash ^ load<std::uint64_t>(outline, offset)) * 0x9e3779b97f4a7c15;
  if (outline.size() >= 8)
    hash = (hash ^ load<std::uint64_t>(outline, outline.size() - 8)) * 0x9e3779b97f4a7c15;
  std::string_view& recent = recent_[hash >> 54];
  if (recent == outline) return true;
  const auto found = outlines_.find(outline_.assign(outline));
  if (found != outlines_.end()) recent = *found;
  return found != outlines_.end();
}

const char* ValidOutlines::after_known_instructions(std::string_view text) {
  const char* const end = text.end();
  QuickOutline outline(scope_);
  const char* next = text.data();
  while (next < end) {
    const char* const behind = outline.read(next);
    if (!behind || !has_outline(outline.text())) break;
    next = start_of_statement(behind, end);
  }
  return next;
}

std::optional<PtxStatement> ValidOutlines::next_to_examine(PtxStatements& statements) {
  while (true) {
    statements.go_on_at(after_known_instructions(statements.rest()));
    const auto statement = statements.next();
    if (!statement || statement->kind != PtxStatement::Kind::instruction) return statement;
    write_outline(outline_, statement->tokens, scope_);
    if (outlines_.contains(outline_)) continue;
    outline_with_values_ = outline_;
    for (const std::string_view token : statement->tokens) {
      if (is_number(token) || token == "WARP_SZ") outline_with_values_.append(" ").append(token);
    }
    if (!outlines_.contains(outline_with_values_)) return statement;
  }
}

void ValidOutlines::add_instruction(bool depends_on_values) {
  outlines_.insert(depends_on_values ? outline_with_values_ : outline_);
}

}  // namespace cudashim
