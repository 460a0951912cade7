// A kernel for each rule of lowering that is more than a dropped hint. kernels.h says what a body may use.
#include <algorithm>
#include <bit>
#include <cmath>

#include "loader/support/text.h"
#include "tools/cudashim/selftest/kernels.h"

namespace cudashim::cli {
namespace {

using Word = std::uint32_t;

constexpr Arch kSm100a{100, Arch::Scope::exact};

Word m_of(Word thread) { return 2 * thread; }
Word n_of(Word thread) { return 7 * thread % 41; }
Word float_bits(auto number) { return std::bit_cast<Word>(static_cast<float>(number)); }
std::uint64_t low_bits(Word count) { return (std::uint64_t{1} << count) - 1; }

// An FP8 or FP6 format, without its sign.
struct NarrowFloat {
  Word exponent_bits;
  Word mantissa_bits;

  double value(Word code) const {
    const int bias = (1 << (exponent_bits - 1)) - 1;
    const auto exponent = static_cast<int>(code >> mantissa_bits);
    const double fraction =
        std::ldexp(static_cast<double>(code & low_bits(mantissa_bits)), -static_cast<int>(mantissa_bits));
    return std::ldexp((exponent > 0 ? 1 : 0) + fraction, std::max(exponent, 1) - bias);
  }

  // Of two that are as near, the even one.
  Word nearest(double number) const {
    const auto distance = [&](Word code) { return std::pair(std::abs(value(code) - number), code % 2); };
    Word best = 0;
    for (Word code = 1; code <= low_bits(exponent_bits + mantissa_bits); ++code)
      best = distance(code) < distance(best) ? code : best;
    return best;
  }
};

constexpr NarrowFloat kE4m3{4, 3};
constexpr NarrowFloat kE2m3{2, 3};

// Packs m / 8 and n / 8 into the wide type, and converts those to the narrow one.
Kernel narrowing(std::string_view wide, std::string_view narrow, NarrowFloat format) {
  return {kSm100a,
          {9, 1},
          fmt::format("{{ .reg .b16 h; cvt.rn.f32.u32 m, m; cvt.rn.f32.u32 n, n; mul.f32 m, m, 0.125; "
                      "mul.f32 n, n, 0.125; "
                      "cvt.rn.{0}.f32 m, m, n; cvt.rn.satfinite.{1}.{0} h, m; cvt.u32.u16 w0, h; }}",
                      wide, narrow),
          [format](Word t, ThreadWords& w) {
            w[0] = format.nearest(m_of(t) / 8.0) << 8 | format.nearest(n_of(t) / 8.0);
          }};
}

void extend(Word thread, ThreadWords& words) {
  Word* next = words.data();
  for (const Word count : {std::min(n_of(thread), 32U), n_of(thread) % 32}) {
    const std::uint64_t low = (0x9D5A6B71 ^ thread) & low_bits(count);
    const bool is_negative = count > 0 && low >> (count - 1) != 0;
    *next++ = static_cast<Word>(low);
    *next++ = static_cast<Word>(is_negative ? low | ~low_bits(count) : low);
  }
}

std::vector<Expansion> arithmetic_expansions() {
  return {
      {{"narrow floats from bf16 pairs"}, {9, 0}, narrowing("bf16x2", "e4m3x2", kE4m3), Arch{89}},
      {{"FP6 and FP4 from f16 pairs"}, {9, 0}, narrowing("f16x2", "e2m3x2", kE2m3)},
      {{"bf16 pairs from narrow floats"},
       {9, 0},
       {kSm100a,
        {9, 2},
        "{ .reg .b16 h; mad.lo.u32 m, m, 256, n; cvt.u16.u32 h, m; cvt.rn.bf16x2.e4m3x2 w0, h; }",
        [](Word t, ThreadWords& w) {
          w[0] = (float_bits(kE4m3.value(m_of(t))) & 0xffff0000) | float_bits(kE4m3.value(n_of(t))) >> 16;
        }},
       Arch{89}},
      {{"bmsk"},
       {7, 4},
       {{75},
        {7, 6},
        "bmsk.clamp.b32 w0, m, n; bmsk.wrap.b32 w1, m, n;",
        [](Word t, ThreadWords& w) {
          w[0] = static_cast<Word>(low_bits(std::min(n_of(t), 32U)) << m_of(t));
          w[1] = static_cast<Word>(low_bits(n_of(t) % 32) << m_of(t) % 32);
        }}},
      {{"szext"},
       {7, 4},
       {{75},
        {7, 6},
        "xor.b32 m, t, 0x9D5A6B71; szext.clamp.u32 w0, m, n; szext.clamp.s32 w1, m, n; "
        "szext.wrap.u32 w2, m, n; szext.wrap.s32 w3, m, n;",
        extend}},
      {{"lop3 with a predicate"},
       {8, 0},
       {{75},
        {8, 2},
        "setp.gt.u32 q, t, 20; lop3.and.b32 _|p, t, w0, 3, 0x80, q; selp.b32 w2, 1, 0, p; "
        "lop3.or.b32 w0|q, t, w0, 3, 0x80, q; selp.b32 w1, 1, 0, q;",
        [](Word t, ThreadWords& w) {
          w[0] &= t & 3;
          w[1] = w[0] != 0 || t > 20;
          w[2] = w[0] != 0 && t > 20;
        }}},
      {{"three-input min and max"},
       {8, 7},
       {{100},
        {8, 8},
        "cvt.rn.f32.u32 m, m; cvt.rn.f32.u32 n, n; mov.b32 w0, 0f41A00000; min.f32 w1, m, n, w0; max.f32 w0, "
        "m, n, w0;",
        [](Word t, ThreadWords& w) {
          w[0] = float_bits(std::max({m_of(t), n_of(t), 20U}));
          w[1] = float_bits(std::min({m_of(t), n_of(t), 20U}));
        }},
       Arch{75}},
      // Row r of the sparse matrix holds r + 1, in the second and third of every four places. The dense one
      // has 1, 2, 3, 4 down each column, eight times over.
      {{"mma.sp::ordered_metadata"},
       {8, 0},
       {{80},
        {8, 5},
        "shr.u32 m, t, 2; mad.lo.u32 w4, m, 0x01010101, 0x01010101; add.u32 w5, w4, 0x08080808; "
        "mov.b32 m, 0x04030201; mov.b32 n, 0x99999999; "
        "mma.sp::ordered_metadata.sync.aligned.m16n8k32.row.col.s32.u8.u8.s32 "
        "{w0, w1, w2, w3}, {w4, w5}, {m, m}, {w0, w1, w2, w3}, n, 0;",
        [](Word t, ThreadWords& w) {
          const Word upper = t / 4 + 1;
          const Word lower = upper + 8;
          for (std::size_t index = 0; index < 4; ++index)
            w[index] += 8 * (2 + 3) * (index < 2 ? upper : lower);
          w[4] = upper * 0x01010101;
          w[5] = lower * 0x01010101;
        }}},
  };
}

std::vector<Expansion> memory_expansions() {
  return {
      {{"st.bulk with a 32-bit size"},
       {8, 7},
       {{100},
        {9, 0},
        "st.shared.v4.b32 [at], {w0, w1, w2, w3}; min.u32 m, w7, 8; st.bulk.weak.shared::cta [at], m, 0; "
        "bar.sync 0; ld.shared.v4.b32 {w0, w1, w2, w3}, [at];",
        [](Word, ThreadWords& w) { w[0] = w[1] = 0; }}},
      {{"cp.async with ignore-src"},
       {7, 4},
       {{80},
        {7, 5},
        "st.shared.b32 [at], w1; setp.lt.u32 p, t, 16; cp.async.ca.shared.global [at], [mine+28], 4, p; "
        "cp.async.wait_all; ld.shared.b32 w0, [at];",
        [](Word t, ThreadWords& w) { w[0] = t < 16 ? 0 : w[7]; }}},
      {{"vector atomics"},
       {8, 0},
       {{90},
        {8, 1},
        "cvt.rn.f32.u32 w0, w0; cvt.rn.f32.u32 w1, w1; st.global.v2.b32 [mine+8], {w0, w1}; mov.b32 w2, w1; "
        "atom.global.add.v2.f32 {w1, w0}, [mine+8], {w0, w1}; setp.lt.u32 p, t, 16; "
        "@p red.global.add.v2.f32 [mine+8], {w2, w2}; @!p red.global.add.v2.f32 [mine+8], {w2, w2}; "
        "ld.volatile.global.v2.b32 {w2, w3}, [mine+8];",
        [](Word, ThreadWords& w) {
          w = {float_bits(w[1]),
               float_bits(w[0]),
               float_bits(2 * w[0] + w[1]),
               float_bits(3 * w[1]),
               w[4],
               w[5],
               w[6],
               w[7]};
        }}},
      {{"256-bit access of 32-bit words", "256-bit access of 64-bit words"},
       {8, 7},
       {{100},
        {8, 8},
        "{ .reg .b64 d<4>; ld.global.v4.b64 {d0, d1, d2, d3}, [mine]; st.global.v4.b64 [mine], {d1, d2, d3, "
        "d0}; } "
        "ld.global.v8.b32 {w7, w6, w5, w4, w3, w2, w1, w0}, [mine];",
        [](Word, ThreadWords& w) { w = {w[1], w[0], w[7], w[6], w[5], w[4], w[3], w[2]}; }},
       Arch{75}},
      // The square of 1 + 2^-12 rounds to 1 + 2^-11, which the sum cancels. A fused multiply-add leaves
      // 2^-24.
      {{"volatile local access", ".param::entry and .param::func"},
       {8, 2},
       {{75},
        {9, 1},
        "min.u32 m, w0, 1; mad.lo.u32 m, m, 0x800, 0x3F800000; mul.f32 m, m, m; st.volatile.local.f32 "
        "[spill], m; "
        "ld.volatile.local.f32 n, [spill]; add.f32 w2, n, 0fBF801000; "
        "st.volatile.local.b32 [spill], w7; ld.volatile.local.b32 w0, [spill]; ld.param::entry.u64 state, "
        "[words]; "
        "cvta.to.global.u64 state, state; sub.u64 state, mine, state; cvt.u32.u64 w1, state;",
        [](Word t, ThreadWords& w) {
          w[0] = w[7];
          w[1] = 32 * t;
          w[2] = 0;
        }}},
      {{"createpolicy", "cache policies"},
       {7, 3},
       {{80},
        {7, 4},
        "createpolicy.fractional.L2::evict_last.b64 policy, 1.0; ld.global.L2::cache_hint.b32 w0, [mine+28], "
        "policy;",
        [](Word, ThreadWords& w) { w[0] = w[7]; }}},
  };
}

std::string waiting_at_gate(std::string_view ordering) {
  return fmt::format("again: mbarrier.test_wait{}.shared.b64 q, [gate], state; @!q bra again; ", ordering);
}

// Swaps w0 with the neighbouring thread through shared memory, with `meeting` between the store and the load.
Kernel swapping(Arch target, PtxIsa isa, std::string_view start, std::string_view meeting,
                std::string_view space = "shared") {
  return {target, isa,
          fmt::format(
              "{0} st.{1}.b32 [at], w0; {2} xor.b32 m, t, 1; mov.u32 at, staging; mad.lo.u32 at, m, 32, at; "
              "ld.{1}.b32 w0, [at];",
              start, space, meeting),
          [](Word t, ThreadWords& w) { w[0] = 8 * (t ^ 1) + 1; }};
}

std::vector<Expansion> synchronising_expansions() {
  const std::string gate = "setp.eq.u32 p, t, 0; @p mbarrier.init.shared.b64 [gate], 32; bar.sync 0; ";
  return {
      {{".shared::cta", "barriers with .cta"},
       {7, 4},
       swapping({75}, {7, 8}, "", "bar.cta.sync 0;", "shared::cta")},
      {{"one-way fence", "relaxed mbarrier arrival", "relaxed mbarrier wait"},
       {8, 0},
       swapping({90}, {8, 6}, gate,
                "fence.release.cta; mbarrier.arrive.relaxed.cta.shared.b64 state, [gate]; " +
                    waiting_at_gate(".relaxed.cta") + "fence.acquire.cta;")},
      {{"explicit mbarrier ordering"},
       {7, 8},
       swapping({80}, {8, 0}, gate,
                "mbarrier.arrive.release.cta.shared.b64 state, [gate]; " + waiting_at_gate(".acquire.cta"))},
      {{"explicit cluster barrier ordering"},
       {7, 8},
       swapping({90}, {8, 0}, "", "barrier.cluster.arrive.release; barrier.cluster.wait.acquire;")},
      {{"bulk copy to .shared::cta", "bulk copy with .weak"},
       {8, 0},
       {{90},
        {9, 3},
        gate +
            "fence.proxy.async; bar.sync 0; mbarrier.arrive.expect_tx.shared.b64 state, [gate], 32; "
            "cp.async.bulk.weak.shared::cta.global.mbarrier::complete_tx::bytes [at], [mine], 32, [gate]; " +
            waiting_at_gate("") + "ld.shared.v4.b32 {w3, w2, w1, w0}, [at+16];",
        [](Word, ThreadWords& w) { w = {w[7], w[6], w[5], w[4], w[4], w[5], w[6], w[7]}; }}},
  };
}

}  // namespace

std::vector<Expansion> expansions() {
  std::vector<Expansion> all;
  for (const auto group : {arithmetic_expansions, memory_expansions, synchronising_expansions})
    std::ranges::move(group(), std::back_inserter(all));
  return all;
}

}  // namespace cudashim::cli
