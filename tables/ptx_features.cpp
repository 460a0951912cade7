// Drawn from the release notes of the PTX ISA. tests/e2e/test_ptx_features.py holds each row to real
// compilers, and where they disagree with the notes, the compilers win. The comment above a rewrite says
// what in the ISA makes it exact; those of `expand` are in loader/image/ptx_expansions.cpp.
#include "tables/ptx_features.h"

namespace cudashim {
namespace {

using enum PtxFeature::Form;
using enum PtxFeature::Shape;
using enum PtxFeature::Action;

// clang-format off
constexpr PtxFeature kFeatures[] = {
  {"sin and cos with .2pi",          {9, 5}, instruction, "sin|cos", "2pi", recompile},
  {"fence.alias",                    {9, 5}, instruction, "fence", "sync_restrict::read", recompile},
  {"restricted bulk wait",           {9, 5}, instruction, "cp", "sync_restrict::proxy::async", recompile},

  {".loc_intermediate",              {9, 4}, directive, ".loc_intermediate", "", drop},
  {"intermediate source text",       {9, 4}, directive, ".nv_intermediate_source_section", "", recompile},
  {"per-CTA memory",                 {9, 4}, directive, ".minperctamemory", "", refuse},
  {"prefetch with .valid_addr",      {9, 4}, instruction, "prefetch", "valid_addr|L1::32B", drop},
  {"f32 atomics with .noftz",        {9, 4}, instruction, "atom|red|cp|multimem", "noftz f32", recompile},
  {"ld.proxy::readonly",             {9, 4}, instruction, "ld", "proxy::readonly", recompile},
  {"one-way alias fence",            {9, 4}, instruction, "fence", "alias acquire|release", recompile},
  {"read-restricted async fence",    {9, 4}, instruction, "fence", "sync_restrict::shared::cluster::read", recompile},

  {"pragma mma_throughput",          {9, 3}, pragma, "mma_throughput", "", drop},
  {"clmad",                          {9, 3}, instruction, "clmad", "", recompile},
  {"ordered memory-mapped I/O",      {9, 3}, instruction, "ld|st", "mmio acquire|release", recompile},
  // It is the default.
  {"bulk copy with .weak",           {9, 3}, instruction, "cp", "weak bulk", rename_modifier},
  {"fabric instructions",            {9, 3}, instruction, "fabric", "", refuse},
  {"mbarrier layouts and phase types", {9, 3}, instruction, "mbarrier",
   "layout::v0|layout::v1|phase_type::primary|phase_type::conditional", recompile},

  {".language",                      {9, 2}, directive, ".language", "", drop},
  {"packed 8-bit arithmetic",        {9, 2}, instruction, "add|sub|min|max|neg", "u8x4|s8x4", recompile},
  {"saturating unsigned add",        {9, 2}, instruction, "add", "sat u32|u16x2|s16x2", recompile},
  {"128-bit st.async",               {9, 2}, instruction, "st", "async b128", recompile},
  {"bulk copy with .ignore_oob",     {9, 2}, instruction, "cp", "ignore_oob", recompile},

  {"volatile local access",          {9, 1}, instruction, "ld|st", "volatile local", expand},
  {"multimem bulk copy",             {9, 1}, instruction, "multimem", "bulk", recompile},

  {"pragma frequency",               {9, 0}, pragma, "frequency", "", drop},
  // Not a mere hint: separately compiled callers rely on it.
  {".abi_preserve",                  {9, 0}, directive, ".abi_preserve|.abi_preserve_control", "", recompile},
  {".blocksareclusters",             {9, 0}, directive, ".blocksareclusters", "", refuse},

  {"three-input min and max",        {8, 8}, instruction, "min|max", "f32", expand, "", four_operands},
  {"256-bit access of 32-bit words", {8, 8}, instruction, "ld|st", "v8 b32|u32|s32|f32", expand},
  {"256-bit access of 64-bit words", {8, 8}, instruction, "ld|st", "v4 b64|u64|s64|f64", expand},

  {"pragma enable_smem_spilling",    {8, 7}, pragma, "enable_smem_spilling", "", drop},
  {"FP8 mma with f16 sums or m16n8k16", {8, 7}, instruction, "mma", "e4m3|e5m2 f16|m16n8k16", recompile},
  {"stochastic rounding",            {8, 7}, instruction, "cvt", "rs", recompile},
  {"st.async and red.async with .release", {8, 7}, instruction, "st|red", "async release", recompile},

  {"fence with .sync_restrict",      {8, 6}, instruction, "fence",
   "sync_restrict::shared::cta|sync_restrict::shared::cluster", recompile},
  // Stronger ordering only removes outcomes, and .acq_rel is both.
  {"one-way fence",                  {8, 6}, instruction, "fence", "acquire|release cta|cluster|gpu|sys", expand},
  {"relaxed mbarrier arrival",       {8, 6}, instruction, "mbarrier", "relaxed arrive|arrive_drop", rename_modifier, "release"},
  {"relaxed mbarrier wait",          {8, 6}, instruction, "mbarrier", "relaxed test_wait|try_wait", rename_modifier, "acquire"},
  // "Generic addressing": a .shared::cta address is a .shared::cluster address of the same location.
  {"bulk copy to .shared::cta",      {8, 6}, instruction, "cp", "shared::cta bulk", rename_modifier, "shared::cluster", cta_destination},

  // ::ordered_metadata only narrows which metadata is valid.
  {"mma.sp::ordered_metadata",       {8, 5}, instruction, "mma", "sp::ordered_metadata", rename_modifier, "sp"},

  {"128-bit access at system scope", {8, 4}, instruction, "ld|st|atom", "b128 sys", recompile},
  {"FP8 mma",                        {8, 4}, instruction, "mma", "e4m3|e5m2", recompile},
  {"wgmma of mixed signedness",      {8, 4}, instruction, "wgmma", "u8 s8", recompile},

  {"pragma used_bytes_mask",         {8, 3}, pragma, "used_bytes_mask", "", drop},
  {"128-bit registers",              {8, 3}, directive, ".b128", "", recompile},
  {"tensor map updates",             {8, 3}, instruction, "tensormap", "", recompile},
  {"tensor map fence",               {8, 3}, instruction, "fence", "tensormap::generic", recompile},
  // A plain .param means ::entry for a kernel's own parameters and for cvta and isspacep, else ::func.
  {"kernel parameters read in a function", {8, 3}, instruction, "ld", "param::entry", recompile, "", outside_kernel},
  {".param::entry and .param::func", {8, 3}, instruction, "ld|st|cvta|isspacep", "param::entry|param::func", rename_modifier, "param"},

  {"memory-mapped I/O",              {8, 2}, instruction, "ld|st", "mmio", recompile},
  {"lop3 with a predicate",          {8, 2}, instruction, "lop3", "or|and", expand},
  {"multimem with f32 sums",         {8, 2}, instruction, "multimem", "acc::f32", recompile},
  {"sparse wgmma",                   {8, 2}, instruction, "wgmma", "sp", recompile},

  {"kernel parameters over 4352 bytes", {8, 1}, other, "", "", refuse, "", large_parameters},
  {"vector atomics",                 {8, 1}, instruction, "atom|red", "v2|v4|v8", expand},
  {"st.async and red.async",         {8, 1}, instruction, "st|red", "async", recompile},
  {"multimem",                       {8, 1}, instruction, "multimem", "", refuse},
  {"fma with .oob",                  {8, 1}, instruction, "fma", "oob", recompile},
  {"FP8 conversion on sm_89",        {8, 1}, instruction, "cvt", "e4m3x2|e5m2x2", recompile, "", on_sm_89},
  {"cvt.satfinite from f32",         {8, 1}, instruction, "cvt", "satfinite f32 f16|f16x2|bf16|bf16x2|tf32", recompile},
  {"64-bit surface min and max",     {8, 1}, instruction, "sured", "min|max u64|s64", recompile},
  {"%aggr_smem_size",                {8, 1}, special_register, "%aggr_smem_size", "", refuse},

  {"bulk copies",                    {8, 0}, instruction, "cp", "bulk", recompile},
  {"tensor map prefetch",            {8, 0}, instruction, "prefetch", "tensormap", drop},
  {"elect.sync",                     {8, 0}, instruction, "elect", "", recompile},
  {"async proxy and mbarrier fences", {8, 0}, instruction, "fence", "async|mbarrier_init", recompile},
  {"mbarrier transactions and clusters", {8, 0}, instruction, "mbarrier",
   "expect_tx|complete_tx|cluster|shared::cluster", recompile},
  // Arrivals release and waits acquire at .cta scope by default.
  {"explicit mbarrier ordering",     {8, 0}, instruction, "mbarrier", "release|acquire|cta", rename_modifier},
  {"explicit cluster barrier ordering", {8, 0}, instruction, "barrier", "release|acquire|relaxed cluster", rename_modifier},
  {"packed 16-bit arithmetic",       {8, 0}, instruction, "add|min|max", "u16x2|s16x2", recompile},
  {"integer min and max with .relu", {8, 0}, instruction, "min|max", "relu", recompile},
  {"%current_graph_exec",            {8, 0}, special_register, "%current_graph_exec", "", refuse},
  {".unified",                       {8, 0}, directive, ".unified", "", refuse},

  // Both are the defaults, spelled out.
  {"barriers with .cta",             {7, 8}, instruction, "bar|barrier", "cta", rename_modifier},
  {".shared::cta",                   {7, 8}, instruction, "", "shared::cta", rename_modifier, "shared"},
  {"movmatrix",                      {7, 8}, instruction, "movmatrix", "", recompile},

  {"addresses of kernel parameters", {7, 7}, instruction, "cvta|isspacep", "param", refuse},

  {"bmsk",                           {7, 6}, instruction, "bmsk", "", expand},
  {"szext",                          {7, 6}, instruction, "szext", "", expand},
  {"reserved shared memory offsets", {7, 6}, special_register,
   "%reserved_smem_offset_begin|%reserved_smem_offset_end|%reserved_smem_offset_cap|%reserved_smem_offset_0|%reserved_smem_offset_1", "", refuse},

  {"alias proxy fence",              {7, 5}, instruction, "fence|membar", "proxy", recompile},
  {"label arithmetic in debug sections", {7, 5}, other, "", "", recompile, "", label_arithmetic},

  {"cache upkeep",                   {7, 4}, instruction, "applypriority|discard", "", drop},
  {"prefetch with a priority",       {7, 4}, instruction, "prefetch", "L2::evict_last|L2::evict_normal", drop},
  {"cache policies",                 {7, 4}, instruction, "", "L2::cache_hint", drop_cache_policy},
  {"createpolicy",                   {7, 4}, instruction, "createpolicy", "", expand},
  {"eviction and prefetch hints",    {7, 4}, instruction, "ld|st|cp",
   "L1::evict_normal|L1::evict_unchanged|L1::evict_first|L1::evict_last|L1::no_allocate|L2::64B|L2::128B|L2::256B",
   drop_modifier},

  {"dynamic stack allocation",       {7, 3}, instruction, "alloca|stacksave|stackrestore", "", refuse},

  {"min and max with .xorsign",      {7, 2}, instruction, "min|max", "xorsign", recompile},

  {"sparse mma",                     {7, 1}, instruction, "mma", "sp", recompile},
  {"single-bit mma with .and",       {7, 1}, instruction, "mma|wmma", "and", recompile},
  {"mbarrier phase parity",          {7, 1}, instruction, "mbarrier", "parity", recompile},
};
// clang-format on

}  // namespace

std::span<const PtxFeature> ptx_features() { return kFeatures; }

}  // namespace cudashim
