// Adds up the static shared memory that each kernel declares or names, and compares its launch bounds with
// the blocks and threads that one of the GPU's multiprocessors can hold at once.
#include "loader/ptx/kernel_limits.h"

#include <algorithm>

#include "loader/ptx/instruction.h"
#include "loader/support/text.h"
#include "tables/architectures.h"

namespace cudashim {

void KernelLimits::read(const PtxStatement& statement, const PtxScope& scope) {
  using enum PtxStatement::Kind;
  depth_ += (statement.kind == block_start) - (statement.kind == block_end);
  if (statement.kind == directive) read_declaration(statement.tokens, scope);
  if (statement.kind != instruction) return;
  SharedUse& use = present(scope);
  const Tokens tokens = without_guard(statement.tokens);
  use.has_call |= !tokens.empty() && tokens.front().starts_with("call");
  for (const std::string_view token : module_variables_.empty() ? Tokens() : tokens) {
    const auto variable = module_variables_.find(token);
    if (variable != module_variables_.end() && use.counted.insert(token).second)
      use.bytes += variable->second;
  }
}

void KernelLimits::read_declaration(Tokens tokens, const PtxScope& scope) {
  if (tokens.front() == ".loc" || tokens.front() == ".reg" || tokens.front() == ".section") return;
  const Declared declared = read_declared(tokens);
  if (declared.is_kernel) kernels_.push_back({tokens.front().data(), 0, false, {}});
  read_launch_bounds(declared, tokens.front().data());
  for (const auto& [name, bytes] : declared.shared)
    (depth_ == 0 ? module_variables_[name] : present(scope).bytes) += bytes;
}

// ptxas only warns, and ignores the bound. But a kernel may count on that many blocks running together.
void KernelLimits::read_launch_bounds(const Declared& declared, const char* place) {
  const auto fits = [&](Arch arch) {
    const Residency most = residency_of(arch);
    return declared.resident_blocks <= most.blocks &&
           declared.resident_blocks * declared.threads <= most.threads;
  };
  if (!beyond_bounds_ && fits(original_) && !fits(target_))
    beyond_bounds_ = {
        fmt::format("a launch bound of {} blocks of {} threads", declared.resident_blocks, declared.threads),
        place};
}

std::optional<PtxSpot> KernelLimits::excess() const {
  for (const SharedUse& kernel : kernels_) {
    const std::uint64_t bytes = kernel.bytes + (kernel.has_call ? of_functions_.bytes : 0);
    // The same limit held for the original, if that had no suffix.
    if (kernel.heading && original_.scope != Arch::Scope::portable && bytes > kPortableSharedBytes)
      return PtxSpot{fmt::format("a kernel's static shared memory of {} bytes", bytes), kernel.heading};
  }
  return beyond_bounds_;
}

}  // namespace cudashim
