// Takes the kernel module and the GPUs from --driver and --gpu, or else from this node, and filters the table
// of releases by them before anything is downloaded.
#include "tools/cudashim/compat/wanted.h"

#include <algorithm>

#include "loader/driver/candidates.h"
#include "loader/support/text.h"
#include "tools/cudashim/predict/machine.h"

namespace cudashim::cli {
namespace {

Destination described_or_this_node(const Context& context, const CompatOptions& options) {
  Destination destination;
  if (!options.driver.empty()) destination.kernel_branch = parse_driver(options.driver).branch;
  if (!options.gpu.empty()) destination.gpus = {parse_gpu(options.gpu)};
  // A login node's own GPU says nothing about the node that --driver describes.
  if (destination.kernel_branch) return destination;
  const NodeReport node = report_node(context);
  const Platform platform = node.decision.node.platform;
  if (!platform.has_ordinary_module() && options.source.empty()) {
    throw std::runtime_error(
        fmt::format("these compat packages do not work under {}. Use a build for this driver's CUDA version, "
                    "or upgrade it",
                    platform.name()));
  }
  if (const auto kernel = node.decision.node.comparable_kernel())
    destination.kernel_branch = kernel->branch();
  if (destination.gpus.empty()) destination.gpus = gpus_of(node);
  return destination;
}

}  // namespace

WantedVersion WantedVersion::parse(const std::string& text) {
  std::string given = lowercase(trim(text));
  if (given.starts_with(kCompatPackageStem)) given.erase(0, kCompatPackageStem.size());
  std::ranges::replace(given, '-', '.');
  if (given.empty()) return {};
  const auto with_minor = CudaVersion::parse(given);
  const auto version = with_minor ? with_minor : CudaVersion::parse(given + ".0");
  constexpr int kNoLongerCuda = 100;
  if (!version || version->major < releases().front().cuda.major || version->major >= kNoLongerCuda)
    throw WrongUse(fmt::format("'{}' is no CUDA version; write 13 or 13.2", text));
  return {version->major, with_minor ? std::optional(with_minor->minor) : std::nullopt};
}

Destination find_destination(const Context& context, const CompatOptions& options) {
  Destination destination = described_or_this_node(context, options);
  for (const MachineGpu& gpu : destination.gpus) {
    if (gpu.takes_compat) continue;
    throw std::runtime_error(
        fmt::format("the {} cannot use a compat package, as no GeForce can (error 804). {}", gpu.name,
                    other_cures(destination)));
  }
  return destination;
}

std::string other_cures(const Destination& destination) {
  const Release* own = release_of_branch(destination.kernel_branch.value_or(0));
  const std::string cuda = own ? fmt::format("CUDA {}", own->cuda.major) : "the driver's CUDA version";
  return fmt::format("Use a build for {}, or upgrade the driver", cuda);
}

std::optional<std::string> why_unfit(const CompatDriver& compat, const Destination& destination) {
  // Without a kernel module to go by, only the GPUs can speak against it.
  const int kernel = destination.kernel_branch.value_or(compat.branch);
  std::vector<Arch> archs = mapped(destination.gpus, &MachineGpu::arch);
  switch (compat_fit(compat, kernel, archs)) {
    case CompatFit::gpu_dropped:
      return "it has dropped the " + std::ranges::min(destination.gpus, {}, &MachineGpu::arch).name;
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

std::vector<const Release*> releases_to_get(const WantedVersion& wanted, const Destination& destination) {
  std::vector<const Release*> fitting;
  std::string obstacle = "cudashim knows no such package";
  for (const Release& release : releases()) {
    if (!wanted.matches(release.cuda) || release.is_driver_only()) continue;
    const CompatDriver compat{release.branch, {}};
    auto problem = why_unfit(compat, destination);
    if (const auto kernel = destination.kernel_branch; !problem && kernel) {
      if (release.branch == kernel) problem = fmt::format("driver {} has that CUDA version already", *kernel);
      if (compat_fit(compat, *kernel) == CompatFit::unlisted)
        problem = fmt::format("it does not support kernel module {}", *kernel);
    }
    if (problem) {
      obstacle = fmt::format("{} cannot work: {}", release.compat_package(), *problem);
    } else {
      fitting.insert(fitting.begin(), &release);
    }
  }
  if (fitting.empty()) throw std::runtime_error(obstacle + ". " + other_cures(destination));
  return fitting;
}

}  // namespace cudashim::cli
