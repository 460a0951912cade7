// Turns a load into a request for the planner (loader/repair/plan.h), and logs what becomes of it.
#include "shim/hooks/load_plan.h"

#include "loader/advice/gpu_code.h"
#include "loader/ldso/loaded_objects.h"
#include "shim/hooks/process.h"

namespace cudashim::hooks {
namespace {

WarnOnce warn_of_refusal;

Refusal kind_of(CUresult refusal) {
  if (refusal == CUDA_ERROR_UNSUPPORTED_PTX_VERSION) return Refusal::ptx_version;
  return refusal == CUDA_ERROR_JIT_COMPILER_NOT_FOUND ? Refusal::missing_jit : Refusal::other;
}

}  // namespace

LoadPlan::LoadPlan(const Load& load)
    : load_(load),
      request_{.image = load.image,
               .target = driver_target(),
               .policy = context().settings.ptx,
               .is_relocatable = load.use == Use::link,
               .binds_host_symbols = load.options.binds_host_symbols(),
               .retarget = retarget_rules_for(load.image)},
      toolchain_(toolchain_for(load.image.bytes.data())) {
  outcome_.code = load.image.bytes.data();
}

void LoadPlan::make_plan() {
  const auto requested = load_.options.target();
  if (requested) requested_gpu_ = {requested->number};
  request_.target.gpus = requested ? std::span<const Arch>(&requested_gpu_, 1)
                                   : (load_.use == Use::library ? visible_gpus() : current_gpu());
  // With CU_JIT_TARGET the plan is for another GPU than the visible ones, whose code must then stay too.
  request_.destination = load_.use == Use::link || requested ? Destination::linker : Destination::driver;
  request_.target.prefer_ptx = load_.options.prefers_ptx();
  plan_ = plan_repair(request_, lowerings_, toolchain_.finder());
}

bool LoadPlan::replan_after_refusal(const Step* step) {
  const auto corrected = after_refusal(request_, plan_, step, kind_of(outcome_.result));
  if (!corrected) return false;
  request_ = *corrected;
  make_plan();
  return true;
}

std::string LoadPlan::log_repair(const Step& step) const {
  const std::string verified = describe(verification_, step.findings);
  std::string done = describe_done(plan_, step) + (verified.empty() ? "" : "; " + verified);
  context().log.info({event::kCodeRepaired,
                      done,
                      {{"method", step.compiler ? "recompile" : "rewrite"},
                       {"ptx", plan_.needs.isa.str()},
                       {"driver_ptx", request_.target.isa.str()},
                       {"retargeted", describe_targets(step.retargeting)}},
                      Effect::rescue,
                      ldso::origin_of(outcome_.code).file});
  return done;
}

void LoadPlan::explain_missing_code() {
  const bool lacks_code = plan_.needs.fault == Fault::no_code || plan_.needs.fault == Fault::hidden_target;
  const bool is_plain_lack = outcome_.result == CUDA_ERROR_NO_BINARY_FOR_GPU;
  if (!lacks_code || !(is_plain_lack || is_about_code(outcome_.result))) return;
  if (plan_.needs.fault == Fault::no_code && request_.retarget.has_alternatives(request_.target.gpus.front()))
    return;
  const Unserved unserved = why_unserved(load_.image, request_.target.gpus);
  outcome_.explanation = unserved.why.empty() ? "" : "GPU code cannot be loaded, because " + unserved.why;
  if (plan_.needs.fault == Fault::no_code && file_holding(load_.image).empty())
    outcome_.voice = Outcome::Voice::warning_if_last;
  if (is_plain_lack && !unserved.older_target_would_cure) outcome_.voice = Outcome::Voice::detail;
}

Toolchain toolchain_for(const void* hint) {
  return {context(), [hint](const Cache& cache) {
            // Not by dladdr, which takes the system loader's lock.
            const Path file = ldso::origin_of(hint).file;
            const CompilerSearch search{Application::running({file}),
                                        driver().decision.library_directories(file)};
            const std::vector<Compiler> found =
                ask_compilers(context(), cache, compiler_files(context().settings, search));
            return Compilers{found, found};
          }};
}

void log_explanation(const Outcome& outcome) {
  if (outcome.explanation.empty()) return;
  if (outcome.result == CUDA_SUCCESS || outcome.voice == Outcome::Voice::detail) {
    context().log.detail(outcome.explanation);
  } else if (outcome.voice == Outcome::Voice::warning_if_last) {
    hold_warning(outcome.explanation, outcome.result);
  } else {
    warn_of_refusal({event::kCodeFailed,
                     outcome.explanation,
                     {{"error", int(outcome.result)}},
                     Effect::none,
                     ldso::origin_of(outcome.code).file});
  }
}

}  // namespace cudashim::hooks
