// An operand of a PTX instruction: its text, which a rewrite copies, and its kind, such as "a 32-bit
// register", which decides whether a compiler accepts it. A name's kind comes from its declaration, so
// parsing needs the scope.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "loader/ptx/lexer.h"
#include "loader/ptx/scope.h"

namespace cudashim {

struct PtxOperand {
  enum class Type : std::uint8_t {
    reg,       // %r1, !p
    constant,  // 4, 0f3F800000, 1 << 4
    sink,      // _
    name,      // a variable with any offset, a function, a label or a special register
    vector,    // {a, b}
    pair,      // a|p
    address,   // [a+4], [texture, {x, y}]
    other,
  };

  Type type = Type::other;
  // As it was written, without spaces and comments.
  std::string text;
  // Of one that has no parts, in the words of form.h.
  std::string kind;
  // A vector's elements, a pair's halves, or an address's base and what follows it.
  std::vector<PtxOperand> parts;
  // The constant that an address adds to its base; may be empty.
  std::string offset;

  // For a rewrite's result, which is typed when it is read again.
  static PtxOperand written(std::string text) { return {Type::other, std::move(text), {}, {}, {}}; }

  // A register's width, which is 1 for a predicate; 0 for anything else.
  int bits() const;
};

// Those between the commas.
std::vector<PtxOperand> parse_operands(Tokens tokens, const PtxScope& scope);

// `i` for an integer, and `f` or `d` for single or double precision.
char kind_of_number(std::string_view token);

// Appends the kind of a name or number, or any other token as it is. An integer is `i`, whatever its value.
void append_kind(std::string& kinds, std::string_view token, const PtxScope& scope);

}  // namespace cudashim
