// Each expansion is a block with registers of its own, and writes the instruction's destinations last:
// they may be its sources too. Each has a numerical case in tests/hardware/rewrites.py.
#include "loader/image/ptx_expansions.h"

#include <algorithm>

#include "loader/image/ptx_lexer.h"
#include "loader/support/text.h"

namespace cudashim {
namespace {

using Expansion = std::optional<std::string>;

class Block {
 public:
  Block(const PtxInstruction& original, std::string_view type, std::size_t registers)
      : guard_(original.guard),
        text_("{ .reg ." + std::string(type) + " %cudashim_t<" + std::to_string(registers) + ">;") {}

  static std::string temporary(std::size_t index = 0) { return "%cudashim_t" + std::to_string(index); }

  void add(const std::string& operation, const std::vector<std::string>& operands) {
    text_ += ' ' + guard_ + operation + ' ' + join(operands, ", ") + ';';
  }
  void add(const PtxInstruction& instruction) { text_ += ' ' + instruction.str(); }
  std::string str() const { return text_ + " }"; }

 private:
  std::string guard_;
  std::string text_;
};

// Empty unless the operand is a list in braces.
std::vector<std::string> elements_of(std::string_view operand) {
  if (!operand.starts_with('{') || !operand.ends_with('}')) return {};
  const std::vector<std::string_view> elements = split(operand.substr(1, operand.size() - 2), ",");
  return {elements.begin(), elements.end()};
}

// [base] or [base+offset], where the offset is any constant expression.
struct Address {
  std::string base;
  std::string offset;

  static std::optional<Address> parse(std::string_view operand) {
    if (!operand.starts_with('[') || !operand.ends_with(']')) return std::nullopt;
    const std::string_view inside = operand.substr(1, operand.size() - 2);
    const std::string_view base = PtxLexer(inside).next();
    const std::string_view rest = inside.substr(base.size());
    if (!rest.empty() && !rest.starts_with('+')) return std::nullopt;
    return Address{std::string(base), std::string(rest.substr(rest.empty() ? 0 : 1))};
  }

  std::string plus(std::size_t bytes) const {
    return '[' + base + '+' + (offset.empty() ? "" : '(' + offset + ")+") + std::to_string(bytes) + ']';
  }
};

// Without .volatile the compiler would fuse and delete across the access. Older PTX has .volatile for
// generic addresses only.
Expansion through_generic_address(PtxInstruction access) {
  const std::size_t index = access.opcode == "ld" ? 1 : 0;
  auto address = index < access.operands.size() ? Address::parse(access.operands[index]) : std::nullopt;
  if (!address) return std::nullopt;
  Block block(access, "b64", 1);
  block.add("cvta.local.u64", {Block::temporary(), address->base});
  address->base = Block::temporary();
  access.replace("local", "");
  access.operands[index] = address->plus(0);
  block.add(access);
  return block.str();
}

// "Vector data-types" in the memory consistency model: a vector access is a set of scalar accesses in
// no particular order. For atom and red, atomicity is guaranteed for each element and not for the whole.
Expansion split_vector(PtxInstruction piece, std::size_t piece_length) {
  const bool has_results = piece.opcode == "ld" || piece.opcode == "atom";
  const bool has_inputs = piece.opcode != "ld";
  const std::size_t address_index = has_results ? 1 : 0;
  const std::vector<std::string> operands = piece.operands;
  if (operands.size() < address_index + (has_inputs ? 2 : 1)) return std::nullopt;

  const std::size_t length = piece.has("v8") ? 8 : (piece.has("v4") ? 4 : 2);
  const std::size_t bits = piece.has("b64|u64|s64|f64") ? 64 : 32;
  std::vector<std::string> temporaries(length);
  for (std::size_t index = 0; index < length; ++index) temporaries[index] = Block::temporary(index);
  const std::vector<std::string> results = has_results ? elements_of(operands[0]) : temporaries;
  const std::vector<std::string> inputs = has_inputs ? elements_of(operands[address_index + 1]) : temporaries;
  // A sink in a store leaves that word unwritten, which a narrower store cannot say.
  if (results.size() != length || inputs.size() != length || std::ranges::count(inputs, "_") > 0)
    return std::nullopt;

  // A narrower load reads a sink's word too, which only a weak load can do unobserved.
  if (piece.opcode == "ld" && piece.has("volatile|relaxed|acquire") && std::ranges::count(results, "_") > 0)
    return std::nullopt;
  const auto address = Address::parse(operands[address_index]);
  if (!address) return std::nullopt;
  const std::string type = 'b' + std::to_string(bits);
  Block block(piece, type, length);
  piece.replace("v2|v4|v8", piece_length == 1 ? "" : (piece_length == 2 ? "v2" : "v4"));
  piece.replace("L2::evict_normal|L2::evict_first|L2::evict_last", "");  // hints for 256 bits only
  for (std::size_t first = 0; first < length; first += piece_length) {
    const auto slice = [&](const std::vector<std::string>& all) {
      const std::string list = join({&all[first], &all[first] + piece_length}, ", ");
      return piece_length == 1 ? list : '{' + list + '}';
    };
    piece.operands[address_index] = address->plus(first * bits / 8);
    if (has_results) piece.operands[0] = slice(temporaries);
    if (has_inputs) piece.operands[address_index + 1] = slice(inputs);
    block.add(piece);
  }
  for (std::size_t index = 0; has_results && index < length; ++index) {
    if (results[index] != "_") block.add("mov." + type, {results[index], temporaries[index]});
  }
  return block.str();
}

// With .clamp, 32 and more all act as 32. With .wrap, only the low five bits count.
void limit_bit_count(Block& block, const PtxInstruction& original, std::size_t into,
                     const std::string& count) {
  const bool wraps = original.has("wrap");
  block.add(wraps ? "and.b32" : "min.u32", {Block::temporary(into), count, wraps ? "31" : "32"});
}

// bmsk sets b bits from bit a on, and stops at bit 31. So does bfi when it inserts ones into zeros.
Expansion bit_mask(const PtxInstruction& original) {
  if (original.operands.size() != 3) return std::nullopt;
  Block block(original, "b32", 2);
  limit_bit_count(block, original, 0, original.operands[1]);
  limit_bit_count(block, original, 1, original.operands[2]);
  block.add("bfi.b32", {original.operands[0], "0xffffffff", "0", Block::temporary(0), Block::temporary(1)});
  return block.str();
}

// szext extends the low N bits, and gives 0 for N = 0. So does bfe from position 0.
Expansion extend_bits(const PtxInstruction& original) {
  if (original.operands.size() != 3) return std::nullopt;
  Block block(original, "b32", 1);
  limit_bit_count(block, original, 0, original.operands[2]);
  block.add(original.has("s32") ? "bfe.s32" : "bfe.u32",
            {original.operands[0], original.operands[1], "0", Block::temporary()});
  return block.str();
}

// lop3.BoolOp d|p sets d as ever, and p = (d != 0) BoolOp q.
Expansion logic_with_predicate(const PtxInstruction& original) {
  const std::vector<std::string>& operands = original.operands;
  const auto results = operands.size() == 6 ? split(operands[0], "|") : std::vector<std::string_view>();
  if (results.size() != 2) return std::nullopt;
  Block block(original, "b32", 1);
  block.add("lop3.b32", {Block::temporary(), operands[1], operands[2], operands[3], operands[4]});
  if (results[0] != "_") block.add("mov.b32", {std::string(results[0]), Block::temporary()});
  block.add(original.has("or") ? "setp.ne.or.b32" : "setp.ne.and.b32",
            {std::string(results[1]), Block::temporary(), "0", operands[5]});
  return block.str();
}

// The ISA defines the three-input form as the two-input form of the first two, and then of the third.
Expansion min_or_max_of_three(const PtxInstruction& original) {
  if (original.has("abs")) return std::nullopt;
  Block block(original, "f32", 1);
  PtxInstruction step = original;
  step.operands = {Block::temporary(), original.operands[1], original.operands[2]};
  block.add(step);
  step.operands = {original.operands[0], Block::temporary(), original.operands[3]};
  block.add(step);
  return block.str();
}

// Proxy and mbarrier_init fences have had .acquire and .release for longer, and have no .acq_rel.
Expansion two_way_fence(PtxInstruction fence) {
  if (!fence.has("proxy|mbarrier_init")) fence.replace("acquire|release", "acq_rel");
  return fence.str();
}

}  // namespace

std::optional<std::string> expand_instruction(const PtxInstruction& instruction) {
  const std::string_view opcode = instruction.opcode;
  // Not the half-precision ones: ptxas 11.8 and 12.0 can crash on their scalar forms, and the driver's
  // compiler would take the application with it.
  if (opcode == "atom" || opcode == "red")
    return instruction.has("f32") ? split_vector(instruction, 1) : std::nullopt;
  if (opcode == "ld" || opcode == "st") {
    if (instruction.has("local") && instruction.has("volatile")) return through_generic_address(instruction);
    return split_vector(instruction, instruction.has("v8") ? 4 : 2);
  }
  if (opcode == "bmsk") return bit_mask(instruction);
  if (opcode == "szext") return extend_bits(instruction);
  if (opcode == "lop3") return logic_with_predicate(instruction);
  if (opcode == "min" || opcode == "max") return min_or_max_of_three(instruction);
  if (opcode == "fence") return two_way_fence(instruction);
  // A policy is opaque, and its only uses are hints, which are dropped along with this.
  if (opcode == "createpolicy" && !instruction.operands.empty()) {
    return instruction.guard + "mov.b64 " + instruction.operands[0] + ", 0;";
  }
  return std::nullopt;
}

}  // namespace cudashim
