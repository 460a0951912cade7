// Remembers which instructions have been found valid, so that the next ones like them need not be parsed.
//
// A module has millions of instructions, but only a few hundred *outlines*: an instruction with each name and
// number replaced by its kind. Nearly all the time of a lowering goes to recognising those, so the usual
// instructions are recognised straight from the text, in one pass and without making tokens.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <unordered_set>

#include "loader/ptx/scope.h"
#include "loader/ptx/statements.h"

namespace cudashim {

class ValidOutlines {
 public:
  explicit ValidOutlines(const PtxScope& scope) : scope_(scope) {}

  // The next statement, after passing over instructions that are known to be valid.
  std::optional<PtxStatement> next_to_examine(PtxStatements& statements);

  // Remembers the instruction that next_to_examine has just given. With `depends_on_values`, only for the
  // same values of its numbers.
  void add_instruction(bool depends_on_values);

  bool has_clause(const std::string& head) const { return outlines_.contains(head); }
  void add_clause(std::string head) { outlines_.insert(std::move(head)); }

 private:
  // The place behind the known instructions that start a text. It must end in a semicolon, or be empty.
  const char* after_known_instructions(std::string_view text);
  bool has_outline(std::string_view outline);

  const PtxScope& scope_;
  std::unordered_set<std::string> outlines_;
  // Members of that set, by a hash that is far cheaper than the set's own.
  std::array<std::string_view, 1024> recent_{};
  // Of the instruction that is being examined.
  std::string outline_;
  std::string outline_with_values_;
};

}  // namespace cudashim
