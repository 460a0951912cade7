// What to do about PTX that an older version lacks. Each rule is one object in one of the files in rules/,
// and has an example in tests/rig/ptx_examples.py that holds it to real compilers. One that computes
// in another way has a kernel in tools/cudashim/selftest/expansions.cpp too.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "loader/ptx/instruction.h"
#include "tables/versions.h"

namespace cudashim {

// Where an instruction stands.
struct PtxPlace {
  Arch target;
  bool is_in_kernel = false;
};

struct Match {
  // Alternatives with | between them; empty for any.
  std::string_view opcodes;
  // Groups of alternatives, with spaces between the groups. One of each must be present.
  std::string_view modifiers = {};
  // What those cannot say. It may look at the operands' kinds, but not at their names or values.
  bool (*also)(const PtxInstruction&, const PtxPlace&) = nullptr;

  bool operator()(const PtxInstruction& instruction, const PtxPlace& place) const;
};

// Older PTX on one line, which may be empty; nothing if this instruction has no equivalent. The result is
// lowered in turn. A rewrite that does not carry over every modifier must know each one that it leaves out.
using Rewrite = std::optional<std::string> (*)(PtxInstruction);

struct Rule {
  std::string_view name;
  PtxIsa since;
  Match match;
  // Why the rewrite keeps the meaning, or why there is none.
  std::string_view reason = {};
  // Null if only a newer compiler or driver can help.
  Rewrite rewrite = nullptr;

  bool needs_driver() const;
};

std::span<const Rule> hint_rules();
std::span<const Rule> renaming_rules();
std::span<const Rule> expansion_rules();
std::span<const Rule> driver_rules();
std::span<const Rule> compiler_rules();

// Those for what came after `isa`, newest first: each rewrite then meets the form that its version had.
std::vector<const Rule*> rules_after(PtxIsa isa);

// The commonest rewrite. An empty replacement removes the modifiers.
std::string with_modifier(PtxInstruction instruction, std::string_view alternatives,
                          std::string_view replacement);

}  // namespace cudashim
