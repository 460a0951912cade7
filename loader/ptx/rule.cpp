// Matches a rule against an instruction, and gathers the rules of the files in rules/ into one ordered list.
#include "loader/ptx/rule.h"

#include <algorithm>

namespace cudashim {

bool Match::operator()(const PtxInstruction& instruction, const PtxPlace& place) const {
  if (!opcodes.empty() && !is_one_of(instruction.opcode, opcodes)) return false;
  for (std::string_view groups = modifiers; !groups.empty();) {
    const std::string_view group = groups.substr(0, groups.find(' '));
    if (!instruction.has(group)) return false;
    groups.remove_prefix(std::min(groups.size(), group.size() + 1));
  }
  return !also || also(instruction, place);
}

bool Rule::needs_driver() const { return std::ranges::count(driver_rules(), name, &Rule::name) > 0; }

std::vector<const Rule*> rules_after(PtxIsa isa) {
  std::vector<const Rule*> rules;
  for (const auto family :
       {hint_rules(), renaming_rules(), expansion_rules(), driver_rules(), compiler_rules()}) {
    for (const Rule& rule : family) {
      if (rule.since > isa) rules.push_back(&rule);
    }
  }
  std::ranges::stable_sort(rules, std::greater{}, &Rule::since);
  return rules;
}

std::string with_modifier(PtxInstruction instruction, std::string_view alternatives,
                          std::string_view replacement) {
  instruction.replace(alternatives, replacement);
  return instruction.str();
}

}  // namespace cudashim
