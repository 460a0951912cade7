// A row for each compute capability, with the PTX version that introduced it, and the rules that follow.
#include "tables/architectures.h"

#include <algorithm>
#include <array>

#include "tables/releases.h"

namespace cudashim {
namespace {

constexpr Architecture kArchitectures[] = {
    {30, {3, 0}},  {32, {4, 0}},  {35, {3, 1}},  {37, {4, 1}},  {50, {4, 0}},  {52, {4, 1}},  {53, {4, 2}},
    {60, {5, 0}},  {61, {5, 0}},  {62, {5, 0}},  {70, {6, 0}},  {72, {6, 1}},  {75, {6, 3}},  {80, {7, 0}},
    {86, {7, 1}},  {87, {7, 4}},  {88, {9, 0}},  {89, {7, 8}},  {90, {7, 8}},  {100, {8, 6}}, {101, {8, 6}},
    {103, {8, 8}}, {107, {9, 4}}, {110, {9, 0}}, {120, {8, 7}}, {121, {8, 8}},
};

}  // namespace

std::span<const Architecture> architectures() { return kArchitectures; }

std::optional<PtxIsa> first_isa_with(Arch target) {
  if (target.number < kArchitectures[0].number) return PtxIsa{};
  const auto* found = std::ranges::find(kArchitectures, target.number, &Architecture::number);
  if (found == std::end(kArchitectures)) return std::nullopt;
  if (target.scope == Arch::Scope::exact) return std::max(found->since, PtxIsa{8, 0});
  if (target.scope == Arch::Scope::family) return std::max(found->since, PtxIsa{8, 8});
  return found->since;
}

std::optional<int> last_compiler_major(Arch target) {
  for (const MajorRelease& major : major_releases()) {
    if (target.number < major.oldest_target.number) return major.number - 1;
  }
  return std::nullopt;
}

bool compiler_knows(CudaVersion compiler, Arch target) {
  const Release* release = release_of(compiler);
  const auto since = first_isa_with(target);
  return compiler.major <= last_compiler_major(target).value_or(compiler.major) &&
         (release ? since && since <= release->isa : compiler > releases().back().cuda);
}

Residency residency_of(Arch gpu) {
  if (gpu.number < 50) return {2048, 16};
  if (gpu.number == 75) return {1024, 16};
  if (gpu.number >= 86 && gpu.number <= 88) return {1536, 16};
  if (gpu.number == 89 || gpu.number == 101 || gpu.number >= 110) return {1536, 24};
  return {2048, 32};
}

bool is_tegra(Arch arch) {
  return std::ranges::count(std::array{32, 53, 62, 72, 87, 88, 101, 110}, arch.number) > 0;
}

// NVIDIA's programming guide: machine code is compatible across minor versions on the desktop only, and not
// between the desktop and Tegra.
bool cubin_runs_on(Arch code, Arch gpu) {
  if (code.scope == Arch::Scope::exact || is_tegra(code) || is_tegra(gpu)) return code.number == gpu.number;
  return code.number <= gpu.number && code.major() == gpu.major();
}

bool ptx_runs_on(Arch code, Arch gpu) {
  // sm_101 was renamed.
  if (code.number == 101 && gpu.number == 110) return true;
  return code.scope == Arch::Scope::portable ? code.number <= gpu.number : cubin_runs_on(code, gpu);
}

const Release* first_toolkit_for(Arch gpu) {
  return first_toolkit_with(first_isa_with(gpu).value_or(PtxIsa{}));
}

}  // namespace cudashim
