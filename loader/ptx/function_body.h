// A function's instructions, reduced to where each may go next, and which registers it reads and writes.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "loader/ptx/scope.h"
#include "loader/ptx/statements.h"

namespace cudashim {

// Registers of one name in different blocks count as one.
using RegisterId = std::uint32_t;

struct BodyStep {
  // The opcode with its modifiers, and all that follows it.
  std::string_view text;
  std::string_view opcode;
  std::string_view modifiers;
  std::optional<RegisterId> guard;
  // With the guard.
  std::vector<RegisterId> reads;
  std::vector<RegisterId> writes;
  // Its result may differ between threads whose registers are the same, as with %tid.
  bool reads_own_state = false;
  // It calls a function whose body is elsewhere, or through a pointer.
  bool calls_unknown_code = false;
  // The step that a branch leads to. A return leads past the last.
  std::optional<std::size_t> destination;

  // Takes alternatives with | between them.
  bool has(std::string_view alternatives) const;
};

struct FunctionBody {
  bool is_kernel = false;
  std::vector<BodyStep> steps;
  std::size_t registers = 0;
};

class BodyReader {
 public:
  // Each statement of a module in turn, once `scope` has had it. True if it ends a function.
  bool read(const PtxStatement& statement, const PtxScope& scope);
  FunctionBody take();

 private:
  struct Jump {
    std::size_t step;
    std::string_view label;
    std::size_t block;
  };

  void read_instruction(Tokens tokens, const PtxScope& scope);
  void read_operands(Tokens operands, const PtxScope& scope, BodyStep& step);
  RegisterId id_of(std::string_view name);

  std::unordered_set<std::string_view> external_functions_;
  FunctionBody body_;
  std::unordered_map<std::string_view, RegisterId> ids_;
  // Inline assembly uses the same labels again, each time in a block of its own. Block 0 is the module.
  std::vector<std::size_t> outer_blocks_{0};
  std::size_t block_ = 0;
  std::map<std::pair<std::size_t, std::string_view>, std::size_t> labels_;
  std::vector<Jump> jumps_;
};

}  // namespace cudashim
