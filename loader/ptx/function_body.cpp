// Collects a function's instructions for the analysis in lockstep.h. A label may follow its branch, so
// branches are resolved only when the function ends.
#include "loader/ptx/function_body.h"

#include <algorithm>
#include <utility>

#include "loader/ptx/instruction.h"
#include "loader/support/text.h"

namespace cudashim {
namespace {

// The special registers that are the same for all threads of a block.
constexpr std::string_view kCommonSpecials =
    "%ctaid|%nctaid|%ntid|%nwarpid|%nsmid|%gridid|%dynamic_smem_size|%total_smem_size";
// The driver's own, which never wait for the caller's other threads.
constexpr std::string_view kSystemCalls = "vprintf|__assertfail|malloc|free";

bool writes_first_operand(const BodyStep& step) {
  if (is_one_of(step.opcode, "bar|barrier")) return step.has("red");
  return !is_one_of(step.opcode, "brx|nanosleep|pmevent|stackrestore");
}

}  // namespace

bool BodyStep::has(std::string_view alternatives) const {
  for (std::string_view rest = modifiers; !rest.empty();) {
    rest.remove_prefix(1);
    const std::string_view word = rest.substr(0, rest.find('.'));
    if (!word.empty() && is_one_of(trim(word.substr(0, word.find(':'))), alternatives)) return true;
    rest.remove_prefix(word.size());
  }
  return false;
}

bool BodyReader::read(const PtxStatement& statement, const PtxScope& scope) {
  using enum PtxStatement::Kind;
  const Tokens tokens = statement.tokens;
  if (statement.kind == instruction) read_instruction(tokens, scope);
  if (statement.kind == label) labels_[{block_, tokens.front()}] = body_.steps.size();
  if (statement.kind == directive && tokens.front().starts_with(".extern")) {
    for (const std::string_view token : tokens) {
      if (scope.kind_of(token) == "func" && !is_one_of(token, kSystemCalls))
        external_functions_.insert(token);
    }
  }
  if (statement.kind == block_start) {
    if (block_ == 0) body_.is_kernel = scope.is_in_kernel();
    outer_blocks_.push_back(std::exchange(block_, outer_blocks_.size()));
  }
  if (statement.kind == block_end) block_ = outer_blocks_[block_];
  return statement.kind == block_end && block_ == 0;
}

RegisterId BodyReader::id_of(std::string_view name) {
  return ids_.try_emplace(name, static_cast<RegisterId>(ids_.size())).first->second;
}

void BodyReader::read_instruction(Tokens tokens, const PtxScope& scope) {
  Tokens rest = without_guard(tokens);
  if (rest.empty()) return;
  BodyStep step;
  step.text = from_to(rest.front(), rest.back());
  step.opcode = rest.front().substr(0, rest.front().find('.'));
  if (rest.size() < tokens.size())
    step.reads.push_back(step.guard.emplace(id_of(tokens[tokens.size() - rest.size() - 1])));
  // Hand-written PTX may have spaces between the modifiers.
  const auto operands =
      std::ranges::find_if(rest.subspan(1), [](auto token) { return !token.starts_with('.'); });
  step.modifiers = from_to(rest.front(), *(operands - 1)).substr(step.opcode.size());
  rest = {operands, rest.end()};
  read_operands(rest, scope, step);
  // The carry flag is a register too.
  if (is_one_of(step.opcode, "addc|subc|madc")) step.reads.push_back(id_of(".cc"));
  if (step.has("cc")) step.writes.push_back(id_of(".cc"));
  if (is_one_of(step.opcode, "bra|ret|exit"))
    jumps_.push_back({body_.steps.size(), step.opcode == "bra" && !rest.empty() ? rest.front() : "", block_});
  body_.steps.push_back(std::move(step));
}

void BodyReader::read_operands(Tokens operands, const PtxScope& scope, BodyStep& step) {
  const bool is_call = step.opcode == "call";
  bool is_result = writes_first_operand(step) && !operands.empty() && operands.front() != "[" &&
                   (!is_call || operands.front() == "(");
  bool names_function = false;
  int depth = 0;
  for (const std::string_view token : operands) {
    depth += (token == "{" || token == "(") - (token == "}" || token == ")");
    is_result &= token != "," || depth > 0;
    if (!is_name(token)) continue;
    const std::string_view name = token.substr(0, token.find('.'));
    const std::string_view kind = scope.kind_of(name);
    if (kind == "p" || kind == "?" || kind.starts_with('r'))
      (is_result ? step.writes : step.reads).push_back(id_of(name));
    // A `param` is an argument or the result of a call.
    step.reads_own_state |=
        kind == "param" || (kind.empty() && name.starts_with('%') && !is_one_of(name, kCommonSpecials));
    names_function |= kind == "func" && !external_functions_.contains(name);
  }
  step.calls_unknown_code = is_call && !names_function;
}

FunctionBody BodyReader::take() {
  for (auto [step, label, block] : jumps_) {
    while (block != 0 && !labels_.contains({block, label})) block = outer_blocks_[block];
    body_.steps[step].destination = block != 0 ? labels_.at({block, label}) : body_.steps.size();
  }
  body_.registers = ids_.size();
  // Not clear(), whose cost would stay that of the largest function.
  decltype(ids_)().swap(ids_);
  outer_blocks_ = {0};
  labels_.clear();
  jumps_.clear();
  return std::exchange(body_, {});
}

}  // namespace cudashim
