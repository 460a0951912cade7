// Runs the shim's planner on each module of a file, and keeps the worst outcome. If the driver is too old, it
// predicts again for each newer release, to name the oldest driver or the compat package that would do.
#include "tools/cudashim/predict/prediction.h"

#include <climits>

#include "loader/advice/findings.h"
#include "loader/libraries/names.h"
#include "loader/support/text.h"
#include "tables/architectures.h"

namespace cudashim::cli {
namespace {

using Verdict = Prediction::Verdict;

constexpr const char* kFromOutsideImage =
    " from outside the image, since Apptainer binds your home directory";

int severity(Verdict verdict) {
  return look_up<int>(verdict,
                      {{Verdict::runs, 0}, {Verdict::repair, 1}, {Verdict::compat, 2}, {Verdict::cannot, 3}});
}

}  // namespace

std::string_view name_of(Verdict verdict) {
  using enum Prediction::Verdict;
  return look_up(verdict, {{runs, "runs"}, {repair, "repair"}, {compat, "compat"}, {cannot, "cannot"}});
}

Prediction Prediction::of(const Explanation& fault) {
  Prediction prediction = cannot(fault.cause, fault.remedy);
  if (fault.error != 0) prediction.reason += fmt::format(" (error {})", fault.error);
  prediction.is_local = !fault.newer_driver_may_help;
  prediction.has_no_code_for_gpu = fault.error == kNoCodeForGpu;
  return prediction;
}

bool Prediction::is_worse_than(const Prediction& other) const {
  // A fault that no driver cures is the worst.
  const auto rank = [](const Prediction& one) {
    return std::pair(severity(one.verdict), one.needs ? one.needs->branch : INT_MAX);
  };
  return rank(*this) > rank(other);
}

void Prediction::combine(const Prediction& next) {
  if (next.is_worse_than(*this)) {
    *this = next;
  } else if (next.verdict == Verdict::repair && verdict == Verdict::repair &&
             !contains(reason, next.reason)) {
    reason += "; " + next.reason;
    needs_compat_preferred |= next.needs_compat_preferred;
    is_about_generated_ptx &= next.is_about_generated_ptx;
    unverified.insert(unverified.end(), next.unverified.begin(), next.unverified.end());
  }
}

const Coverage& Predictor::coverage(Arch gpu) {
  const auto [entry, is_new] = coverage_.try_emplace(gpu);
  if (is_new && contents_.file)
    entry->second =
        coverage_of_modules(contents_.name, *contents_.file, contents_.modules, gpu, setup_.switches.forced);
  return entry->second;
}

RepairRequest Predictor::request_for(const Image& module, const Target& target) {
  const RetargetRules rules{retarget_,
                            [this](Arch gpu) { return may_try_its_modules(contents_.name, coverage(gpu)); }};
  // The CUDA 11 runtime loads its kernels in a way that the shim cannot see, so only the file can be
  // repaired.
  if (contents_.runtime_major > 0 && contents_.runtime_major < 12)
    return RepairRequest::ahead_of_time(module, target, setup_.policy, rules);
  return {.image = module, .target = target, .policy = setup_.policy, .retarget = rules};
}

// For a file that was not built for the GPU. Nothing if each of its modules can be retargeted.
std::optional<Prediction> Predictor::without_code(Arch gpu) {
  const Target reads_everything =
      Target::of_driver({INT_MAX, 0}, {setup_.switches.forced, false}).for_gpu(gpu);
  for (const Image& module : contents_.modules) {
    const Plan plan = plan_targets(request_for(module, reads_everything), lowerings_);
    contents_.file->note_read(module.bytes.size());
    if (plan.needs.fault == Fault::no_code)
      return Prediction::of(explain_no_code(plan, reads_everything, contents_.name, coverage(gpu)));
  }
  return std::nullopt;
}

Prediction Predictor::for_module(const Image& module, const Target& target) {
  const RepairRequest request = request_for(module, target);
  const Plan plan = plan_repair(request, lowerings_, toolchain_.finder());
  if (plan.needs.fault == Fault::none) return {};
  const auto [step, verification] = forecast(request, plan, lowerings_, toolchain_);
  if (verification.result == Verification::Result::refused)
    return Prediction::of(explain(plan, target, contents_.name, {describe(verification, {})}));
  if (!step) return Prediction::of(explain(plan, target, contents_.name));

  Prediction prediction = Prediction::repair(describe_step(plan, *step));
  if (request.is_ahead_of_time)
    prediction.reason += ", but only if you first run `cudashim lower --isa " + target.isa.str() +
                         (step->retargeting.units.empty() ? "" : " --gpu " + target.gpus.front().str()) +
                         "` on the file";
  if (verification.result == Verification::Result::unverified) {
    prediction.reason += "; " + describe(verification, step->findings);
    prediction.unverified = step->findings.unknown;
  }
  return prediction;
}

Prediction Predictor::for_generated_ptx(CudaVersion compiler, const Target& target) {
  const Arch gpu = target.gpus.front();
  if (compiler_major_for(compiler, gpu) < compiler.major) {
    Prediction dropped = Prediction::of(words::compiler_dropped_gpu(compiler, gpu));
    dropped.has_dropped_gpu = true;
    return dropped;
  }
  // NVVM's users ask it for the latest GPU that it knows, and let the driver compile that PTX.
  const Release* first = first_toolkit_for(gpu);
  if (first && first->cuda > compiler && contents_.name.filename().native().starts_with("libnvrtc")) {
    Prediction too_old = Prediction::of(words::compiler_predates_gpu(compiler, gpu, first->cuda));
    too_old.is_about_generated_ptx = true;
    if (first->cuda.major == compiler.major)
      too_old.wanted_library = {"libnvrtc.so", compiler.major, first->cuda.str()};
    return too_old;
  }
  const Plan plan =
      plan_for_generated_ptx(Target::of_driver(compiler).isa, target, setup_.policy, toolchain_.finder());
  if (plan.needs.fault == Fault::none) return {};
  if (plan.steps.empty()) return Prediction::of(explain(plan, target, contents_.name));
  Prediction prediction =
      Prediction::repair(describe_step(plan, plan.steps.front()) + " when it compiles kernels");
  prediction.is_about_generated_ptx = true;
  return prediction;
}

// Modules without code for this GPU do not count: a library keeps them for other GPUs, and never loads them.
Prediction Predictor::for_modules(const Target& target) {
  // Lowering is slow, so first look for a fault that the headers alone show.
  for (const Image& module : contents_.modules) {
    const Assessment needs = assess(module, target);
    contents_.file->note_read(module.bytes.size());
    if (needs.fault != Fault::none && needs.fault != Fault::no_code && !needs.may_be_repaired())
      return for_module(module, target);
  }
  Prediction prediction;
  std::size_t repaired = 0;
  for (const Image& module : contents_.modules) {
    const Prediction one = for_module(module, target);
    contents_.file->note_read(module.bytes.size());
    repaired += one.verdict == Verdict::repair;
    if (!one.has_no_code_for_gpu) prediction.combine(one);
    if (prediction.verdict == Verdict::cannot) break;
  }
  if (prediction.verdict == Verdict::repair)
    prediction.reason += words::share_of_modules(repaired, contents_.modules.size());
  return prediction;
}

Prediction Predictor::with_driver(CudaVersion cuda, Arch gpu, bool has_jit_library) {
  const Target target = Target::of_driver(cuda, setup_.switches, has_jit_library).for_gpu(gpu);
  if (contents_.runtime_major > cuda.major)
    return Prediction::of(words::runtime_too_new(contents_.runtime_major, cuda));
  Prediction prediction;
  if (contents_.generates_ptx) prediction = for_generated_ptx(*contents_.generates_ptx, target);
  if (const DriverFunction* function = contents_.newest_import; function && function->since > cuda.api()) {
    prediction.combine(Prediction::repair(
        fmt::format("let it load although this driver lacks {} (calling that needs CUDA {})",
                    function->symbol, CudaVersion::from_api(function->since).str())));
  }
  if (!contents_.stubs_on_run_path.empty())
    prediction.combine(
        Prediction::repair("skip the stub driver in its run path " + contents_.stubs_on_run_path));
  prediction.combine(for_modules(target));
  return prediction;
}

Prediction Predictor::for_driver_copy(const Machine& machine) const {
  const auto& version = contents_.driver_version;
  const std::string driver = version ? "driver " + version->str() : "the driver";
  if (!contents_.renamed_driver.empty())
    return Prediction::of(
        words::renamed_driver(contents_.renamed_driver, driver, contents_.kind == Contents::Kind::driver));
  if (version && version == machine.driver.version) return {};
  return Prediction::repair("skip this copy of " + driver + " if it does not match the node");
}

bool Predictor::is_cured_by(const Release& release, Arch gpu) {
  return gpu >= release.oldest_gpu && with_driver(release.cuda, gpu).is_fine();
}

std::optional<Prediction> Predictor::with_compat_at_hand(const Machine& machine, const Prediction& failure) {
  // First the current setting, and then those that allow more.
  for (const CompatPolicy policy : {setup_.compat, CompatPolicy::automatic, CompatPolicy::prefer}) {
    const auto chosen = setup_.compat_chosen(
        machine, policy, std::max(contents_.runtime_major, cuda_major_in_name(contents_.name.filename())));
    const Release* release =
        chosen && chosen->file.version ? release_of_branch(chosen->file.version->branch()) : nullptr;
    if (!release || !is_cured_by(*release, machine.gpu.arch)) continue;
    const std::string driver = "the compat driver " + chosen->file.version->str();
    const std::string setting =
        policy == CompatPolicy::prefer ? "CUDASHIM_COMPAT=prefer" : "CUDASHIM_COMPAT=auto";
    if (setup_.compat == CompatPolicy::off)
      return Prediction::of(
          {failure.reason, "Set " + setting + ", so that cudashim may use " + driver + '.'});
    const bool is_outside =
        !setup_.container_root.empty() && !chosen->path.native().starts_with(setup_.container_root.native());
    Prediction repair = Prediction::repair(
        "use " + driver + (is_outside ? kFromOutsideImage : (chosen->in_search_path ? "" : " beside it")) +
        (policy == setup_.compat ? "" : ", if you set " + setting));
    repair.needs_compat_preferred = policy != setup_.compat;
    return repair;
  }
  return std::nullopt;
}

// For code that is too new for the machine's driver.
Prediction Predictor::with_cure(const Machine& machine, Prediction failure) {
  const Arch gpu = machine.gpu.arch;
  if (auto cured = with_compat_at_hand(machine, failure)) return *cured;
  for (const Release& release : releases()) {
    if (release.cuda <= machine.driver.cuda || !is_cured_by(release, gpu)) continue;
    failure.needs = &release;
    break;
  }
  if (!failure.needs) {
    // The newest driver may show a cause that no driver cures.
    const Prediction at_best = with_driver(releases().back().cuda, gpu);
    return at_best.is_fine()
               ? Prediction::cannot(failure.reason,
                                    "No newer driver supports this GPU. Use a build for an older CUDA.")
               : at_best;
  }
  if (machine.gpu.takes_compat)
    failure.compat = compat_package_with(failure.needs->cuda, machine.driver.branch, {&gpu, 1});
  if (failure.compat) {
    failure.verdict = Verdict::compat;
  } else {
    const std::string upgrade =
        in_words(newer_driver_cures(failure.needs, {machine.driver.branch, {gpu}, false}));
    failure.remedy = upgrade + (failure.remedy.empty() ? "" : " ") + failure.remedy;
  }
  return failure;
}

Prediction Predictor::predict(const Machine& machine) {
  retarget_ = setup_.retarget;
  Prediction prediction = predict_as_set(machine);
  prediction.is_forced_to_ptx = prediction.has_no_code_for_gpu && setup_.switches.forced;
  if (!prediction.has_no_code_for_gpu ||
      std::exchange(retarget_, RetargetPolicy::older) == RetargetPolicy::older)
    return prediction;
  prediction.older_target_would_cure = predict_as_set(machine).is_fine();
  return prediction;
}

Prediction Predictor::predict_as_set(const Machine& machine) {
  if (const auto why = why_impossible(machine)) return Prediction::of({*why});
  if (!contents_.damage.empty())
    return Prediction::of({contents_.damage, "Install or download the file again."});
  if (const auto nodes = machine.gpu.processor;
      nodes && contents_.processor && contents_.processor != nodes) {
    Prediction foreign =
        Prediction::of(words::other_processor(name_of(*contents_.processor), name_of(*nodes)));
    foreign.is_for_other_processor = true;
    return foreign;
  }
  if (contents_.kind == Contents::Kind::driver || !contents_.renamed_driver.empty())
    return for_driver_copy(machine);

  const Arch gpu = machine.gpu.arch;
  if (auto missing = coverage(gpu).serves_gpu() ? std::nullopt : without_code(gpu)) return *missing;
  Prediction prediction = with_driver(machine.driver.cuda, gpu, setup_.has_jit_library);
  if (!prediction.is_fine()) return prediction.is_local ? prediction : with_cure(machine, prediction);
  if (const auto& compat = setup_.compat_in_use) {
    if (!compat->native_cuda || with_driver(*compat->native_cuda, gpu).verdict != Verdict::runs)
      prediction.combine(Prediction::repair("use the compat driver " + compat->version.str() +
                                            (setup_.container_root.empty() ? "" : kFromOutsideImage)));
  }
  return prediction;
}

}  // namespace cudashim::cli
