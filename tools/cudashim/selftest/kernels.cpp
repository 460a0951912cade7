// What all of the self-test's kernels share: their frame in PTX, and the comparison of their numbers.
#include "tools/cudashim/selftest/kernels.h"

#include <algorithm>
#include <numeric>

#include "loader/support/text.h"

namespace cudashim::cli {
namespace {

constexpr std::size_t kWordsPerThread = std::tuple_size_v<ThreadWords>;

constexpr std::string_view kFrameStart = R"((.param .u64 words)
{
.reg .b64 mine, state, policy; .reg .b32 w<8>, t, m, n, at; .reg .pred p, q;
.shared .align 16 .b8 staging[1024];
.shared .align 8 .b64 gate;
.local .align 4 .b32 spill;
mov.u32 t, %tid.x;
ld.param.u64 mine, [words]; cvta.to.global.u64 mine, mine; mad.wide.u32 mine, t, 32, mine;
ld.global.v4.b32 {w0, w1, w2, w3}, [mine]; ld.global.v4.b32 {w4, w5, w6, w7}, [mine+16];
mul.lo.u32 m, t, 2; mul.lo.u32 n, t, 7; rem.u32 n, n, 41;
mov.u32 at, staging; mad.lo.u32 at, t, 32, at;
)";

constexpr std::string_view kFrameEnd = R"(
st.global.v4.b32 [mine], {w0, w1, w2, w3}; st.global.v4.b32 [mine+16], {w4, w5, w6, w7};
ret;
}
)";

}  // namespace

Words initial_words() {
  Words words(kThreads * kWordsPerThread);
  std::iota(words.begin(), words.end(), 1);
  return words;
}

std::string Kernel::ptx() const {
  return fmt::format(".version {}\n.target {}\n.address_size 64\n.visible .entry {}{}{}{}", isa.str(),
                     target.str(), kKernelName, kFrameStart, body, kFrameEnd);
}

Words Kernel::expected() const {
  Words words = initial_words();
  for (std::uint32_t thread = 0; thread < kThreads; ++thread) {
    std::uint32_t* const first = &words[thread * kWordsPerThread];
    ThreadWords own{};
    std::copy_n(first, own.size(), own.begin());
    compute(thread, own);
    std::ranges::copy(own, first);
  }
  return words;
}

Kernel plain_kernel(Arch gpu) {
  std::string body;
  for (std::size_t word = 0; word < kWordsPerThread; ++word)
    body += fmt::format("mad.lo.u32 w{0}, w{0}, 3, 1; ", word);
  // Turing is the last target of PTX 6.3.
  return {{std::min(gpu.number, 75)}, {6, 3}, body, [](std::uint32_t /*thread*/, ThreadWords& words) {
            for (std::uint32_t& word : words) word = 3 * word + 1;
          }};
}

Kernel reduction_kernel() {
  std::string body = "mov.b32 m, w0; ";
  for (unsigned distance = 1; distance < kThreads; distance *= 2)
    body += fmt::format("shfl.sync.down.b32 n|p, m, {}, 31, -1; @p add.u32 m, m, n; ", distance);
  body +=
      "setp.ne.u32 q, t, 0; @q bra stored; st.shared.b32 [staging], m; stored: bar.sync 0; ld.shared.b32 w1, "
      "[staging];";
  return {{75}, {6, 3}, body, [](std::uint32_t /*thread*/, ThreadWords& words) {
            words[1] = 0;
            for (std::uint32_t thread = 0; thread < kThreads; ++thread) words[1] += 8 * thread + 1;
          }};
}

std::optional<std::string> first_difference(const Words& got, const Words& expected) {
  const auto [wrong, right] = std::ranges::mismatch(got, expected);
  if (wrong == got.end()) return std::nullopt;
  if (got == initial_words()) return "the kernel changed nothing";
  const auto index = static_cast<std::size_t>(wrong - got.begin());
  return fmt::format("word {} of thread {} is {:#x}, and the CPU has {:#x}", index % kWordsPerThread,
                     index / kWordsPerThread, *wrong, *right);
}

}  // namespace cudashim::cli
