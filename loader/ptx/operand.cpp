// A recursive parser for operands, with a limit on nesting. What it does not recognise keeps its text, and
// gets the kind `?`.
#include "loader/ptx/operand.h"

#include <algorithm>

#include "loader/support/text.h"

namespace cudashim {
namespace {

using Type = PtxOperand::Type;

// No valid operand is nested this deeply, and the stack is the application's.
constexpr int kDeepestNesting = 4;

bool is_constant(Tokens tokens) {
  const auto is_value = [](std::string_view token) { return is_number(token) || token == "WARP_SZ"; };
  const auto is_operator = [](std::string_view token) {
    return token.size() == 1 && std::string_view("+-*/%<>=!~&|^?:()").find(token) != std::string_view::npos;
  };
  return std::ranges::any_of(tokens, is_value) && std::ranges::all_of(tokens, [&](std::string_view token) {
           return is_value(token) || is_operator(token);
         });
}

std::string kind_of_constant(Tokens tokens) {
  for (const std::string_view token : tokens) {
    if (is_number(token) && kind_of_number(token) != 'i') return {kind_of_number(token)};
  }
  const bool is_plain = tokens.size() == 1 && is_number(tokens.front());
  return is_plain ? fmt::format("#{}", number_in(tokens.front())) : "#";
}

std::string text_of(Tokens tokens) {
  std::string text;
  // A remainder sign must not become the start of a name.
  for (const std::string_view token : tokens) text += token == "%" ? "% " : token;
  return text;
}

std::vector<Tokens> split_at(std::string_view separator, Tokens tokens) {
  std::vector<Tokens> pieces;
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t index = 0; index < tokens.size(); ++index) {
    const std::string_view token = tokens[index];
    if (token == "{" || token == "[" || token == "(") ++depth;
    if (token == "}" || token == "]" || token == ")") --depth;
    if (token != separator || depth != 0) continue;
    pieces.push_back(tokens.subspan(start, index - start));
    start = index + 1;
  }
  if (!tokens.empty()) pieces.push_back(tokens.subspan(start));
  return pieces;
}

class OperandParser {
 public:
  explicit OperandParser(const PtxScope& scope) : scope_(scope) {}

  std::vector<PtxOperand> parse_each(const std::vector<Tokens>& pieces, int depth) const {
    return mapped(pieces, [&](const Tokens piece) { return parse(piece, depth); });
  }

 private:
  PtxOperand parse(Tokens tokens, int depth) const {
    PtxOperand operand{Type::other, text_of(tokens), "?", {}, {}};
    if (tokens.empty() || depth > kDeepestNesting) return operand;
    const auto is_between = [&](std::string_view opener, std::string_view closer) {
      return tokens.front() == opener && tokens.back() == closer;
    };
    if (is_constant(tokens)) {
      operand.type = Type::constant;
      operand.kind = kind_of_constant(tokens);
    } else if (is_between("(", ")")) {
      operand.kind = "()";
    } else if (const std::vector<Tokens> halves = split_at("|", tokens); halves.size() == 2) {
      operand.type = Type::pair;
      operand.parts = parse_each(halves, depth + 1);
    } else if (is_between("{", "}")) {
      operand.type = Type::vector;
      operand.parts = parse_each(split_at(",", tokens.subspan(1, tokens.size() - 2)), depth + 1);
    } else if (is_between("[", "]") && tokens.size() > 2) {
      read_address(tokens.subspan(1, tokens.size() - 2), depth, operand);
    } else {
      read_name(tokens, operand);
    }
    return operand;
  }

  static bool has_offset(Tokens tokens) {
    return tokens.size() > 2 && tokens[1] == "+" && is_constant(tokens.subspan(2));
  }

  void read_address(Tokens inside, int depth, PtxOperand& address) const {
    address.type = Type::address;
    if (has_offset(inside)) {
      address.offset = text_of(inside.subspan(2));
      inside = inside.first(1);
    }
    address.parts = parse_each(split_at(",", inside), depth + 1);
  }

  void read_name(Tokens tokens, PtxOperand& operand) const {
    const bool is_negated = tokens.size() == 2 && tokens.front() == "!";
    if (tokens.size() > 1 && !is_negated && !has_offset(tokens)) return;
    const std::string_view name = tokens[is_negated ? 1 : 0];
    if (!is_name(name) && name != "_") return;
    operand.kind = is_negated ? "!" : "";
    append_kind(operand.kind, name, scope_);
    if (has_offset(tokens)) operand.kind += '+';
    operand.type = name == "_" ? Type::sink : (operand.bits() > 0 ? Type::reg : Type::name);
  }

  const PtxScope& scope_;
};

}  // namespace

char kind_of_number(std::string_view token) {
  const char base = token.size() > 1 && token.front() == '0' ? token[1] : '\0';
  if (base == 'f' || base == 'F') return 'f';
  if (base == 'x' || base == 'X') return 'i';
  const bool is_decimal_fraction =
      std::ranges::any_of(token, [](char c) { return c == '.' || c == 'e' || c == 'E'; });
  return base == 'd' || base == 'D' || is_decimal_fraction ? 'd' : 'i';
}

int PtxOperand::bits() const {
  if (kind == "p" || kind == "!p") return 1;
  return is_one_of(kind, "r8|r16|r32|r64|r128") ? std::stoi(kind.substr(1)) : 0;
}

std::vector<PtxOperand> parse_operands(Tokens tokens, const PtxScope& scope) {
  return OperandParser(scope).parse_each(split_at(",", tokens), 0);
}

void append_kind(std::string& kinds, std::string_view token, const PtxScope& scope) {
  if (is_number(token)) {
    kinds += kind_of_number(token);
    return;
  }
  if (!is_name(token)) {
    kinds += token;
    return;
  }
  const std::string_view name(token.begin(), std::ranges::find(token, '.'));
  if (const std::string_view declared = scope.kind_of(name); !declared.empty()) {
    // Of a selector such as .b2 or .h0, the letter.
    kinds.append(declared).append(token.substr(name.size(), 2));
  } else if (token.starts_with('%')) {
    kinds += token;
  } else {
    // Labels may be used before they are defined, so they are not declared.
    kinds += token == "WARP_SZ" ? "i" : "label";
  }
}

}  // namespace cudashim
