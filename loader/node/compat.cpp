// A package fits if it is no older than the kernel module, still supports the GPUs, and accepts the module's
// branch. Its own ELF note decides the last of these; without a note, tables/releases.cpp does.
//
// The tables hold the notes of only a few packages. Any other is judged by the last note before it, if there
// is one, and by the oldest kernel branch that its release is known to run on.
#include "loader/node/compat.h"

#include <algorithm>
#include <tuple>

namespace cudashim {
namespace {

// A package with no note in the table is held to the last note before it, for the branches that this one had
// the chance to list.
bool is_listed(int compat_branch, int kernel_branch) {
  const auto notes = noted_kernels();
  const auto after = std::ranges::upper_bound(notes, compat_branch, {}, &NotedKernels::branch);
  if (after == notes.begin()) return true;
  const NotedKernels& noted = *(after - 1);
  return kernel_branch > noted.branch || std::ranges::count(noted.kernels, kernel_branch) > 0;
}

// The lowest CUDA major version comes first, then one that `compat install` can download, then a branch that
// NVIDIA supports, then the newest whose list of kernels is known. Among branches without a known list, the
// nearest is the likeliest to fit.
auto advice_order(const Release* release) {
  const bool has_known_kernels = release->branch <= noted_kernels().back().branch;
  const int newest_known_first = has_known_kernels ? -release->branch : release->branch;
  return std::tuple(release->cuda.major, !release->is_on_conda_forge(), !release->is_supported(),
                    newest_known_first);
}

}  // namespace

CompatFit compat_fit(const CompatDriver& compat, int kernel_branch, std::span<const Arch> gpus) {
  if (compat.branch > 0 && compat.branch < kernel_branch) return CompatFit::older_than_kernel;
  // What the newest known release has dropped, later ones have too.
  const Release* release = release_of_branch(std::min(compat.branch, releases().back().branch));
  if (release && std::ranges::any_of(gpus, [&](Arch gpu) { return gpu < release->oldest_gpu; }))
    return CompatFit::gpu_dropped;
  if (!compat.kernel_branches.empty())
    return std::ranges::count(compat.kernel_branches, kernel_branch) > 0 ? CompatFit::fits
                                                                         : CompatFit::kernel_excluded;
  if (release && kernel_branch < release->oldest_compat_kernel) return CompatFit::kernel_too_old;
  return is_listed(compat.branch, kernel_branch) ? CompatFit::fits : CompatFit::unlisted;
}

std::vector<const Release*> compat_packages() {
  std::vector<const Release*> packages;
  for (const Release& release : releases()) {
    if (!release.is_driver_only()) packages.push_back(&release);
  }
  std::ranges::sort(packages, {}, advice_order);
  return packages;
}

bool is_known_to_fit(const Release& package, int kernel_branch, std::span<const Arch> gpus) {
  return package.branch != kernel_branch &&
         compat_fit({package.branch, {}}, kernel_branch, gpus) == CompatFit::fits;
}

const Release* compat_package_with(CudaVersion cuda, int kernel_branch, std::span<const Arch> gpus) {
  for (const Release* package : compat_packages()) {
    if (package->cuda >= cuda && is_known_to_fit(*package, kernel_branch, gpus)) return package;
  }
  return nullptr;
}

}  // namespace cudashim
