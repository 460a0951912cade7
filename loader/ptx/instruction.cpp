// Splits an instruction's tokens into guard, opcode, modifiers and operands, and joins them into text again.
#include "loader/ptx/instruction.h"

#include <algorithm>

#include "loader/support/text.h"

namespace cudashim {

Tokens without_guard(Tokens tokens) {
  if (tokens.size() < 2 || tokens.front() != "@") return tokens;
  return tokens.subspan(std::min<std::size_t>(tokens[1] == "!" ? 3 : 2, tokens.size()));
}

PtxInstruction PtxInstruction::parse(Tokens tokens, const PtxScope& scope) {
  PtxInstruction instruction;
  Tokens rest = without_guard(tokens);
  for (const std::string_view token : tokens.first(tokens.size() - rest.size())) instruction.guard += token;
  if (!instruction.guard.empty()) instruction.guard += ' ';
  if (!rest.empty() && rest.back() == ";") rest = rest.first(rest.size() - 1);
  if (rest.empty()) return instruction;

  instruction.opcode = rest.front().substr(0, rest.front().find('.'));
  instruction.modifiers = split(rest.front().substr(instruction.opcode.size()), ".");
  // Hand-written PTX may have spaces between the modifiers.
  for (rest = rest.subspan(1); !rest.empty() && rest.front().starts_with('.'); rest = rest.subspan(1)) {
    for (const std::string_view modifier : split(rest.front(), "."))
      instruction.modifiers.push_back(modifier);
  }
  instruction.operands = parse_operands(rest, scope);
  return instruction;
}

bool PtxInstruction::has(std::string_view alternatives) const {
  return std::ranges::any_of(modifiers, [&](std::string_view word) { return is_one_of(word, alternatives); });
}

bool PtxInstruction::has_only(std::string_view alternatives) const {
  return std::ranges::all_of(modifiers, [&](std::string_view word) { return is_one_of(word, alternatives); });
}

void PtxInstruction::replace(std::string_view alternatives, std::string_view replacement) {
  std::ranges::replace_if(
      modifiers, [&](std::string_view word) { return is_one_of(word, alternatives); }, replacement);
  std::erase(modifiers, std::string_view());
}

std::string PtxInstruction::head() const {
  std::string text(opcode);
  for (const std::string_view modifier : modifiers) text.append(".").append(modifier);
  return text;
}

std::string PtxInstruction::str() const {
  std::string text = guard + head();
  for (const PtxOperand& operand : operands)
    text.append(&operand == operands.data() ? " " : ", ") += operand.text;
  return text + ';';
}

}  // namespace cudashim
