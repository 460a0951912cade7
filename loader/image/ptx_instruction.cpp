#include "loader/image/ptx_instruction.h"

#include <algorithm>

#include "loader/image/ptx_lexer.h"
#include "loader/support/text.h"

namespace cudashim {

bool is_one_of(std::string_view word, std::string_view alternatives) {
  while (true) {
    const std::size_t bar = alternatives.find('|');
    if (alternatives.substr(0, bar) == word) return true;
    if (bar == std::string_view::npos) return false;
    alternatives.remove_prefix(bar + 1);
  }
}

PtxInstruction PtxInstruction::parse(std::string_view statement) {
  PtxInstruction instruction;
  PtxLexer lexer(statement);
  if (lexer.peek() == "@") {
    instruction.guard = lexer.next();
    if (lexer.peek() == "!") instruction.guard += lexer.next();
    instruction.guard.append(lexer.next()) += ' ';
  }
  const std::string_view word = lexer.next();
  instruction.opcode = word.substr(0, word.find('.'));
  instruction.modifiers = split(word.substr(instruction.opcode.size()), ".");
  // Hand-written PTX may have spaces between the modifiers.
  while (lexer.peek().starts_with('.')) {
    for (const std::string_view modifier : split(lexer.next(), "."))
      instruction.modifiers.push_back(modifier);
  }

  int depth = 0;
  for (std::string_view token = lexer.next(); !token.empty() && token != ";"; token = lexer.next()) {
    if (instruction.operands.empty()) instruction.operands.emplace_back();
    if (contains("{[(", token)) ++depth;
    if (contains("}])", token)) --depth;
    if (token == "," && depth == 0) {
      instruction.operands.emplace_back();
    } else {
      // A remainder sign must not become the start of a name.
      instruction.operands.back() += token == "%" ? "% " : token;
    }
  }
  return instruction;
}

bool PtxInstruction::has(std::string_view alternatives) const {
  return std::ranges::any_of(modifiers, [&](std::string_view word) { return is_one_of(word, alternatives); });
}

void PtxInstruction::replace(std::string_view alternatives, std::string_view replacement) {
  std::ranges::replace_if(
      modifiers, [&](std::string_view word) { return is_one_of(word, alternatives); }, replacement);
  std::erase(modifiers, std::string_view());
}

std::string PtxInstruction::str() const {
  std::string text = guard + std::string(opcode);
  for (const std::string_view modifier : modifiers) text.append(".").append(modifier);
  return text + (operands.empty() ? "" : " ") + join(operands, ", ") + ';';
}

}  // namespace cudashim
