// Features that cannot be lowered. The table of forms shows that too, so a rule is here for one of two
// reasons. Either the feature needs the driver's own support, and no compiler can make up for that. Or a
// whole family of instructions is newer, including those that the table lacks, and has a name that users
// know.
#include <algorithm>

#include "loader/ptx/rule.h"

namespace cudashim {
namespace {

constexpr std::string_view kFilledIn = "the driver provides its value";

bool is_on_sm_89(const PtxInstruction& /*instruction*/, const PtxPlace& place) {
  return place.target.number == 89;
}

bool is_outside_kernel(const PtxInstruction& /*instruction*/, const PtxPlace& place) {
  return !place.is_in_kernel;
}

bool reads(const PtxInstruction& move, std::string_view special_register) {
  return std::ranges::any_of(
      move.operands, [&](const PtxOperand& operand) { return operand.kind.starts_with(special_register); });
}

constexpr Rule kNeedingDriver[] = {
    {"per-CTA memory", {9, 4}, {"", "minperctamemory"}, "the driver sets that memory aside at a launch"},
    {"fabric instructions", {9, 3}, {"fabric"}, "the driver sets up the fabric's endpoints"},
    {".blocksareclusters",
     {9, 0},
     {"", "blocksareclusters"},
     "the driver would launch the grid with another shape"},
    {"kernel parameters over 4096 bytes",
     {8, 1},
     {".entry", "large_parameters"},
     "the driver passes no more than that"},
    {"multimem", {8, 1}, {"multimem"}, "the driver maps the addresses that it takes"},
    {"%aggr_smem_size",
     {8, 1},
     {"mov|cvt", "",
      [](const PtxInstruction& move, const PtxPlace&) { return reads(move, "%aggr_smem_size"); }},
     kFilledIn},
    {"%current_graph_exec",
     {8, 0},
     {"mov|cvt", "",
      [](const PtxInstruction& move, const PtxPlace&) { return reads(move, "%current_graph_exec"); }},
     kFilledIn},
    {".unified", {8, 0}, {"", "unified"}, "the driver joins the host's and the device's addresses"},
    {"addresses of kernel parameters",
     {7, 7},
     {"cvta|isspacep", "param"},
     "the driver provides the window that they lie in"},
    {"reserved shared memory offsets",
     {7, 6},
     {"mov|cvt", "",
      [](const PtxInstruction& move, const PtxPlace&) { return reads(move, "%reserved_smem_offset"); }},
     kFilledIn},
    {"dynamic stack allocation", {7, 3}, {"alloca|stacksave|stackrestore"}, "the driver sizes the stack"},
};

// No exact equivalent of these is known.
constexpr Rule kNeedingCompiler[] = {
    {"sin and cos with .2pi", {9, 5}, {"sin|cos", "2pi"}},
    {"fence.alias", {9, 5}, {"fence", "sync_restrict::read"}},
    {"restricted bulk wait", {9, 5}, {"cp", "sync_restrict::proxy::async"}},
    {"intermediate source text", {9, 4}, {".nv_intermediate_source_section"}},
    {"f32 atomics with .noftz", {9, 4}, {"atom|red|cp|multimem", "noftz f32"}},
    {"ld.proxy::readonly", {9, 4}, {"ld", "proxy::readonly"}},
    {"one-way alias fence", {9, 4}, {"fence", "alias acquire|release"}},
    {"read-restricted async fence", {9, 4}, {"fence", "sync_restrict::shared::cluster::read"}},
    {"clmad", {9, 3}, {"clmad"}},
    {"ordered memory-mapped I/O", {9, 3}, {"ld|st", "mmio acquire|release"}},
    {"mbarrier layouts and phase types",
     {9, 3},
     {"mbarrier", "layout::v0|layout::v1|phase_type::primary|phase_type::conditional"}},
    {"packed 8-bit arithmetic", {9, 2}, {"add|sub|min|max|neg", "u8x4|s8x4"}},
    {"saturating unsigned add", {9, 2}, {"add", "sat u32|u16x2|s16x2"}},
    {"128-bit st.async", {9, 2}, {"st", "async b128"}},
    {"bulk copy with .ignore_oob", {9, 2}, {"cp", "ignore_oob"}},
    {"multimem bulk copy", {9, 1}, {"multimem", "bulk"}},
    {".abi_preserve",
     {9, 0},
     {"", "abi_preserve|abi_preserve_control"},
     "it is no mere hint: separately compiled callers rely on it"},
    {"FP8 mma with f16 sums or m16n8k16", {8, 7}, {"mma", "e4m3|e5m2 f16|m16n8k16"}},
    {"stochastic rounding", {8, 7}, {"cvt", "rs"}},
    {"st.async and red.async with .release", {8, 7}, {"st|red", "async release"}},
    {"fence with .sync_restrict",
     {8, 6},
     {"fence", "sync_restrict::shared::cta|sync_restrict::shared::cluster"}},
    {"128-bit access at system scope", {8, 4}, {"ld|st|atom", "b128 sys"}},
    {"FP8 mma", {8, 4}, {"mma", "e4m3|e5m2"}},
    {"wgmma of mixed signedness", {8, 4}, {"wgmma", "u8 s8"}},
    {"128-bit registers", {8, 3}, {"", "b128"}},
    {"tensor map updates", {8, 3}, {"tensormap"}},
    {"tensor map fence", {8, 3}, {"fence", "tensormap::generic"}},
    {"kernel parameters read in a function", {8, 3}, {"ld", "param::entry", is_outside_kernel}},
    {"memory-mapped I/O", {8, 2}, {"ld|st", "mmio"}},
    {"multimem with f32 sums", {8, 2}, {"multimem", "acc::f32"}},
    {"sparse wgmma", {8, 2}, {"wgmma", "sp"}},
    {"st.async and red.async", {8, 1}, {"st|red", "async"}},
    {"fma with .oob", {8, 1}, {"fma", "oob"}},
    {"FP8 conversion on sm_89", {8, 1}, {"cvt", "e4m3x2|e5m2x2", is_on_sm_89}},
    {"cvt.satfinite from f32", {8, 1}, {"cvt", "satfinite f32 f16|f16x2|bf16|bf16x2|tf32"}},
    {"64-bit surface min and max", {8, 1}, {"sured", "min|max u64|s64"}},
    {"bulk copies", {8, 0}, {"cp", "bulk"}},
    {"elect.sync", {8, 0}, {"elect"}},
    {"async proxy and mbarrier fences", {8, 0}, {"fence", "async|mbarrier_init"}},
    {"mbarrier transactions and clusters",
     {8, 0},
     {"mbarrier", "expect_tx|complete_tx|cluster|shared::cluster"}},
    {"packed 16-bit arithmetic", {8, 0}, {"add|min|max", "u16x2|s16x2"}},
    {"integer min and max with .relu", {8, 0}, {"min|max", "relu"}},
    {"movmatrix", {7, 8}, {"movmatrix"}},
    {"alias proxy fence", {7, 5}, {"fence|membar", "proxy"}},
    {"label arithmetic in debug sections", {7, 5}, {".section", "minus"}},
    {"min and max with .xorsign", {7, 2}, {"min|max", "xorsign"}},
    {"sparse mma", {7, 1}, {"mma", "sp"}},
    {"single-bit mma with .and", {7, 1}, {"mma|wmma", "and"}},
    {"mbarrier phase parity", {7, 1}, {"mbarrier", "parity"}},
};

}  // namespace

std::span<const Rule> driver_rules() { return kNeedingDriver; }
std::span<const Rule> compiler_rules() { return kNeedingCompiler; }

}  // namespace cudashim
