// A first child process finds the GPUs through the shim. Then each GPU gets a thread that runs its cases in
// turn, each in a child of its own, so that a crash or a hang fails only that case.
#include "tools/cudashim/selftest/runner.h"

#include <algorithm>
#include <thread>

#include "loader/support/text.h"
#include "tables/releases.h"
#include "tools/cudashim/doctor/node_report.h"
#include "tools/cudashim/launch/environment.h"
#include "tools/cudashim/support/terminal.h"

namespace cudashim::cli {
namespace {

using namespace std::chrono_literals;

// Ending a child that hangs may take two seconds more.
constexpr std::chrono::seconds kTimeForAll = 27s;
constexpr std::chrono::seconds kTimeForOne = 10s;

using Clock = std::chrono::steady_clock;

std::chrono::seconds time_until(Clock::time_point deadline) {
  return std::chrono::floor<std::chrono::seconds>(deadline - Clock::now());
}

EnvironmentChanges with_shim(const Context& context) {
  // The test's repairs must stay out of a site's log, and the driver must not use kernels from its cache.
  EnvironmentChanges changes{
      {"CUDASHIM_LOG", "off"}, {"CUDASHIM_REQUIRE_GPU", "0"}, {"CUDA_CACHE_DISABLE", "1"}};
  for (const auto& [name, value] : shim_environment(context, {}, false)) changes[name] = value;
  return changes;
}

// Without NVIDIA's persistence daemon, each child would wait seconds for a GPU that nobody has open to start.
std::vector<Fd> keep_gpus_awake(const Node& node) {
  return mapped(node.device_nodes, [](const std::string& name) {
    return Fd(open(("/dev/" + name).c_str(), O_RDWR | O_CLOEXEC));
  });
}

Equipment equipment_of(const Context& context, const Decision& decision, CudaVersion cuda) {
  const std::vector<Path> files = compiler_files(context.settings, compiler_search(decision));
  Equipment equipment{cuda, ask_compilers(context, Cache(context.settings), files), {}};
  for (const CheckedCandidate& checked : decision.choice.candidates) {
    if (checked.kind == DriverKind::compat && checked.usable() && equipment.compat.empty())
      equipment.compat = checked.candidate.path;
  }
  return equipment;
}

// The value of CUDA_VISIBLE_DEVICES that leaves one of the visible GPUs.
std::string only_gpu(std::size_t index) {
  const std::string visible = environment("CUDA_VISIBLE_DEVICES").value_or("");
  const std::vector<std::string_view> entries = split(visible, ",");
  return index < entries.size() ? std::string(entries[index]) : std::to_string(index);
}

bool is_asked_for(const Case& candidate, const std::vector<std::string>& words) {
  return words.empty() || std::ranges::any_of(words, [&](const std::string& word) {
           return contains(lowercase(candidate.name), lowercase(word));
         });
}

CaseReport run_case(Case tried, EnvironmentChanges changes, int device, Clock::time_point deadline) {
  const std::chrono::seconds left = time_until(deadline);
  // With less time, a slow start would look like a hang.
  if (tried.why_skipped.empty() && left < kTimeForOne / 2)
    tried.why_skipped = "there was no time left; run it alone with --case";
  if (!tried.why_skipped.empty()) return {tried.name, CaseReport::Outcome::skipped, tried.why_skipped};
  for (const auto& [name, value] : tried.settings) changes[name] = value;
  tried.trial.device = device;
  return judge_case(tried, run_trial(tried.trial, changes, std::min(left, kTimeForOne)));
}

}  // namespace

bool SelftestReport::is_proof() const {
  using enum CaseReport::Outcome;
  const auto shows_repair = [](const CaseReport& one) { return one.is_repair && one.outcome == passed; };
  return !gpus.empty() && std::ranges::all_of(gpus, [&](const GpuReport& gpu) {
    return std::ranges::count(gpu.cases, failed, &CaseReport::outcome) == 0 &&
           std::ranges::any_of(gpu.cases, shows_repair);
  });
}

SelftestReport run_selftest(const Context& context, const std::vector<std::string>& words) {
  const auto is_wanted = [&](const Case& candidate) { return is_asked_for(candidate, words); };
  if (std::ranges::none_of(cases_for({}, {releases().back().cuda, {}, {}}), is_wanted))
    throw WrongUse("no test case has '" + join(words, "' or '") +
                   "' in its name; run `cudashim selftest` without --case to see the names");

  const Clock::time_point deadline = Clock::now() + kTimeForAll;
  const Decision decision = decide(context, {.stops_early = false});
  const EnvironmentChanges changes = with_shim(context);
  const TrialResult found = run_trial({}, changes, std::clamp(time_until(deadline), 1s, 2 * kTimeForOne));
  SelftestReport report{decision.node.kernel, real_path(found.driver), found.cuda, found.breakdown, {}};
  if (!found.breakdown.empty()) {
    report.problem = "the test of the driver broke down: " + found.breakdown;
  } else if (found.gpus.empty()) {
    const int error = found.shimmed.error != 0 ? found.shimmed.error : cu::kNoDevice;
    report.problem = diagnose(decision, inspect_host(decision.node), error).cause;
  }
  if (!report.problem.empty()) return report;

  const std::vector<Fd> devices = keep_gpus_awake(decision.node);
  const Equipment equipment = equipment_of(context, decision, found.cuda);
  // A child starts much faster with one GPU. But on a mixed node, it might then get another driver.
  const bool are_alike =
      std::ranges::count(found.gpus, found.gpus.front().name, &Gpu::name) == std::ssize(found.gpus);
  report.gpus = mapped(found.gpus, [](const Gpu& gpu) { return GpuReport{gpu, {}}; });
  // Each GPU runs one case at a time, because it may be in exclusive mode.
  std::vector<std::thread> lanes;
  lanes.reserve(report.gpus.size());
  for (std::size_t index = 0; index < report.gpus.size(); ++index) {
    lanes.emplace_back([&, index] {
      EnvironmentChanges own = changes;
      if (are_alike) own["CUDA_VISIBLE_DEVICES"] = only_gpu(index);
      GpuReport& lane = report.gpus[index];
      for (const Case& next : cases_for(lane.gpu.arch, equipment)) {
        if (is_wanted(next))
          lane.cases.push_back(run_case(next, own, are_alike ? 0 : static_cast<int>(index), deadline));
      }
    });
  }
  for (std::thread& lane : lanes) lane.join();
  return report;
}

}  // namespace cudashim::cli
