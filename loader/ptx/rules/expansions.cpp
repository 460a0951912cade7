// Newer instructions that several older ones can stand for. Each expansion writes the instruction's
// destinations last, since they may be its sources too. tools/cudashim/selftest/expansions.cpp has a kernel
// that checks the results of each.
#include <algorithm>

#include "loader/ptx/block.h"
#include "loader/ptx/rule.h"
#include "loader/support/text.h"

namespace cudashim {
namespace {

using Expansion = std::optional<std::string>;
using Operand = PtxOperand;

bool is_plain_address(const Operand& operand) {
  return operand.type == Operand::Type::address && operand.parts.size() == 1;
}

Operand address_plus(const Operand& address, std::size_t bytes) {
  const std::string offset = address.offset.empty() ? "" : '(' + address.offset + ")+";
  return Operand::written(fmt::format("[{}+{}{}]", address.parts.front().text, offset, bytes));
}

bool is_sink(const Operand& operand) { return operand.type == Operand::Type::sink; }

Expansion through_generic_address(PtxInstruction access) {
  const std::size_t index = access.opcode == "ld" ? 1 : 0;
  if (index >= access.operands.size() || !is_plain_address(access.operands[index])) return std::nullopt;
  Operand& address = access.operands[index];
  Operand& base = address.parts.front();
  PtxBlock block(access);
  const std::string generic = block.temporary(64);
  if (base.bits() == 32) {
    // The sum wraps around at the register's own width.
    const std::string sum = block.temporary(32);
    block.add("add.u32", {sum, base.text, address.offset.empty() ? "0" : address.offset});
    block.add("cvt.u64.u32", {generic, sum});
    address.offset.clear();
    base.text = generic;
  }
  block.add("cvta.local.u64", {generic, base.text});
  base.text = generic;
  address = address_plus(address, 0);
  access.replace("local", "");
  block.add(access);
  return block.str();
}

// The width of a vector's registers, which may be more than its type's; 0 unless they all have one.
int register_bits(const Operand& vector) {
  const auto first = std::ranges::find_if_not(vector.parts, is_sink);
  const auto is_alike = [&](const Operand& element) {
    return is_sink(element) || element.bits() == first->bits();
  };
  return first != vector.parts.end() && std::ranges::all_of(vector.parts, is_alike) ? first->bits() : 0;
}

std::vector<std::string> texts_of(const Operand& vector) { return mapped(vector.parts, &Operand::text); }

bool can_split(const PtxInstruction& access, const Operand* results, const Operand* inputs,
               std::size_t length) {
  const auto is_complete = [&](const Operand* vector) {
    return !vector || (vector->type == Operand::Type::vector && vector->parts.size() == length);
  };
  if (!is_complete(results) || !is_complete(inputs) || (results && register_bits(*results) == 0))
    return false;
  // A sink in a store leaves that word unwritten, which a narrower store cannot say.
  if (inputs && std::ranges::any_of(inputs->parts, is_sink)) return false;
  // A narrower load reads a sink's word too, which only a weak load can do unobserved.
  const bool is_strong_load = access.opcode == "ld" && access.has("volatile|relaxed|acquire");
  return !is_strong_load || std::ranges::none_of(results->parts, is_sink);
}

template <std::size_t kPieceLength>
Expansion split_vector(PtxInstruction piece) {
  const std::vector<Operand> operands = piece.operands;
  const std::size_t address = piece.opcode == "ld" || piece.opcode == "atom" ? 1 : 0;
  const bool has_inputs = piece.opcode != "ld";
  if (operands.size() < address + (has_inputs ? 2 : 1) || !is_plain_address(operands[address]))
    return std::nullopt;
  const Operand* results = address == 1 ? operands.data() : nullptr;
  const Operand* inputs = has_inputs ? &operands[address + 1] : nullptr;
  const std::size_t length = piece.has("v8") ? 8 : (piece.has("v4") ? 4 : 2);
  if (length <= kPieceLength || !can_split(piece, results, inputs, length)) return std::nullopt;

  PtxBlock block(piece);
  std::vector<std::string> loaded;
  while (results && loaded.size() < length) loaded.push_back(block.temporary(register_bits(*results)));
  piece.replace("v2|v4|v8", kPieceLength == 1 ? "" : (kPieceLength == 2 ? "v2" : "v4"));
  piece.replace("L2::evict_normal|L2::evict_first|L2::evict_last", "");  // hints for 256 bits only
  for (std::size_t first = 0; first < length; first += kPieceLength) {
    const auto slice = [&](const std::vector<std::string>& all) {
      const std::string list = join({&all[first], &all[first] + kPieceLength}, ", ");
      return Operand::written(kPieceLength == 1 ? list : '{' + list + '}');
    };
    piece.operands[address] = address_plus(operands[address], first * (piece.has("b64|u64|s64|f64") ? 8 : 4));
    if (results) piece.operands[0] = slice(loaded);
    if (inputs) piece.operands[address + 1] = slice(texts_of(*inputs));
    block.add(piece);
  }
  for (std::size_t index = 0; index < loaded.size(); ++index) {
    const Operand& result = results->parts[index];
    if (!is_sink(result)) block.add(fmt::format("mov.b{}", result.bits()), {result.text, loaded[index]});
  }
  return block.str();
}

// Not the half-precision ones: ptxas 11.8 and 12.0 can crash on their scalar forms, and the driver's
// compiler would take the application with it.
Expansion split_atomic(PtxInstruction atomic) {
  return atomic.has("f32") ? split_vector<1>(std::move(atomic)) : std::nullopt;
}

// With .clamp, 32 and more all act as 32. With .wrap, only the low five bits count.
std::string limited_bit_count(PtxBlock& block, const PtxInstruction& original, const Operand& count) {
  const bool wraps = original.has("wrap");
  std::string limited = block.temporary(32);
  block.add(wraps ? "and.b32" : "min.u32", {limited, count.text, wraps ? "31" : "32"});
  return limited;
}

// NOLINTBEGIN(performance-unnecessary-value-param): every Rewrite has the same signature
Expansion bit_mask(PtxInstruction original) {
  if (original.operands.size() != 3 || !original.has_only("clamp|wrap|b32")) return std::nullopt;
  PtxBlock block(original);
  const std::string start = limited_bit_count(block, original, original.operands[1]);
  const std::string width = limited_bit_count(block, original, original.operands[2]);
  block.add("bfi.b32", {original.operands[0].text, "0xffffffff", "0", start, width});
  return block.str();
}

Expansion extend_bits(PtxInstruction original) {
  if (original.operands.size() != 3 || !original.has_only("clamp|wrap|u32|s32")) return std::nullopt;
  PtxBlock block(original);
  const std::string width = limited_bit_count(block, original, original.operands[2]);
  block.add(original.has("s32") ? "bfe.s32" : "bfe.u32",
            {original.operands[0].text, original.operands[1].text, "0", width});
  return block.str();
}

Expansion logic_with_predicate(PtxInstruction original) {
  const std::vector<Operand>& operands = original.operands;
  if (operands.size() != 6 || operands[0].type != Operand::Type::pair || !original.has_only("or|and|b32"))
    return std::nullopt;
  PtxBlock block(original);
  const std::string result = block.temporary(32);
  block.add("lop3.b32", {result, operands[1].text, operands[2].text, operands[3].text, operands[4].text});
  if (!is_sink(operands[0].parts[0])) block.add("mov.b32", {operands[0].parts[0].text, result});
  block.add(original.has("or") ? "setp.ne.or.b32" : "setp.ne.and.b32",
            {operands[0].parts[1].text, result, "0", operands[5].text});
  return block.str();
}

Expansion min_or_max_of_three(PtxInstruction original) {
  if (!original.has_only("ftz|NaN|f32")) return std::nullopt;
  PtxBlock block(original);
  const std::vector<Operand>& operands = original.operands;
  const std::string of_two = block.temporary(32);
  block.add(original.head(), {of_two, operands[1].text, operands[2].text});
  block.add(original.head(), {operands[0].text, of_two, operands[3].text});
  return block.str();
}
// NOLINTEND(performance-unnecessary-value-param)

constexpr std::string_view kNarrowPairs = "e4m3x2|e5m2x2|e2m3x2|e3m2x2|e2m1x2";

// cvt names its destination's type, and then its source's.
bool converts(const PtxInstruction& cvt, std::string_view to, std::string_view from) {
  std::vector<std::string_view> types = cvt.modifiers;
  std::erase_if(types, [](std::string_view word) { return is_one_of(word, "rn|relu|satfinite"); });
  return types.size() == 2 && is_one_of(types[0], to) && is_one_of(types[1], from) &&
         cvt.operands.size() == 2;
}

// Appends the steps that widen two halves to f32, and gives the upper and then the lower.
std::vector<std::string> widened(PtxBlock& block, const std::string& pair, bool is_bf16) {
  std::vector<std::string> floats{block.temporary(32), block.temporary(32)};
  if (is_bf16) {
    block.add("and.b32", {floats[0], pair, "0xffff0000"});
    block.add("shl.b32", {floats[1], pair, "16"});
    return floats;
  }
  const std::string upper = block.temporary(16);
  const std::string lower = block.temporary(16);
  block.add("mov.b32", {'{' + lower + ", " + upper + '}', pair});
  block.add("cvt.f32.f16", {floats[0], upper});
  block.add("cvt.f32.f16", {floats[1], lower});
  return floats;
}

Expansion narrow_through_f32(PtxInstruction cvt) {
  PtxBlock block(cvt);
  const std::vector<std::string> floats = widened(block, cvt.operands[1].text, cvt.has("bf16x2"));
  cvt.replace("f16x2|bf16x2", "f32");
  block.add(cvt.head(), {cvt.operands[0].text, floats[0], floats[1]});
  return block.str();
}

Expansion widen_through_f16(PtxInstruction cvt) {
  // An infinity would become the largest f16, and not the largest bf16.
  if (cvt.has("satfinite")) return std::nullopt;
  PtxBlock block(cvt);
  const std::string halves = block.temporary(32);
  cvt.replace("bf16x2", "f16x2");
  block.add(cvt.head(), {halves, cvt.operands[1].text});
  const std::vector<std::string> floats = widened(block, halves, false);
  block.add("cvt.rn.bf16x2.f32", {cvt.operands[0].text, floats[0], floats[1]});
  return block.str();
}

Expansion widen_store_size(PtxInstruction store) {
  PtxBlock block(store);
  const std::string size = block.temporary(64);
  block.add("cvt.u64.u32", {size, store.operands[1].text});
  store.operands[1] = Operand::written(size);
  block.add(store);
  return block.str();
}

Expansion copy_nothing_if_ignored(PtxInstruction copy) {
  PtxBlock block(copy);
  const std::string size = block.temporary(32);
  block.add("selp.b32", {size, "0", copy.operands[2].text, copy.operands[3].text});
  copy.operands[3] = Operand::written(size);
  block.add(copy);
  return block.str();
}

template <std::size_t kIndex, int kBits>
bool has_register(const PtxInstruction& instruction, const PtxPlace& /*place*/) {
  return instruction.operands.size() > kIndex && instruction.operands[kIndex].bits() == kBits;
}

constexpr std::string_view kOfVectors = "a vector access is a set of scalar accesses in no particular order";
constexpr std::string_view kOfWidening = "widening to f32 is exact, so there is still one rounding";

constexpr Rule kExpansions[] = {
    {"bf16 pairs from narrow floats",
     {9, 2},
     {"cvt", "bf16x2",
      [](const PtxInstruction& cvt, const PtxPlace&) { return converts(cvt, "bf16x2", kNarrowPairs); }},
     "both f16 and bf16 hold every such value exactly",
     widen_through_f16},
    {"narrow floats from bf16 pairs",
     {9, 1},
     {"cvt", "bf16x2",
      [](const PtxInstruction& cvt, const PtxPlace&) { return converts(cvt, kNarrowPairs, "bf16x2"); }},
     kOfWidening,
     narrow_through_f32},
    {"FP6 and FP4 from f16 pairs",
     {9, 1},
     {"cvt", "f16x2",
      [](const PtxInstruction& cvt, const PtxPlace&) {
        return converts(cvt, "e2m3x2|e3m2x2|e2m1x2", "f16x2");
      }},
     kOfWidening,
     narrow_through_f32},
    {"volatile local access",
     {9, 1},
     {"ld|st", "volatile local"},
     "a generic address may be volatile; without that, the compiler would fuse and delete across the access",
     through_generic_address},
    {"st.bulk with a 32-bit size",
     {9, 0},
     {"st", "bulk", has_register<1, 32>},
     "the size is unsigned",
     widen_store_size},
    {"three-input min and max",
     {8, 8},
     {"min|max", "f32",
      [](const PtxInstruction& extreme, const PtxPlace&) { return extreme.operands.size() == 4; }},
     "it is defined as that of the first two, and then of the third",
     min_or_max_of_three},
    {"256-bit access of 32-bit words", {8, 8}, {"ld|st", "v8 b32|u32|s32|f32"}, kOfVectors, split_vector<4>},
    {"256-bit access of 64-bit words", {8, 8}, {"ld|st", "v4 b64|u64|s64|f64"}, kOfVectors, split_vector<2>},
    {"lop3 with a predicate",
     {8, 2},
     {"lop3", "or|and"},
     "the predicate is the result's comparison with 0, combined with the last operand",
     logic_with_predicate},
    {"vector atomics",
     {8, 1},
     {"atom|red", "v2|v4|v8"},
     "each element is atomic, and the whole is not",
     split_atomic},
    {"bmsk", {7, 6}, {"bmsk"}, "bfi sets the same bits when it inserts ones into zeros", bit_mask},
    {"szext",
     {7, 6},
     {"szext"},
     "bfe from position 0 extends the same bits, and gives 0 for none",
     extend_bits},
    {"cp.async with ignore-src",
     {7, 5},
     {"cp", "async ca|cg", has_register<3, 1>},
     "a source size of 0 reads nothing, and fills the destination with zeros",
     copy_nothing_if_ignored},
};

}  // namespace

std::span<const Rule> expansion_rules() { return kExpansions; }

}  // namespace cudashim
