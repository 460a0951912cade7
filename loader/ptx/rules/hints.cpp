// Hints, which are dropped: they bear on speed or on debugging, never on a result.
#include "loader/ptx/rule.h"

namespace cudashim {
namespace {

constexpr std::string_view kOfPragmas = "a pragma has no effect on what PTX means";
constexpr std::string_view kOfPrefetches = "a prefetch only warms a cache";
constexpr std::string_view kCacheHints =
    "L1::evict_normal|L1::evict_unchanged|L1::evict_first|L1::evict_last|L1::no_allocate|"
    "L2::64B|L2::128B|L2::256B";

std::optional<std::string> leave_out(PtxInstruction /*hint*/) { return ""; }  // NOLINT(performance-*)

bool is_plain_prefetch(const PtxInstruction& prefetch, const PtxPlace& /*place*/) {
  return prefetch.operands.size() == 1 &&
         prefetch.has_only(
             "global|const|param|tensormap|valid_addr|L1|L1::32B|L2|L2::evict_last|L2::evict_normal");
}

// The policy is the last operand, except that a byte mask follows it.
std::optional<std::string> without_policy(PtxInstruction access) {
  if (access.operands.empty() || access.has("cp_mask")) return std::nullopt;
  const PtxOperand& policy = access.operands.back();
  if (policy.bits() != 64 && policy.type != PtxOperand::Type::constant) return std::nullopt;
  access.operands.pop_back();
  return with_modifier(std::move(access), "L2::cache_hint", "");
}

std::optional<std::string> zero_policy(PtxInstruction creation) {  // NOLINT(performance-*)
  if (creation.operands.empty() || creation.operands.front().bits() != 64) return std::nullopt;
  return creation.guard + "mov.b64 " + creation.operands.front().text + ", 0;";
}

constexpr Rule kHints[] = {
    {"pragma mma_throughput", {9, 3}, {".pragma", "mma_throughput"}, kOfPragmas, leave_out},
    {"pragma frequency", {9, 0}, {".pragma", "frequency"}, kOfPragmas, leave_out},
    {"pragma enable_smem_spilling", {8, 7}, {".pragma", "enable_smem_spilling"}, kOfPragmas, leave_out},
    {"pragma used_bytes_mask", {8, 3}, {".pragma", "used_bytes_mask"}, kOfPragmas, leave_out},

    {".loc_intermediate", {9, 4}, {".loc_intermediate"}, "it is for debuggers and profilers", leave_out},
    {".language", {9, 2}, {".entry|.func", "language"}, "it names the source's language", leave_out},

    {"prefetch with .valid_addr",
     {9, 4},
     {"prefetch", "valid_addr|L1::32B", is_plain_prefetch},
     kOfPrefetches,
     leave_out},
    {"tensor map prefetch", {8, 0}, {"prefetch", "tensormap", is_plain_prefetch}, kOfPrefetches, leave_out},
    {"prefetch with a priority",
     {7, 4},
     {"prefetch", "L2::evict_last|L2::evict_normal", is_plain_prefetch},
     kOfPrefetches,
     leave_out},
    {"cache upkeep",
     {7, 4},
     {"applypriority|discard", "",
      [](const PtxInstruction& upkeep, const PtxPlace&) {
        return upkeep.has_only("global|L2|L2::evict_normal");
      }},
     "it changes what the cache keeps, and discarded data may have any value",
     leave_out},
    {"cache policies", {7, 4}, {"", "L2::cache_hint"}, "a policy only guides eviction", without_policy},
    {"createpolicy",
     {7, 4},
     {"createpolicy"},
     "a policy is opaque, and its only uses are hints, which are dropped too",
     zero_policy},
    {"eviction and prefetch hints",
     {7, 4},
     {"ld|st|cp", kCacheHints},
     "they only guide the cache",
     [](PtxInstruction access) { return std::optional(with_modifier(std::move(access), kCacheHints, "")); }},
};

}  // namespace

std::span<const Rule> hint_rules() { return kHints; }

}  // namespace cudashim
