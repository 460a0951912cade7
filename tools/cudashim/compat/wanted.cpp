// Takes the kernel module and the GPUs from --driver and --gpu, or else from this node, and filters the table
// of releases by them before anything is downloaded.
#include "tools/cudashim/compat/wanted.h"

#include <algorithm>
#include <iostream>

#include "loader/driver/candidates.h"
#include "loader/support/text.h"
#include "tables/architectures.h"
#include "tools/cudashim/support/terminal.h"

namespace cudashim::cli {

WantedVersion WantedVersion::parse(const std::string& text) {
  std::string given = lowercase(trim(text));
  if (given.starts_with(kCompatPackageStem)) given.erase(0, kCompatPackageStem.size());
  std::ranges::replace(given, '-', '.');
  if (given.empty()) return {};
  const auto with_minor = CudaVersion::parse(given);
  const auto version = with_minor ? with_minor : CudaVersion::parse(given + ".0");
  constexpr int kFirstDriverBranch = 100;
  if (!version || version->major < releases().front().cuda.major || version->major >= kFirstDriverBranch)
    throw WrongUse(fmt::format("'{}' is not a CUDA version; write it like 13 or 13.2", text));
  return {version->major, with_minor ? std::optional(with_minor->minor) : std::nullopt};
}

CompatTarget find_compat_target(const Context& context, const CompatOptions& options) {
  CompatTarget target;
  if (!options.gpu.empty()) target.gpus = {parse_gpu(options.gpu)};
  if (!options.driver.empty()) target.kernel_branch = parse_driver(options.driver).branch;
  if (!target.gpus.empty() && processor_of({{}, target.gpus.front()}) != processor_of({}))
    throw std::runtime_error(
        fmt::format("the {0} comes with an {1} processor, but this cudashim installs packages for {2} only. "
                    "Run the command on an {1} node",
                    target.gpus.front().name, processor_of({{}, target.gpus.front()}), processor_of({})));
  if (target.kernel_branch == 0)
    throw std::runtime_error(
        "that is a Jetson's driver, which needs Jetson's own compat package. Install that on the Jetson, "
        "with --from");
  // A login node's own GPU says nothing about the node that --driver describes.
  if (!target.kernel_branch) {
    const NodeReport report = report_node(context);
    const Node& node = report.decision.node;
    if (!node.platform.has_ordinary_module() && options.source.empty()) {
      throw std::runtime_error(fmt::format("conda-forge's compat packages do not work under {}. {}",
                                           node.platform.name(), other_cures(target)));
    }
    if (const auto kernel = node.comparable_kernel()) target.kernel_branch = kernel->branch();
    if (target.gpus.empty()) target.gpus = gpus_of(report);
  }
  for (const MachineGpu& gpu : target.gpus) {
    if (gpu.takes_compat) continue;
    throw std::runtime_error(
        fmt::format("the {} cannot use a compat package, because NVIDIA does not support them on GeForce "
                    "GPUs (error 804). {}",
                    gpu.name, other_cures(target)));
  }
  return target;
}

CompatTarget choose_for_fleet(const Fleet& fleet, WantedVersion& wanted) {
  std::vector<CompatNeed> needs;
  for (const Pool& pool : fleet.pools) {
    const CudaVersion own = pool.driver().cuda;
    // Unless the user names a version, the point is to run the next major version of CUDA.
    const CudaVersion cuda =
        wanted.is_any() ? CudaVersion{own.major + 1, 0} : CudaVersion{wanted.major, wanted.minor.value_or(0)};
    const auto last = last_compiler_major(std::ranges::min(pool.archs()));
    const bool has_no_builds = wanted.is_any() && last && *last < cuda.major;
    if (processor_of(pool.machines.front()) == processor_of({}) && cuda > own && !has_no_builds)
      needs.push_back({&pool, cuda});
  }
  const Release* package =
      compat_for_most(needs, [&](const Release& release) { return wanted.matches(release.cuda); });
  if (!package)
    throw std::runtime_error(
        fmt::format("no compat package{} gives any {} node in {} a newer CUDA. `cudashim check --nodes` "
                    "shows what would help",
                    wanted.is_any() ? "" : " for that CUDA version", processor_of({}), fleet.file));
  wanted = {package->cuda.major, package->cuda.minor};
  CompatTarget target;
  for (const auto& [pool, cuda] : needs) {
    if (!pool->is_raised_by(*package, cuda)) continue;
    std::cout << package->compat_package() << " is for the " << printable(pool->title()) << ".\n";
    if (target.kernel_branch) target.other_kernel_branches.push_back(*target.kernel_branch);
    target.kernel_branch = pool->driver().branch;
    for (const Machine& machine : pool->machines) target.gpus.push_back(machine.gpu);
  }
  return target;
}

std::string other_cures(const CompatTarget& target) {
  const Release* own = release_of_branch(target.kernel_branch.value_or(0));
  const std::string cuda = own ? fmt::format("CUDA {}", own->cuda.major) : "the driver's CUDA version";
  const bool has_newer_driver =
      std::ranges::all_of(target.gpus,
                          [](const MachineGpu& gpu) { return gpu.arch >= releases().back().oldest_gpu; }) &&
      (!own || own->cuda.major < releases().back().cuda.major);
  return fmt::format("Use a build for {} of your program{}", cuda,
                     has_newer_driver ? ", or upgrade the driver" : "");
}

std::optional<std::string> why_unfit(const CompatDriver& compat, const CompatTarget& target) {
  for (const int branch : target.other_kernel_branches) {
    if (auto problem = why_unfit(compat, {branch, target.gpus})) return problem;
  }
  // If the kernel module is unknown, only the GPUs can rule the package out.
  const int kernel = target.kernel_branch.value_or(compat.branch);
  std::vector<Arch> archs = mapped(target.gpus, &MachineGpu::arch);
  switch (compat_fit(compat, kernel, archs)) {
    case CompatFit::gpu_dropped:
      return "it no longer supports the " + std::ranges::min(target.gpus, {}, &MachineGpu::arch).name;
    case CompatFit::older_than_kernel:
      return fmt::format("it is older than kernel module {}", kernel);
    case CompatFit::kernel_excluded:
    case CompatFit::kernel_too_old:
      return fmt::format("it does not support kernel module {}", kernel);
    case CompatFit::fits:
    case CompatFit::unlisted:
      break;
  }
  return std::nullopt;
}

std::vector<const Release*> releases_to_get(const WantedVersion& wanted, const CompatTarget& target) {
  std::vector<const Release*> fitting;
  std::string obstacle = "cudashim does not know a compat package for that CUDA version";
  for (const Release& release : releases()) {
    if (!wanted.matches(release.cuda) || release.is_driver_only()) continue;
    const CompatDriver compat{release.branch, {}};
    auto problem = why_unfit(compat, target);
    if (const auto kernel = target.kernel_branch; !problem && kernel) {
      if (release.branch == kernel)
        problem = fmt::format("driver {} already supports that CUDA version", *kernel);
      if (compat_fit(compat, *kernel) == CompatFit::unlisted)
        problem = fmt::format("it does not support kernel module {}", *kernel);
    }
    if (problem) {
      obstacle = fmt::format("{} cannot work: {}", release.compat_package(), *problem);
    } else {
      fitting.insert(fitting.begin(), &release);
    }
  }
  if (fitting.empty()) throw std::runtime_error(obstacle + ". " + other_cures(target));
  return fitting;
}

}  // namespace cudashim::cli
