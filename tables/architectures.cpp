#include "tables/architectures.h"

#include <algorithm>

#include "tables/releases.h"

namespace cudashim {
namespace {

constexpr Architecture kArchitectures[] = {
    {30, {3, 0}, "Kepler"},     {32, {4, 0}, "Kepler"},     {35, {3, 1}, "Kepler"},
    {37, {4, 1}, "Kepler"},     {50, {4, 0}, "Maxwell"},    {52, {4, 1}, "Maxwell"},
    {53, {4, 2}, "Maxwell"},    {60, {5, 0}, "Pascal"},     {61, {5, 0}, "Pascal"},
    {62, {5, 0}, "Pascal"},     {70, {6, 0}, "Volta"},      {72, {6, 1}, "Volta"},
    {75, {6, 3}, "Turing"},     {80, {7, 0}, "Ampere"},     {86, {7, 1}, "Ampere"},
    {87, {7, 4}, "Ampere"},     {88, {9, 0}, "Ampere"},     {89, {7, 8}, "Ada"},
    {90, {7, 8}, "Hopper"},     {100, {8, 6}, "Blackwell"}, {101, {8, 6}, "Blackwell"},
    {103, {8, 8}, "Blackwell"}, {107, {9, 4}, "Rubin"},     {110, {9, 0}, "Blackwell"},
    {120, {8, 7}, "Blackwell"}, {121, {8, 8}, "Blackwell"},
};

// sm_101, later renamed sm_110, is a family of its own.
bool same_family(Arch a, Arch b) { return a.major() == b.major() && (a.number == 101) == (b.number == 101); }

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

bool compiler_knows(CudaVersion compiler, Arch target) {
  const int oldest = compiler.major >= 13 ? 75 : (compiler.major == 12 ? 50 : 35);
  const Release* release = release_of(compiler);
  const auto since = first_isa_with(target);
  return target.number >= oldest &&
         (release ? since && since <= release->isa : compiler > releases().back().cuda);
}

bool cubin_runs_on(Arch code, Arch gpu) {
  if (code.scope == Arch::Scope::exact) return code.number == gpu.number;
  return code.number <= gpu.number && same_family(code, gpu);
}

bool ptx_runs_on(Arch code, Arch gpu) {
  return code.scope == Arch::Scope::portable ? code.number <= gpu.number : cubin_runs_on(code, gpu);
}

}  // namespace cudashim
