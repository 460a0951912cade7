#include "shim/hooks/repair.h"

#include <chrono>

#include "loader/driver/loaded_objects.h"
#include "loader/driver/reasons.h"
#include "loader/support/text.h"
#include "shim/hooks/driver.h"
#include "shim/hooks/process.h"
#include "shim/hooks/target.h"
#include "tables/releases.h"

namespace cudashim::hooks {
namespace {

WarnOnce warn_of_refusal;

std::string cure_for(PtxIsa needed) {
  const Release* first = first_release_with(needed);
  if (!first) return "It needs a newer driver.";
  const auto& kernel = driver().decision.node.kernel;
  const Release* compat = kernel ? newest_compat_for(kernel->branch(), first->cuda.major) : first;
  const bool compat_cures = compat && compat->isa >= needed;
  return "It needs driver " + std::to_string(first->branch) + " or later" +
         (compat_cures ? ", or " + compat->compat_package() : "") + '.';
}

class Repair {
 public:
  Repair(const Load& load, const Submit& submit) : load_(load), submit_(submit), target_(driver_target()) {}

  // Throws only before anything is loaded.
  Outcome run() {
    // A foreign driver's limits are unknown, so it gets to refuse first.
    if (!driver().is(DriverKind::foreign) && may_need_repair(load_.image, target_)) make_plan();
    if (!plan_.needs_rewrite() && (target_.has_jit || !plan_.uses_ptx)) {
      outcome_.result = load_.refusal ? *load_.refusal : attempt(nullptr);
      if (!is_about_code(outcome_.result) || !replan_after_refusal()) return std::move(outcome_);
    }
    if (try_lowering() || try_compiling()) return std::move(outcome_);

    attempt(nullptr);
    // A lazily loaded library is accepted now, and fails only if it is ever used.
    if (outcome_.result != CUDA_SUCCESS || (load_.use == Use::library && loads_lazily())) {
      guarded([&] { outcome_.explanation = explanation(); });
    }
    return std::move(outcome_);
  }

 private:
  void make_plan() {
    const auto requested = load_.options.target();
    if (requested) requested_gpu_ = {requested->number};
    target_.gpus = requested ? std::span<const Arch>(&requested_gpu_, 1)
                             : (load_.use == Use::library ? visible_gpus() : current_gpu());
    target_.prefer_ptx = load_.options.prefers_ptx();
    plan_ = plan_repair(load_.image, target_);
  }

  // The second line, for where the tables or the files were wrong. False if the refusal stands.
  bool replan_after_refusal() {
    const CUresult refusal = outcome_.result;
    if (refusal == CUDA_ERROR_JIT_COMPILER_NOT_FOUND) target_.has_jit = false;
    make_plan();
    if (refusal == CUDA_ERROR_UNSUPPORTED_PTX_VERSION && plan_.uses_ptx && !plan_.lower) return step_down();
    return plan_.needs_rewrite() || (!target_.has_jit && plan_.uses_ptx);
  }

  bool step_down() {
    const Release* current = first_release_with(std::min(target_.isa, plan_.isa));
    if (!current || current == releases().data()) return false;
    target_.isa = (current - 1)->isa;
    plan_.lower = true;
    return true;
  }

  CUresult attempt(const Replacement* replacement) {
    // A link's logs go on growing until it is destroyed.
    if (std::exchange(has_attempted_, true) && load_.use != Use::link) {
      load_.options.reset_outputs();
      load_.options.clear_error_log();
    }
    return outcome_.result = submit_(replacement);
  }

  // True if that settles it: the code was taken, or refused for a reason that no repair can change.
  bool settles(std::shared_ptr<Replacement> replacement, const std::string& done) {
    if (attempt(replacement.get()) == CUDA_SUCCESS) {
      outcome_.replacement = std::move(replacement);
      guarded([&] { context().log.info(done); });
      return true;
    }
    if (!is_about_code(outcome_.result)) return true;
    const std::string log = load_.options.error_log();
    failures_.push_back("the driver refused the repaired code with " + describe_error(outcome_.result) +
                        (log.empty() ? "" : ": " + log.substr(0, log.find('\n'))));
    return false;
  }

  bool try_lowering() {
    // Even a compile must know of features that need the driver's own support.
    const bool only_looking =
        (plan_.uses_ptx && !target_.has_jit) || (plan_.lower && context().settings.ptx == PtxPolicy::compile);
    do {
      Lowered lowered = lower_image(load_.image, target_);
      obstacle_ = lowered.obstacle;
      if (obstacle_ || only_looking) return false;
      std::string done =
          plan_.lower ? "lowered PTX " + plan_.isa.str() + " to " + target_.isa.str() : "rewrote a fatbin";
      if (plan_.unpack) done += ", unpacking zstd";
      if (plan_.drop_cubins) done += ", passing over machine code of a newer CUDA";
      for (const std::string_view feature : lowered.rewritten) done += "; rewrote " + std::string(feature);
      failures_.clear();
      if (settles(std::move(lowered.image), done)) return true;
    } while (outcome_.result == CUDA_ERROR_UNSUPPORTED_PTX_VERSION && step_down());
    return false;
  }

  bool try_compiling() {
    if (!plan_.uses_ptx || target_.gpus.empty() || (obstacle_ && obstacle_->needs_driver) || !may_compile())
      return false;
    // A compiler would define those variables in the module, where the driver leaves them to be bound.
    if (load_.use != Use::link && load_.options.binds_host_symbols()) {
      failures_.emplace_back("only the driver's own compiler can follow CU_JIT_GLOBAL_SYMBOL_NAMES");
      return false;
    }
    // If the driver has refused lowered code, the PTX may just be invalid.
    outcome_.wants_compiler = failures_.empty();
    const auto started = std::chrono::steady_clock::now();
    const std::vector<std::string> options = load_.options.compiler_options();
    try {
      Recompiler recompiler = make_recompiler(load_.image.bytes.data());
      auto compiled = compile_image(load_.image, target_, [&](const PtxUnit& unit) {
        return recompiler.compile(unit, options, load_.use == Use::link);
      });
      outcome_.wants_compiler = true;
      if (!settles(std::move(compiled),
                   "compiled PTX " + plan_.isa.str() + " with " + recompiler.used().string()))
        return false;
      load_.options.append_info(recompiler.log());
      load_.options.add_wall_time(std::chrono::steady_clock::now() - started);
      return true;
    } catch (const std::runtime_error& failure) {
      failures_.emplace_back(failure.what());
      return false;
    }
  }

  std::string explanation() const {
    std::vector<std::string> reasons = failures_;
    if (obstacle_) reasons.insert(reasons.begin(), describe(*obstacle_));
    const std::string why = reasons.empty() ? "CUDASHIM_PTX does not allow it" : join(reasons, "; ");
    if (!target_.has_jit && !(obstacle_ && obstacle_->needs_driver))
      return "the driver's libnvidia-ptxjitcompiler is missing, and PTX cannot be compiled without it: " +
             why + '.';
    if (!plan_.lower) return "a fatbin cannot be repaired for this driver: " + why + '.';
    return "PTX " + plan_.isa.str() + " cannot be repaired for this driver, which reads PTX " +
           target_.isa.str() + ": " + why + ". " + cure_for(obstacle_ ? obstacle_->needs : plan_.isa);
  }

  const Load& load_;
  const Submit& submit_;
  Target target_;
  Arch requested_gpu_;
  Plan plan_;
  bool has_attempted_ = false;
  std::optional<Obstacle> obstacle_;
  std::vector<std::string> failures_;
  Outcome outcome_;
};

}  // namespace

bool may_compile() {
  return context().settings.ptx == PtxPolicy::automatic || context().settings.ptx == PtxPolicy::compile;
}

Recompiler make_recompiler(const void* hint) {
  const CompilerSearch search{{file_at(hint).value_or(Path())}, driver().decision.library_directories(hint)};
  return {context(), search, driver_target().cuda};
}

Outcome submit_with_repair(const Load& load, const Submit& submit) {
  const auto unrepaired = [&] { return Outcome{load.refusal ? *load.refusal : submit(nullptr), {}, {}}; };
  if (load.image.kind == Image::Kind::other) return unrepaired();
  return guarded([&] { return Repair(load, submit).run(); },
                 [&] {
                   if (load.use != Use::link) load.options.reset_outputs();
                   return unrepaired();
                 });
}

void explain(const Outcome& outcome, const JitOptions& options) {
  guarded([&] {
    if (outcome.result == CUDA_SUCCESS) {
      context().log.info(outcome.explanation);
    } else {
      options.append_error("cudashim: " + outcome.explanation + '\n');
      warn_of_refusal(outcome.explanation);
    }
  });
}

[[gnu::noinline]] CUresult submit_and_explain(Use use, const Image& image, const JitArguments& arguments,
                                              std::optional<CUresult> refusal, const Submit& submit,
                                              const Keep& keep) {
  const Load load{use, image, JitOptions(arguments), refusal};
  const Outcome outcome = submit_with_repair(load, submit);
  if (!outcome.explanation.empty()) explain(outcome, load.options);
  if (outcome.replacement) guarded([&] { keep(outcome.replacement); });
  return outcome.result;
}

}  // namespace cudashim::hooks
