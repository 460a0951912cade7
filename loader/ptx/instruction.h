// One PTX instruction as a value that a rule can match, change and write out again. Its guard is the
// predicate in front that makes it conditional, and its modifiers are the dotted words after the opcode.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "loader/ptx/operand.h"

namespace cudashim {

// `@!p atom.global.add.v2.f32 {a, b}, [x+8], {c, d};` taken apart, without its comments. One clause of a
// directive is held in the same way, so that the table and the rules serve both: see directives.h.
struct PtxInstruction {
  std::string guard;  // "@!p ", or empty
  std::string_view opcode;
  std::vector<std::string_view> modifiers;
  std::vector<PtxOperand> operands;

  // The tokens' text must outlive the result.
  static PtxInstruction parse(Tokens tokens, const PtxScope& scope);

  // Each takes alternatives with | between them.
  bool has(std::string_view alternatives) const;
  bool has_only(std::string_view alternatives) const;
  // An empty replacement removes them.
  void replace(std::string_view alternatives, std::string_view replacement);

  // The opcode with its modifiers.
  std::string head() const;
  // On one line, with the semicolon.
  std::string str() const;
};

// An instruction's tokens from its opcode on.
Tokens without_guard(Tokens tokens);

}  // namespace cudashim
