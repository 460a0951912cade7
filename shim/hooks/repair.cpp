// Carries out a plan (loader/repair/plan.h) against the real driver: makes each step's image, submits it, and
// plans again if a refusal shows that the plan was wrong. If no step works, the driver gets the original.
#include "shim/hooks/repair.h"

#include <chrono>

#include "loader/driver/choice.h"
#include "loader/ldso/loaded_objects.h"
#include "loader/repair/wording.h"
#include "shim/hooks/driver.h"
#include "shim/hooks/process.h"

namespace cudashim::hooks {
namespace {

WarnOnce warn_of_refusal;

Refusal kind_of(CUresult refusal) {
  if (refusal == CUDA_ERROR_UNSUPPORTED_PTX_VERSION) return Refusal::ptx_version;
  return refusal == CUDA_ERROR_JIT_COMPILER_NOT_FOUND ? Refusal::missing_jit : Refusal::other;
}

OriginalTargets lowered_in(const Retargeting& retargeting) {
  OriginalTargets targets;
  for (const auto& [gpu, source] : retargeting.units) {
    if (source.has_lowered_target()) targets[source.target().number] = source.original_target().number;
  }
  return targets;
}

// Tries a plan's steps against the driver.
class Repair {
 public:
  Repair(const Load& load, const Submit& submit)
      : load_(load),
        submit_(submit),
        request_{load.image,
                 driver_target(),
                 context().settings.ptx,
                 load.use == Use::link,
                 load.options.binds_host_symbols(),
                 false,
                 false,
                 retarget_rules_for(load.image)},
        toolchain_(toolchain_for(load.image.bytes.data())) {}

  // Throws only before anything is loaded.
  Outcome run() {
    if (context().settings.observe) return observe();
    // A foreign driver's limits are unknown, so it gets to refuse first.
    if (!driver().is(DriverKind::foreign) && may_need_repair(load_.image, node_target())) make_plan();
    if (!plan_.needs.may_be_repaired()) {
      outcome_.result = load_.refusal ? *load_.refusal : attempt(nullptr);
      if (is_about_code(outcome_.result)) {
        make_plan();
        replan_after_refusal(nullptr);
      }
      if (!plan_.needs.may_be_repaired()) {
        guarded([&] { explain_missing_code(); });
        return std::move(outcome_);
      }
    }
    if (!try_steps()) give_up();
    return std::move(outcome_);
  }

 private:
  // The driver gets the original, once, and its answer stands.
  Outcome observe() {
    outcome_.result = load_.refusal ? *load_.refusal : attempt(nullptr);
    const bool is_refused = is_about_code(outcome_.result) || outcome_.result == CUDA_ERROR_NO_BINARY_FOR_GPU;
    const bool may_fail_later = load_.use == Use::library && outcome_.result == CUDA_SUCCESS;
    guarded([&] {
      if (!is_refused && !(may_fail_later && may_need_repair(load_.image, node_target()))) return;
      make_plan();
      if (is_about_code(outcome_.result)) replan_after_refusal(nullptr);
      if (!plan_.needs.may_be_repaired()) return explain_missing_code();
      const auto [step, verification] = forecast(request_, plan_, lowerings_, toolchain_);
      verification_ = verification;
      outcome_.would_be_repaired = step != nullptr;
      if (step) log_repair(*step);
      if (!step) outcome_.explanation = explain_fault(request_, plan_, failures_, driver_situation());
    });
    return std::move(outcome_);
  }

  void make_plan() {
    const auto requested = load_.options.target();
    if (requested) requested_gpu_ = {requested->number};
    request_.target.gpus = requested ? std::span<const Arch>(&requested_gpu_, 1)
                                     : (load_.use == Use::library ? visible_gpus() : current_gpu());
    request_.target.prefer_ptx = load_.options.prefers_ptx();
    plan_ = plan_repair(request_, lowerings_, toolchain_.finder());
  }

  // False if the plan stands.
  bool replan_after_refusal(const Step* step) {
    const auto corrected = after_refusal(request_, plan_, step, kind_of(outcome_.result));
    if (!corrected) return false;
    request_ = *corrected;
    make_plan();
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
  bool try_steps() {
    for (std::size_t next = 0; next < plan_.steps.size();) {
      const Step& step = plan_.steps[next++];
      const auto started = std::chrono::steady_clock::now();
      std::shared_ptr<Replacement> replacement = prepare(step);
      if (!replacement) continue;
      OriginalTargets targets = lowered_in(step.retargeting);
      if (attempt(replacement.get()) == CUDA_SUCCESS) {
        outcome_.replacement = std::move(replacement);
        outcome_.original_targets = std::move(targets);
        guarded([&] { report_success(step, std::chrono::steady_clock::now() - started); });
      }
      if (!is_about_code(outcome_.result)) return true;
      note_refusal(step);
      if (replan_after_refusal(&step)) next = 0;
    }
    return false;
  }

  // Null if the step fails before it reaches the driver.
  std::unique_ptr<Replacement> prepare(const Step& step) {
    verification_ = {};
    if (step.action == Step::Action::compile) {
      try {
        auto compiled = toolchain_.compile(request_, step, lowerings_, load_.options.compiler_options());
        outcome_.wants_compiler = true;
        return compiled;
      } catch (const CompileFailure& failure) {
        failures_.emplace_back(failure.what());
        return nullptr;
      }
    }
    // The driver takes a library unseen, unless it loads eagerly and there is a context already.
    if (load_.use == Use::library) verification_ = toolchain_.verify(request_, step, lowerings_);
    if (verification_.result != Verification::Result::refused)
      return rewrite_image(load_.image, request_.target, lowerings_, step.retargeting);
    failures_.push_back(describe(verification_, step.findings));
    return nullptr;
  }

  void note_refusal(const Step& step) {
    const std::string log = load_.options.error_log();
    std::string failure = "the driver refused the repaired code with " + describe_error(outcome_.result);
    if (!log.empty()) failure += ": " + log.substr(0, log.find('\n'));
    if (log.empty() && !step.findings.unknown.empty())
      failure += ", perhaps for " + describe(step.findings.unknown);
    if (std::ranges::count(failures_, failure) == 0) failures_.push_back(std::move(failure));
    is_lowering_refused_ |= step.action == Step::Action::rewrite;
  }

  // Returns its message.
  std::string log_repair(const Step& step) const {
    const std::string verified = describe(verification_, step.findings);
    std::string done = describe_done(plan_, step) + (verified.empty() ? "" : "; " + verified);
    context().log.info({event::kCodeRepaired,
                        done,
                        {{"method", step.compiler ? "recompile" : "rewrite"},
                         {"ptx", plan_.needs.isa.str()},
                         {"driver_ptx", request_.target.isa.str()},
                         {"retargeted", describe_targets(step.retargeting)}},
                        Effect::rescue});
    return done;
  }

  void report_success(const Step& step, std::chrono::duration<float, std::milli> time) {
    const std::string done = log_repair(step);
    for (const std::string& reason : failures_) context().log.detail("before that, " + reason);
    for (const std::string& reason : plan_.passed_over) context().log.detail(reason);
    if (step.action == Step::Action::compile) {
      load_.options.append_info(toolchain_.log());
      load_.options.add_wall_time(time);
    } else if (!step.findings.unknown.empty()) {
      outcome_.doubt = "cudashim " + done + ". " + advice_for(plan_.needs.isa, driver_situation());
    }
  }

  void explain_missing_code() {
    const bool lacks_code = plan_.needs.fault == Fault::no_code || plan_.needs.fault == Fault::hidden_target;
    const bool is_plain_lack = outcome_.result == CUDA_ERROR_NO_BINARY_FOR_GPU;
    if (!lacks_code || !(is_plain_lack || is_about_code(outcome_.result))) return;
    if (plan_.needs.fault == Fault::no_code &&
        request_.retarget.has_alternatives(request_.target.gpus.front()))
      return;
    const Unserved unserved = why_unserved(load_.image, request_.target.gpus);
    outcome_.explanation = unserved.why.empty() ? "" : "GPU code cannot be loaded, since " + unserved.why;
    if (plan_.needs.fault == Fault::no_code && file_holding(load_.image).empty())
      outcome_.voice = Outcome::Voice::warning_if_last;
    if (is_plain_lack && !unserved.older_target_would_cure) outcome_.voice = Outcome::Voice::detail;
  }

  void give_up() {
    // If the driver has refused lowered code, the PTX may just be invalid.
    outcome_.wants_compiler |= plan_.would_compile && !is_lowering_refused_;
    attempt(nullptr);
    // A library may be accepted now, and fail only if it is ever used.
    if (outcome_.result != CUDA_SUCCESS || load_.use == Use::library)
      guarded([&] { outcome_.explanation = explain_fault(request_, plan_, failures_, driver_situation()); });
  }

  const Load& load_;
  const Submit& submit_;
  RepairRequest request_;
  Arch requested_gpu_;
  Toolchain toolchain_;
  Lowerings lowerings_;
  Plan plan_;
  Verification verification_;
  bool has_attempted_ = false;
  bool is_lowering_refused_ = false;
  std::vector<std::string> failures_;
  Outcome outcome_;
};

}  // namespace

Toolchain toolchain_for(const void* hint) {
  return {context(), [hint](const Cache& cache) {
            const CompilerSearch search{Application::running({ldso::file_at(hint)}),
                                        driver().decision.library_directories(hint)};
            const std::vector<Compiler> found =
                ask_compilers(context(), cache, compiler_files(context().settings, search));
            return Compilers{found, found};
          }};
}

Outcome submit_with_repair(const Load& load, const Submit& submit) {
  const auto unrepaired = [&] { return Outcome{load.refusal ? *load.refusal : submit(nullptr)}; };
  if (!load.image.is_repairable()) return unrepaired();
  return guarded([&] { return Repair(load, submit).run(); },
                 [&] {
                   if (load.use != Use::link) load.options.reset_outputs();
                   return unrepaired();
                 });
}

void explain(const Outcome& outcome, const JitOptions& options) {
  guarded([&] {
    if (outcome.result != CUDA_SUCCESS && !context().settings.observe)
      options.append_error("cudashim: " + outcome.explanation + '\n');
    if (outcome.result == CUDA_SUCCESS || outcome.voice == Outcome::Voice::detail) {
      context().log.detail(outcome.explanation);
    } else if (outcome.voice == Outcome::Voice::warning_if_last) {
      hold_warning(outcome.explanation, outcome.result);
    } else {
      warn_of_refusal({event::kCodeFailed, outcome.explanation, {{"error", int(outcome.result)}}});
    }
  });
}

[[gnu::noinline]] CUresult submit_and_explain(Use use, const Image& image, const JitArguments& arguments,
                                              std::optional<CUresult> refusal, const Submit& submit,
                                              const Keep& keep) {
  const Load load{use, image, JitOptions(arguments), refusal};
  Outcome outcome = submit_with_repair(load, submit);
  if (!outcome.explanation.empty()) explain(outcome, load.options);
  if (outcome.result == CUDA_SUCCESS) guarded([&] { keep(outcome); });
  return outcome.result;
}

}  // namespace cudashim::hooks
