// Runs the shim's planner on each module of a file, and keeps the worst outcome. If the driver is too old, it
// predicts again for each newer release, to name the oldest driver or the compat package that would do.
#include "tools/cudashim/predict/prediction.h"

#include <array>
#include <climits>

#include "loader/libraries/names.h"
#include "loader/repair/wording.h"
#include "loader/support/text.h"
#include "tables/architectures.h"
#include "tables/releases.h"

namespace cudashim::cli {
namespace {

using Verdict = Prediction::Verdict;

Prediction cannot_here(std::string why, std::string remedy) {
  Prediction prediction = Prediction::cannot(std::move(why), std::move(remedy));
  prediction.is_local = true;
  return prediction;
}

Prediction no_code(Arch gpu, bool force_ptx, const Coverage& coverage = {}, const std::string& why = {}) {
  const std::string missing = fmt::format("no {} for {} (error 209)", force_ptx ? "PTX" : "code", gpu.str());
  const std::size_t without = coverage.modules - coverage.with_any_code;
  Prediction prediction =
      cannot_here(coverage.with_any_code == 0
                      ? "it has " + missing
                      : fmt::format("{} of its {} modules have {}", without, coverage.modules, missing),
                  advice_for_missing_code(gpu, force_ptx));
  if (!why.empty()) prediction.reason += "; " + why;
  prediction.has_no_code_for_gpu = true;
  prediction.is_forced_to_ptx = force_ptx;
  return prediction;
}

// `what` is the PTX, in words.
Prediction by_step(const Plan& plan, const Step& step, const std::string& what) {
  const Assessment& needs = plan.needs;
  std::vector<std::string> parts;
  if (!step.retargeting.units.empty())
    parts.push_back("retarget its PTX from " + describe_targets(step.retargeting));
  if (step.compiler) {
    parts.push_back("recompile with " + step.compiler->path.string());
  } else if (needs.isa > step.isa) {
    parts.push_back("lower " + what + " to " + step.isa.str());
  }
  if (needs.unpack_zstd) parts.emplace_back("unpack zstd");
  if (needs.unpack_concatenated) parts.emplace_back("unpack its concatenated entries");
  if (needs.drop_cubins) parts.emplace_back("use its PTX in place of CUDA 13 machine code");
  return Prediction::repair(join(parts, "; "));
}

Prediction for_unlowered_ptx(const Plan& plan, const Target& target, const std::string& what) {
  if (!plan.obstacle)
    return Prediction::cannot("CUDASHIM_PTX does not allow lowering " + what + " to " + target.isa.str() +
                              " (error 222)");
  const Release* needed = first_release_with(plan.obstacle->needs);
  const bool compiler_would_do = plan.would_compile && needed && needed->cuda.major == target.cuda.major;
  return Prediction::cannot(
      describe(*plan.obstacle) + " (error 222)",
      compiler_would_do ? fmt::format("A ptxas of CUDA {} or a later {}.x in its environment would do too.",
                                      needed->cuda.str(), needed->cuda.major)
                        : "");
}

// For a plan with no step that would work.
Prediction by_fault(const Plan& plan, const Target& target, const std::string& what) {
  switch (plan.needs.fault) {
    case Fault::none:
      return {};
    case Fault::packing:
      return Prediction::cannot(plan.needs.unpack_concatenated
                                    ? "CUDASHIM_PTX is off, and this driver may not read concatenated entries"
                                    : "CUDASHIM_PTX is off (error 200)");
    case Fault::newer_ptx:
      return for_unlowered_ptx(plan, target, what);
    case Fault::missing_jit:
      return cannot_here("the driver's libnvidia-ptxjitcompiler is missing, and nothing else can compile " +
                             what + " (error 221)",
                         fmt::format("Install it, or a ptxas of CUDA {}.", target.cuda.major));
    case Fault::disabled_jit:
      return cannot_here("CUDA_DISABLE_PTX_JIT forbids compiling " + what + " (error 223)",
                         "Unset it, or get a build with machine code for this GPU.");
    case Fault::hidden_target:
      return cannot_here(why_not_retargeted(plan.retargeting) + " (error 218)",
                         advice_for_missing_code(target.gpus.front(), false));
    case Fault::other_target:
    case Fault::no_code:
      return no_code(target.gpus.front(), target.force_ptx);
    case Fault::newer_cubin:
      return Prediction::cannot("its machine code is for a CUDA 13 driver (error 200)");
    case Fault::newer_tile_ir:
      return Prediction::cannot("its Tile IR " + plan.needs.tile_ir.str() + " needs " +
                                driver_for_tile_ir(plan.needs.tile_ir));
  }
  return {};
}

int severity(Verdict verdict) {
  return look_up<int>(verdict,
                      {{Verdict::runs, 0}, {Verdict::repair, 1}, {Verdict::compat, 2}, {Verdict::cannot, 3}});
}

}  // namespace

std::string_view name_of(Verdict verdict) {
  if (verdict == Verdict::runs) return "runs";
  if (verdict == Verdict::repair) return "repair";
  return verdict == Verdict::compat ? "compat" : "cannot";
}

bool Prediction::is_worse_than(const Prediction& other) const {
  // What no driver cures is worst.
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
  // The CUDA 11 runtime loads its kernels past the shim.
  if (contents_.runtime_major > 0 && contents_.runtime_major < 12)
    return RepairRequest::ahead_of_time(module, target, setup_.policy, rules);
  return {.image = module, .target = target, .policy = setup_.policy, .retarget = rules};
}

// For a file that was not built for the GPU. Nothing if each of its modules can be made to serve.
std::optional<Prediction> Predictor::without_code(Arch gpu) {
  const Target reads_everything =
      Target::of_driver({INT_MAX, 0}, {setup_.switches.forced, false}).for_gpu(gpu);
  for (const Image& module : contents_.modules) {
    const Plan plan = plan_targets(request_for(module, reads_everything), lowerings_);
    contents_.file->note_read(module.bytes.size());
    if (plan.needs.fault == Fault::no_code)
      return no_code(gpu, reads_everything.force_ptx, coverage(gpu), why_not_retargeted(plan.retargeting));
  }
  return std::nullopt;
}

Prediction Predictor::for_module(const Image& module, const Target& target) {
  const RepairRequest request = request_for(module, target);
  const Plan plan = plan_repair(request, lowerings_, toolchain_.finder());
  const auto [step, verification] = forecast(request, plan, lowerings_, toolchain_);
  const std::string what = "PTX " + plan.needs.isa.str();
  if (!step && verification.result == Verification::Result::refused)
    return Prediction::cannot("its " + what + " is too new, and " + describe(verification, {}) +
                              " (error 222)");
  if (!step) return by_fault(plan, target, what);

  Prediction prediction = by_step(plan, *step, what);
  if (request.is_ahead_of_time)
    prediction.reason += " ahead of time, with `cudashim lower --isa " + target.isa.str() +
                         (step->retargeting.units.empty() ? "" : " --gpu " + target.gpus.front().str()) + '`';
  if (verification.result == Verification::Result::unverified) {
    prediction.reason += "; " + describe(verification, step->findings);
    prediction.unverified = step->findings.unknown;
  }
  return prediction;
}

Prediction Predictor::for_generated_ptx(CudaVersion compiler, const Target& target) {
  const Arch gpu = target.gpus.front();
  if (compiler.major > last_compiler_major(gpu).value_or(compiler.major)) {
    Prediction dropped =
        cannot_here(fmt::format("CUDA {} no longer compiles for {}", compiler.str(), gpu.str()),
                    fmt::format("Use a build for {}.", toolkit_for(gpu)));
    dropped.has_dropped_gpu = true;
    return dropped;
  }
  const Plan plan =
      plan_for_generated_ptx(Target::of_driver(compiler).isa, target, setup_.policy, toolchain_.finder());
  const std::string what = "the PTX " + plan.needs.isa.str() + " that it makes";
  Prediction prediction =
      plan.steps.empty() ? by_fault(plan, target, what) : by_step(plan, plan.steps.front(), what);
  prediction.is_about_generated_ptx = prediction.verdict == Verdict::repair;
  return prediction;
}

// A library keeps modules for other GPUs, and never loads them on this one.
Prediction Predictor::for_modules(const Target& target) {
  // What the headers alone rule out spares lowering all the rest.
  for (const Image& module : contents_.modules) {
    const Assessment needs = assess(module, target);
    contents_.file->note_read(module.bytes.size());
    if (needs.fault != Fault::none && needs.fault != Fault::no_code && !needs.may_be_repaired())
      return for_module(module, target);
  }
  Prediction prediction;
  for (const Image& module : contents_.modules) {
    const Prediction one = for_module(module, target);
    contents_.file->note_read(module.bytes.size());
    if (!one.has_no_code_for_gpu) prediction.combine(one);
    if (prediction.verdict == Verdict::cannot) break;
  }
  return prediction;
}

Prediction Predictor::with_driver(CudaVersion cuda, Arch gpu, bool has_jit_library) {
  const Target target = Target::of_driver(cuda, setup_.switches, has_jit_library).for_gpu(gpu);
  Prediction prediction;
  if (contents_.runtime_major > cuda.major) {
    return Prediction::cannot(fmt::format("its CUDA {} runtime is too new for a CUDA {} driver (error 35)",
                                          contents_.runtime_major, cuda.str()));
  }
  if (contents_.generates_ptx) prediction = for_generated_ptx(*contents_.generates_ptx, target);
  if (const DriverFunction* function = contents_.newest_import; function && function->since > cuda.api()) {
    prediction.combine(Prediction::repair("bind " + std::string(function->symbol) +
                                          ", which this driver lacks; calling it needs CUDA " +
                                          CudaVersion::from_api(function->since).str()));
  }
  if (!contents_.stubs_on_run_path.empty())
    prediction.combine(Prediction::repair("skip the stub in its run path " + contents_.stubs_on_run_path));
  prediction.combine(for_modules(target));
  return prediction;
}

Prediction Predictor::for_driver_copy(const Machine& machine) const {
  const auto& version = contents_.driver_version;
  const std::string driver = version ? "driver " + version->str() : "the driver";
  if (contents_.renamed_driver.empty()) {
    return version && version == machine.driver.version
               ? Prediction{}
               : Prediction::repair("pass over this copy of " + driver + " where it does not fit");
  }
  const bool is_the_copy = contents_.kind == Contents::Kind::driver;
  return Prediction::cannot(
      (is_the_copy ? "it is a renamed copy of " + driver
                   : "it links " + contents_.renamed_driver + ", a renamed copy of the driver") +
          ", which the shim cannot stand in for, and which works with one kernel module only (error 803)",
      "Build the wheel with `auditwheel repair --exclude libcuda.so.1`, or run `patchelf --replace-needed " +
          shell_word(contents_.renamed_driver) + " libcuda.so.1` on each library that links it.");
}

bool Predictor::is_cured_by(const Release& release, Arch gpu) {
  return gpu >= release.oldest_gpu && with_driver(release.cuda, gpu).is_fine();
}

std::optional<Prediction> Predictor::with_compat_at_hand(const Machine& machine, const Prediction& failure) {
  // The setting as it is, and then those that allow more.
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
      return cannot_here(failure.reason, "Set " + setting + ", which allows " + driver + '.');
    return Prediction::repair("use " + driver + (chosen->in_search_path ? "" : " beside it") +
                              (policy == setup_.compat ? "" : ", with " + setting));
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
               ? Prediction::cannot(failure.reason, "No driver that would cure it supports this GPU.")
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
  if (!prediction.has_no_code_for_gpu ||
      std::exchange(retarget_, RetargetPolicy::older) == RetargetPolicy::older)
    return prediction;
  prediction.older_target_would_cure = predict_as_set(machine).is_fine();
  if (prediction.older_target_would_cure) prediction.remedy.append(" ").append(kOlderTargetAdvice);
  return prediction;
}

Prediction Predictor::predict_as_set(const Machine& machine) {
  if (const auto why = why_impossible(machine)) return cannot_here(*why, "");
  if (!contents_.damage.empty()) return cannot_here(contents_.damage, "Install it again.");
  if (const auto nodes = machine.gpu.processor;
      nodes && contents_.processor && contents_.processor != nodes) {
    Prediction foreign = cannot_here(fmt::format("it is built for {}, and that node's processor is {}",
                                                 name_of(*contents_.processor), name_of(*nodes)),
                                     fmt::format("Get a build for {}.", name_of(*nodes)));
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
      prediction.combine(Prediction::repair("use the compat driver " + compat->version.str()));
  }
  return prediction;
}

}  // namespace cudashim::cli
