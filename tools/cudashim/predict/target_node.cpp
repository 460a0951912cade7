// Turns --driver and --gpu into the machines to predict for. What they leave open is taken from this node,
// which is examined only then. Declared in machine.h.
#include "tools/cudashim/predict/machine.h"

#include <sys/utsname.h>

#include <algorithm>

#include "loader/driver/companions.h"
#include "tools/cudashim/support/terminal.h"

namespace cudashim::cli {
namespace {

MachineDriver driver_of(const NodeReport& node) {
  const auto kernel = node.decision.node.comparable_kernel();
  const CudaVersion cuda = node.cuda.value_or(CudaVersion{});
  if (!kernel) return {"for CUDA " + cuda.str(), 0, {}, cuda};
  return {kernel->str(), kernel->branch(), kernel, cuda};
}

// The shim's own choice of driver has already found this node's compat drivers, and probed them.
void take_from_node(const Choice& choice, NodeSetup& setup) {
  const CheckedCandidate& selected = *choice.selected();
  setup.is_this_node = true;
  setup.has_jit_library = has_jit_compiler(selected.candidate);
  setup.compat_drivers.clear();
  std::optional<CudaVersion> native_cuda;
  for (const CheckedCandidate& checked : choice.candidates) {
    if (checked.kind == DriverKind::native && checked.usable() && !native_cuda) native_cuda = checked.cuda();
    if (checked.verdict == cudashim::Verdict::compat_not_needed ||
        checked.verdict == cudashim::Verdict::compat_off)
      setup.compat_drivers.push_back(checked.candidate);
  }
  const auto& version = selected.candidate.file.version;
  if (selected.kind == DriverKind::compat && version) setup.compat_in_use = {*version, native_cuda};
}

}  // namespace

std::vector<MachineGpu> gpus_of(const NodeReport& node) {
  const bool all_take_compat = situation_of(node.decision, node.gpus, {}).takes_compat;
  std::vector<MachineGpu> gpus;
  for (const Gpu& gpu : node.gpus) {
    if (std::ranges::count(gpus, gpu.arch, &MachineGpu::arch) == 0)
      gpus.push_back({gpu.name, gpu.arch, all_take_compat});
  }
  return gpus;
}

TargetNode target_node_for(const Context& context, const std::string& driver, const std::string& gpu,
                           const std::string& processor) {
  TargetNode target{{}, NodeSetup::as_set_in(context), {}};
  std::optional<MachineDriver> its_driver;
  std::vector<MachineGpu> gpus;
  if (!driver.empty()) its_driver = parse_driver(driver);
  if (!gpu.empty()) gpus = {parse_gpu(gpu, processor)};
  if (!its_driver || gpus.empty()) {
    const NodeReport node = report_node(context);
    const bool works = node.diagnosis.status == Diagnosis::Status::ok && node.cuda;
    if (!works && driver.empty() && gpu.empty()) return {{}, {}, node.diagnosis};
    if (gpus.empty()) gpus = gpus_of(node);
    utsname system{};
    uname(&system);
    const bool is_this_node = driver.empty() && gpu.empty() && processor.empty();
    for (MachineGpu& one : gpu.empty() ? std::span(gpus) : std::span<MachineGpu>())
      one.processor = parse_processor(is_this_node ? +system.machine : processor);
    if (gpus.empty())
      throw WrongUse("no GPU was found on this node. Name one with --gpu, such as --gpu A100");
    if (!its_driver && !works)
      throw WrongUse("this node has no working driver. Name one, such as --driver 535");
    if (!its_driver) {
      its_driver = driver_of(node);
      take_from_node(node.decision.choice, target.setup);
    }
  }
  for (const MachineGpu& one : gpus) target.machines.push_back({*its_driver, one});
  return target;
}

}  // namespace cudashim::cli
