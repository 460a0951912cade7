// Writes forms and outlines in the notation of form.h. operand.cpp gives the kinds of simple operands; those
// of vectors, pairs and addresses are put together here.
#include "loader/ptx/form.h"

#include <algorithm>
#include <set>

#include "loader/support/text.h"

namespace cudashim {
namespace {

using Type = PtxOperand::Type;

bool is_in_own_space(std::string_view kind, const PtxInstruction& instruction) {
  const std::string_view space = kind == "kparam" || kind == "fparam" ? "param" : kind;
  return is_one_of(space, "global|shared|const|local|param") &&
         std::ranges::any_of(instruction.modifiers, [&](std::string_view modifier) {
           return modifier.substr(0, modifier.find(':')) == space;
         });
}

std::string kind_of(const PtxOperand& operand, const PtxInstruction& instruction) {
  std::vector<std::string> parts = mapped(operand.parts, [&](const PtxOperand& part) {
    return part.kind.starts_with('#') ? "i" : kind_of(part, instruction);
  });
  switch (operand.type) {
    case Type::pair:
      return join(parts, "&");
    case Type::address:
      return parts.size() == 1 && is_in_own_space(parts.front(), instruction) ? "[var]"
                                                                              : '[' + join(parts, ",") + ']';
    case Type::vector: {
      const std::set<std::string> distinct(parts.begin(), parts.end());
      const std::string length = std::to_string(parts.size());
      return '{' + join({distinct.begin(), distinct.end()}, "/") +
             (instruction.has('v' + length) ? "" : '*' + length) + '}';
    }
    default:
      return operand.kind;
  }
}

}  // namespace

PtxForm PtxForm::of(const PtxInstruction& instruction) {
  PtxForm form{instruction.opcode, instruction.modifiers, {}};
  for (const PtxOperand& operand : instruction.operands)
    form.operands.push_back(kind_of(operand, instruction));
  return form;
}

void write_outline(std::string& outline, Tokens instruction, const PtxScope& scope) {
  const Tokens tokens = without_guard(instruction);
  outline = scope.is_in_kernel() ? 'k' : 'f';
  for (const std::string_view& token : tokens) {
    if (&token == tokens.data()) {
      outline.append(token) += ' ';
    } else {
      append_kind(outline, token, scope);
    }
  }
}

std::string PtxForm::str() const {
  std::string text(opcode);
  for (const std::string_view modifier : modifiers)
    text.append(opcode.starts_with('.') ? " " : ".").append(modifier);
  return operands.empty() ? text : text + ' ' + join(operands, ", ");
}

}  // namespace cudashim
