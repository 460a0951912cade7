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

class Deadline {
 public:
  std::chrono::seconds left() const {
    return std::chrono::floor<std::chrono::seconds>(end_ - std::chrono::steady_clock::now());
  }

 private:
  std::chrono::steady_clock::time_point end_ = std::chrono::steady_clock::now() + kTimeForAll;
};

EnvironmentChanges with_shim(const Context& context) {
  // These are no job's repairs, so they stay out of a site's log. And the driver is to compile each kernel
  // now.
  EnvironmentChanges changes{
      {"CUDASHIM_LOG", "off"}, {"CUDASHIM_REQUIRE_GPU", "0"}, {"CUDA_CACHE_DISABLE", "1"}};
  for (const auto& [name, value] : shim_environment(context, {}, false)) changes[name] = value;
  return changes;
}

// Without a persistence daemon, a GPU that nobody has open is started anew by each child, which takes
// seconds.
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

CaseReport run_case(Case tried, EnvironmentChanges changes, int device, const Deadline& deadline) {
  const std::chrono::seconds left = deadline.left();
  // With less, a slow start would look like a hang.
  if (tried.why_skipped.empty() && left < kTimeForOne / 2)
    tried.why_skipped = "the time was up; try it with --case";
  if (!tried.why_skipped.empty()) return {tried.name, CaseReport::Outcome::skipped, tried.why_skipped};
  for (const auto& [name, value] : tried.settings) changes[name] = value;
  tried.trial.device = device;
  return judge_case(tried, run_trial(tried.trial, changes, std::min(left, kTimeForOne)));
}

}  // namespace

bool SelftestReport::is_proof() const {
  return !gpus.empty() && std::ranges::all_of(gpus, prove_the_shim, &GpuReport::cases);
}

SelftestReport run_selftest(const Context& context, const std::vector<std::string>& words) {
  const auto is_wanted = [&](const Case& candidate) { return is_asked_for(candidate, words); };
  if (std::ranges::none_of(cases_for({}, {releases().back().cuda, {}, {}}), is_wanted))
    throw WrongUse("no case has " + join(words, " or ") + " in its name");

  const Deadline deadline;
  const Decision decision = decide(context, {.stops_early = false});
  const EnvironmentChanges changes = with_shim(context);
  const TrialResult found = run_trial({}, changes, std::clamp(deadline.left(), 1s, 2 * kTimeForOne));
  SelftestReport report{decision.node.kernel, real_path(found.driver), found.cuda, found.breakdown, {}};
  if (!found.breakdown.empty()) {
    report.problem = "the driver could not be tried: " + found.breakdown;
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
  // One case at a time on each GPU, which may be in exclusive mode.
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
