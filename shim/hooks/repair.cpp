// Carries out a plan (loader/repair/plan.h) against the real driver: makes each step's image, submits it, and
// plans again if a refusal shows that the plan was wrong. If no step works, the driver gets the original.
#include "shim/hooks/repair.h"

#include <chrono>

#include "loader/advice/run_time.h"
#include "shim/hooks/load_plan.h"
#include "shim/hooks/process.h"

namespace cudashim::hooks {
namespace {

OriginalTargets lowered_in(const Retargeting& retargeting) {
  OriginalTargets targets;
  for (const auto& [gpu, source] : retargeting.units) {
    if (source.has_lowered_target()) targets[source.target().number] = source.original_target().number;
  }
  return targets;
}

// Tries a plan's steps against the driver.
class Repair : LoadPlan {
 public:
  Repair(const Load& load, const Submit& submit) : LoadPlan(load), submit_(submit) {}

  // Throws only before anything is loaded.
  Outcome run() {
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
      return rewrite_image(load_.image, request_.target, lowerings_, step.retargeting, request_.destination);
    failures_.push_back(describe(verification_, step.findings));
    return nullptr;
  }

  void note_refusal(const Step& step) {
    std::string failure = words::repair_refused(outcome_.result, load_.options.error_log(), step.findings);
    if (std::ranges::count(failures_, failure) == 0) failures_.push_back(std::move(failure));
    is_lowering_refused_ |= step.action == Step::Action::rewrite;
  }

  void report_success(const Step& step, std::chrono::duration<float, std::milli> time) {
    const std::string done = log_repair(step);
    for (const std::string& reason : failures_) context().log.detail("an earlier attempt failed: " + reason);
    for (const std::string& reason : plan_.passed_over) context().log.detail(reason);
    if (step.action == Step::Action::compile) {
      load_.options.append_info(toolchain_.log());
      load_.options.add_wall_time(time);
    } else if (!step.findings.unknown.empty()) {
      outcome_.doubt = "cudashim " + done + ". " + advice_for(plan_.needs.isa, driver_situation());
    }
  }

  void give_up() {
    // If the driver has refused lowered code, the PTX may just be invalid.
    outcome_.wants_compiler |= plan_.would_compile && !is_lowering_refused_;
    attempt(nullptr);
    // A library may be accepted now, and fail only if it is ever used.
    if (outcome_.result != CUDA_SUCCESS || load_.use == Use::library)
      guarded([&] {
        outcome_.explanation =
            explain_fault(request_, plan_, file_holding(request_.image), failures_, driver_situation());
      });
  }

  const Submit& submit_;
  bool has_attempted_ = false;
  bool is_lowering_refused_ = false;
};

}  // namespace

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
  if (outcome.explanation.empty()) return;
  guarded([&] {
    if (outcome.result != CUDA_SUCCESS) options.append_error("cudashim: " + outcome.explanation + '\n');
    log_explanation(outcome);
  });
}

[[gnu::noinline]] Outcome submit_and_explain(Use use, const Image& image, const JitArguments& arguments,
                                             std::optional<CUresult> refusal, const Submit& submit) {
  const Load load{use, image, JitOptions(arguments), refusal};
  Outcome outcome = submit_with_repair(load, submit);
  explain(outcome, load.options);
  return outcome;
}

std::string code_in_file(const char* path) {
  const auto read = [&] {
    // Even a moment's opening of a FIFO would wake its writer, and end it with SIGPIPE.
    struct stat status{};
    const bool is_regular = path && stat(path, &status) == 0 && S_ISREG(status.st_mode);
    return is_regular ? read_file(path, kImageLimit).value_or("") : "";
  };
  return guarded(read, [] { return std::string(); });
}

}  // namespace cudashim::hooks
