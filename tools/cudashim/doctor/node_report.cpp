// Chooses a driver as the shim would, and diagnoses the node by trying that driver in a child process. With
// probes turned off, it infers from the files what cuInit would return.
#include "tools/cudashim/doctor/node_report.h"

#include "loader/environment/environment.h"
#include "tables/init_results.h"
#include "tools/cudashim/support/terminal.h"

namespace cudashim::cli {
namespace {

// What cuInit would probably return, for when probes are turned off.
int likely_init_result(const Decision& decision) {
  const CheckedCandidate* selected = decision.choice.selected();
  // Another maker's driver needs none of NVIDIA's devices.
  const bool has_device = selected && (decision.node.expects_gpu() || selected->kind == DriverKind::foreign);
  if (!has_device) return cu::kNoDevice;
  return selected->usable() ? cu::kSuccess : cu::kSystemDriverMismatch;
}

void examine_files(NodeReport& node) {
  const int init_result = likely_init_result(node.decision);
  node.diagnosis = diagnose(node.decision, node.host, init_result);
  if (init_result != cu::kSuccess) return;
  node.gpus = gpus_by_name(node.decision.node);
  std::erase_if(node.gpus, [](const Gpu& gpu) { return gpu.arch.number == 0; });
}

void examine_by_probe(const ProbeResult& probe, NodeReport& node) {
  node.was_probed = true;
  node.gpus = probe.gpus;
  if (probe.cuda.major > 0) node.cuda = probe.cuda;
  if (probe.end == ProbeResult::End::answered) {
    node.diagnosis = diagnose(node.decision, node.host, probe.init_result);
  } else {
    node.diagnosis = {Diagnosis::Status::broken,
                      "CUDA could not be started with this driver: " + describe(probe), "", ""};
  }
}

}  // namespace

NodeReport report_node(const Context& context, const NeededMajor& needed_major) {
  // The report lists every candidate, even where CUDASHIM_DRIVER would end the search.
  const bool stops_early = context.settings.driver.empty();
  NodeReport node{
      decide(context, {.stops_early = stops_early, .needed_major = needed_major}), {}, {}, {}, {}};
  const CheckedCandidate* selected = node.decision.choice.selected();
  node.cuda = node.decision.choice.cuda();
  std::optional<ProbeResult> probe;
  if (selected && context.settings.probe) probe = run_probe(context, selected->candidate.path);
  // After the probe, whose cuInit may have made the device nodes.
  node.host = inspect_host(node.decision.node);
  if (probe) {
    examine_by_probe(*probe, node);
  } else {
    examine_files(node);
  }
  return node;
}

std::optional<std::string> why_no_usable_gpu(const Context& context, const NodeReport& node) {
  if (node.diagnosis.status != Diagnosis::Status::ok) return node.diagnosis.cause;
  // report_node has ignored CUDA_VISIBLE_DEVICES. Only the driver knows which GPUs a value of it hides.
  const bool is_hidden =
      node.host.visible_devices && node.was_probed
          ? probe_visible_gpus(context, node.decision.choice.selected()->candidate.path).gpus.empty()
          : node.host.hides_all_gpus;
  return is_hidden ? std::optional(diagnose(node.decision, node.host, cu::kNoDevice).cause) : std::nullopt;
}

std::string named_or_active_environment(const std::string& name) {
  if (const auto prefix = name.empty() ? active_environment() : name) return *prefix;
  throw WrongUse("no environment is active. Activate one, or give its path");
}

CompilerSearch compiler_search(const Decision& decision) {
  return {Application::started_as({}), decision.library_directories()};
}

}  // namespace cudashim::cli
