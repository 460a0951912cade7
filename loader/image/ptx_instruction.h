#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cudashim {

// `@!p atom.global.add.v2.f32 {a, b}, [x+8], {c, d};` taken apart, without its comments.
struct PtxInstruction {
  std::string guard;  // "@!p ", or empty
  std::string_view opcode;
  std::vector<std::string_view> modifiers;
  std::vector<std::string> operands;

  // `statement` must outlive the result.
  static PtxInstruction parse(std::string_view statement);

  // Each takes alternatives with | between them.
  bool has(std::string_view alternatives) const;
  // An empty replacement removes them.
  void replace(std::string_view alternatives, std::string_view replacement);

  // On one line, with the semicolon.
  std::string str() const;
};

bool is_one_of(std::string_view word, std::string_view alternatives);

}  // namespace cudashim
