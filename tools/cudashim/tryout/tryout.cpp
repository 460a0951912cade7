// Finds the node, has the attempts made, and puts their results together with the predictions.
#include "tools/cudashim/tryout/tryout.h"

#include <ranges>

#include "loader/libraries/names.h"
#include "tools/cudashim/launch/environment.h"
#include "tools/cudashim/predict/verdict_output.h"

namespace cudashim::cli {
namespace {

// Without a known driver, a cure takes the newest build that the older drivers in use can run too.
constexpr CudaVersion kWidelySupported{12, 9};

std::string newest_driver_for(Arch gpu) {
  const auto supports_it = [&](const Release& release) { return release.oldest_gpu <= gpu; };
  const auto found = std::ranges::find_if(releases() | std::views::reverse, supports_it);
  return std::to_string(found->branch);
}

// Also fills in what `tryout` says about the node.
TargetNode node_to_try_for(const Context& context, const TryOptions& options, Tryout& tryout) {
  TargetNode target = options.driver.empty() ? target_node_for(context, {}, {}) : TargetNode{};
  const bool has_working_driver = !target.machines.empty();
  if (!options.gpu.empty())
    std::erase_if(target.machines,
                  [gpu = parse_gpu(options.gpu)](const Machine& own) { return own.gpu.arch != gpu.arch; });
  const bool is_described = !options.driver.empty() || (!options.gpu.empty() && target.machines.empty());
  tryout.has_computed = !is_described && target.diagnosis.status != Diagnosis::Status::no_gpu;
  if (is_described) {
    std::string driver = options.driver;
    const auto kernel = inspect_node().comparable_kernel();
    tryout.is_driver_assumed = driver.empty() && !has_working_driver && !kernel;
    if (driver.empty() && !has_working_driver)
      driver = kernel ? kernel->str() : newest_driver_for(parse_gpu(options.gpu).arch);
    target = target_node_for(context, driver, options.gpu);
  }
  // A program computes on the first GPU.
  target.machines.resize(std::min<std::size_t>(target.machines.size(), 1));
  if (!target.machines.empty()) tryout.machine = target.machines.front();
  return target;
}

struct PredictedPackage {
  Prediction prediction;
  std::string reason;
  std::vector<Cure> cures;
  std::string remedy;
};

class Examiner {
 public:
  Examiner(const Context& context, const Tryout& tryout, const TargetNode& target, bool is_this_node)
      : context_(context),
        tryout_(tryout),
        environment_(*tryout.environment),
        target_(target),
        is_this_node_(is_this_node) {}

  const PredictedPackage& predict(const Subject& subject) {
    const auto [entry, is_new] = predicted_.try_emplace(subject.package);
    if (!is_new || !tryout_.machine) return entry->second;
    Scan scan;
    for (const Package* member : subject.members) {
      for (const Path& library : environment_.shared_libraries_of(*member)) scan.files.push_back({library});
    }
    Inventory inventory = inventory_of_files(context_, scan, target_.machines, target_.setup);
    judge_together(inventory, context_.settings, target_.setup.is_this_node);
    const NodeVerdict verdict = decide_verdicts(inventory, 1).front();
    const Advisor advisor = make_advisor(context_, *tryout_.machine, is_this_node_);
    if (const PackageVerdict* unit = verdict.deciding())
      entry->second = {unit->prediction,
                       unit->name() + (unit->prediction.is_fine() ? ": cudashim will " : ": ") +
                           full_reason(unit->prediction),
                       advisor.cures_for(*unit, verdict), advisor.remedy_for(*unit, verdict)};
    return entry->second;
  }

  TriedPackage examine(Attempts attempts) {
    TriedPackage tried{std::move(attempts)};
    const auto& [subject, bare, with_cudashim] = tried.attempts;
    // A failure is shown as it is with cudashim, since that gets further and may say why.
    tried.needs_cudashim = bare.has_failed() || (with_cudashim && !with_cudashim->has_failed() &&
                                                 with_cudashim->warnings.size() < bare.warnings.size());
    const Attempt& attempt = tried.attempt();
    if (std::ranges::count(attempt.passed_steps, "compute") > 0) return tried;
    const PredictedPackage& files = predict(subject);
    tried.is_predicted_to_fail = !files.prediction.is_fine();
    if (files.prediction.verdict != Prediction::Verdict::runs) tried.predicted = files.reason;
    if (!tried.fails()) {
      tried.needs_cudashim |= files.prediction.verdict == Prediction::Verdict::repair;
      return tried;
    }
    // Where the build itself does not fit, a library for it would only lead to the next error.
    const bool is_wrong_build =
        files.prediction.needs || files.prediction.has_no_code_for_gpu || files.prediction.has_dropped_gpu;
    if (!is_wrong_build) tried.cures = cures_from(attempt, subject);
    if (tried.cures.empty()) std::tie(tried.cures, tried.remedy) = std::pair(files.cures, files.remedy);
    const Diagnosis& node = target_.diagnosis;
    if (tried.cures.empty() && node.status == Diagnosis::Status::broken && attempt.failed_step != "import")
      tried.cures = {{"repair this node, because " + node.cause + ". " + node.remedy, node.command}};
    return tried;
  }

 private:
  std::vector<Cure> cures_from(const Attempt& attempt, const Subject& subject) const {
    const Package& package = *subject.package;
    const auto& machine = tryout_.machine;
    if (attempt.needs_other_build && machine && project_of(package))
      return gpu_build_cures(package, installed_beside(package, environment_.packages),
                             tryout_.is_driver_assumed ? kWidelySupported : machine->driver.cuda,
                             machine->gpu.arch);
    if (!attempt.pip_requirement.empty() && package.manager == Package::Manager::pip)
      return {package_cure("install the NVIDIA libraries that it asks for", package,
                           {{attempt.pip_requirement}})};
    std::vector<WantedLibrary> wanted = attempt.wanted_libraries;
    // The system loader names only the first library that it misses.
    if (!attempt.unloadable_file.empty()) {
      for (const std::string& name :
           dependencies_of(attempt.unloadable_file, false, true, context_.settings).missing_from_nvidia)
        wanted.push_back({name});
    }
    std::erase_if(wanted, [](const WantedLibrary& library) { return !nvidia_library(library.name); });
    int needed = 0;
    for (const WantedLibrary& library : wanted)
      needed = std::max({needed, library.cuda_major, cuda_major_in_name(library.name)});
    for (const Path file : attempt.loaded_libraries) {
      const int loaded =
          file.filename().native().starts_with("libcudart.") ? cuda_major_in_name(file.filename()) : 0;
      // cudashim does not add a second version of CUDA to a process, and its own line says what to do.
      if (loaded > 0 && needed > 0 && loaded != needed) return {};
      needed = std::max(needed, loaded);
    }
    for (WantedLibrary& library : wanted) library.cuda_major = needed > 0 ? needed : kWidelySupported.major;
    const auto cure = library_cure(package, wanted);
    return cure ? std::vector{*cure} : std::vector<Cure>();
  }

  const Context& context_;
  const Tryout& tryout_;
  const TriedEnvironment& environment_;
  const TargetNode& target_;
  bool is_this_node_;
  std::map<const Package*, PredictedPackage> predicted_;
};

}  // namespace

std::size_t Tryout::failures() const {
  return static_cast<std::size_t>(std::ranges::count_if(packages, &TriedPackage::fails));
}

bool Tryout::needs_enabling() const {
  const auto is_cured = [](const TriedPackage& package) {
    return package.needs_cudashim && !package.fails();
  };
  return std::ranges::any_of(packages, is_cured) && !was_enabled;
}

Tryout try_out(const Context& context, const TryOptions& options) {
  Tryout tryout{std::make_shared<TriedEnvironment>(TriedEnvironment::open(options.environment))};
  tryout.was_enabled = is_enabled(tryout.environment->prefix);
  const TargetNode target = node_to_try_for(context, options, tryout);
  const auto gpu = tryout.machine ? std::optional(tryout.machine->gpu.arch) : std::nullopt;
  AttemptRunner runner(context, *tryout.environment,
                       {gpu, tryout.has_computed, std::chrono::seconds(options.time_limit)});
  std::vector<Subject> subjects = find_frameworks(*tryout.environment, gpu || tryout.has_computed);
  runner.start(subjects);
  const std::vector<Subject> others = find_other_subjects(*tryout.environment, subjects);
  runner.start(others);

  // The predictions that are sure to be needed are made while the programs run.
  Examiner examiner(context, tryout, target, tryout.has_computed);
  if (tryout.has_computed) subjects.clear();
  subjects.insert(subjects.end(), others.begin(), others.end());
  for (const Subject& subject : subjects) examiner.predict(subject);
  for (Attempts& attempts : runner.finish()) tryout.packages.push_back(examiner.examine(std::move(attempts)));
  return tryout;
}

}  // namespace cudashim::cli
