// Parses --driver, --gpu and --processor against the tables. To learn which compat driver a described machine
// would get, it runs the shim's own choose_driver on a made-up node and probe.
#include "tools/cudashim/predict/machine.h"

#include <algorithm>

#include "loader/node/gpu_names.h"
#include "loader/support/text.h"
#include "tables/architectures.h"
#include "tables/directories.h"
#include "tables/releases.h"
#include "tools/cudashim/support/terminal.h"

namespace cudashim::cli {
namespace {

std::optional<Arch> parse_capability(const std::string& text) {
  if (const auto dotted = CudaVersion::parse(text); dotted && dotted->minor < 10)
    return Arch{dotted->major * 10 + dotted->minor};
  return Arch::parse(text.starts_with("sm") && !text.starts_with("sm_") ? "sm_" + text.substr(2) : text);
}

}  // namespace

MachineDriver parse_driver(std::string_view text) {
  std::string given = lowercase(trim(text));
  if (given.starts_with('r')) given.erase(0, 1);
  const auto cuda = CudaVersion::parse(given);
  if (const Release* release = cuda ? release_of(*cuda) : nullptr) {
    return {std::to_string(release->branch), release->branch, {}, release->cuda};
  }
  const auto version = DriverVersion::parse(given);
  const auto branch = version ? version : DriverVersion::parse(given + ".0");
  if (const auto of_jetson = branch ? cuda_of_jetson_driver(*branch) : std::nullopt)
    return {given, 0, {}, *of_jetson};
  if (const Release* release = branch ? release_of_branch(branch->branch()) : nullptr)
    return {given, branch->branch(), version, release->cuda};
  throw WrongUse(
      fmt::format("--driver '{}' is not a driver version from {} to {}, or a CUDA version from {} to {}. "
                  "Write it like 535, 535.104.05 or 12.2",
                  text, releases().front().branch, releases().back().branch, releases().front().cuda.str(),
                  releases().back().cuda.str()));
}

std::optional<Processor> parse_processor(std::string_view text) {
  const std::string name = lowercase(trim(text));
  if (name == "x86_64" || name == "x86-64" || name == "amd64") return Processor::x86_64;
  if (name == "aarch64" || name == "arm64") return Processor::aarch64;
  if (!name.empty()) throw WrongUse(fmt::format("--processor '{}' is neither x86_64 nor aarch64", text));
  return std::nullopt;
}

MachineGpu parse_gpu(std::string_view text, std::string_view processor) {
  const auto named = parse_processor(processor);
  if (const auto arch = parse_capability(lowercase(trim(text)))) {
    if (std::ranges::count(architectures(), arch->number, &Architecture::number) > 0)
      return {Arch{arch->number}.str(), {arch->number}, true, named};
    throw WrongUse("--gpu '" + std::string(text) +
                   "' is not a known compute capability. Try a name like A100");
  }
  if (const auto model = find_gpu_model(text)) {
    const auto implied = comes_with_arm(*model) ? std::optional(Processor::aarch64) : std::nullopt;
    return {model->name, model->arch, takes_compat(text), named ? named : implied};
  }
  throw WrongUse(
      fmt::format("--gpu '{}' is not a GPU that cudashim knows. The nearest are {}. You can also give its "
                  "compute capability, such as 8.6",
                  text, join(similar_gpu_names(text, 3), ", ")));
}

std::string processor_of(const Machine& machine) {
  return std::string(machine.gpu.processor ? name_of(*machine.gpu.processor) : CUDASHIM_MACHINE);
}

std::optional<std::string> why_impossible(const Machine& machine) {
  const Release* release = release_of_branch(machine.driver.branch);
  if (!release) return std::nullopt;
  if (machine.gpu.arch < release->oldest_gpu) {
    const auto last = std::ranges::find_if(releases().rbegin(), releases().rend(), [&](const Release& r) {
      return r.oldest_gpu <= machine.gpu.arch;
    });
    return fmt::format("this driver is too new: the last driver for the {} is {}", machine.gpu.name,
                       last->branch);
  }
  const Release* first = first_release_with(first_isa_with(machine.gpu.arch).value_or(PtxIsa{}));
  if (first && first->branch > release->branch)
    return fmt::format("this driver is too old: the {} needs driver {} or later", machine.gpu.name,
                       first->branch);
  return std::nullopt;
}

NodeSetup NodeSetup::as_set_in(const Context& context) {
  const Settings& settings = context.settings;
  NodeSetup setup;
  setup.switches = JitSwitches::from_environment();
  setup.compat = settings.mode != Mode::on ? CompatPolicy::off : settings.compat;
  setup.policy = settings.mode != Mode::on ? PtxPolicy::off : settings.ptx;
  setup.retarget = settings.retarget;
  setup.compat_drivers = candidates_asked_for(context);
  return setup;
}

std::optional<Candidate> NodeSetup::compat_chosen(const Machine& machine, CompatPolicy under,
                                                  int runtime_major) const {
  // Only the drivers for this machine's processor have been read.
  if (processor_of(machine) != CUDASHIM_MACHINE) return std::nullopt;
  Node node;
  node.kernel = machine.driver.version ? machine.driver.version
                                       : DriverVersion::parse(fmt::format("{}.0", machine.driver.branch));
  std::vector<Candidate> candidates{{"", {DriverFile::Nature::nvidia, Defect::none, node.kernel, {}}, 0}};
  candidates.insert(candidates.end(), compat_drivers.begin(), compat_drivers.end());
  Settings settings;
  settings.compat = under;
  const Choice choice = choose_driver(
      node, settings, candidates,
      [&](const Candidate&) {
        const int result = machine.gpu.takes_compat ? cu::kSuccess : cu::kCompatNotSupportedOnDevice;
        return ProbeResult{
            ProbeResult::End::answered, result, {}, {{machine.gpu.name, machine.gpu.arch}}, {}};
      },
      [&] { return runtime_major; });
  const CheckedCandidate* chosen = choice.selected();
  return chosen && chosen->kind == DriverKind::compat ? std::optional(chosen->candidate) : std::nullopt;
}

}  // namespace cudashim::cli
