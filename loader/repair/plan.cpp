// Orders the repairs. First comes a rewrite of the image, which needs no compiler. If that is ruled out or
// rests on unknown forms, a step follows for each compiler that fits. A driver's refusal corrects the
// request, so that it can be planned again.
#include "loader/repair/plan.h"

#include <algorithm>

#include "loader/image/cubin.h"
#include "loader/image/embedded.h"
#include "loader/support/text.h"
#include "tables/architectures.h"
#include "tables/releases.h"

namespace cudashim {
namespace {

bool allows_lowering(PtxPolicy policy) {
  return policy == PtxPolicy::automatic || policy == PtxPolicy::lower;
}
bool allows_compiling(PtxPolicy policy) {
  return policy == PtxPolicy::automatic || policy == PtxPolicy::compile;
}

PtxIsa isa_of(const Compiler& compiler) { return Target::of_driver(compiler.version.value()).isa; }

// The compiler nearest to the version is the best judge. nvJitLink comes last, since it cannot check without
// compiling.
std::vector<Compiler> judges_of(PtxIsa isa, const Compilers& compilers) {
  std::vector<Compiler> judges = compilers.judges;
  std::erase_if(judges, [&](const Compiler& judge) { return !judge.version || isa_of(judge) < isa; });
  std::ranges::stable_sort(judges, {}, [](const Compiler& judge) {
    return std::pair(isa_of(judge), judge.kind == CompilerKind::nvjitlink);
  });
  return judges;
}

class Planner {
 public:
  Planner(const Target& target, PtxPolicy policy, std::vector<PtxSource> sources, Lowerings& lowerings,
          const FindCompilers& compilers, Plan& plan)
      : target_(target),
        policy_(policy),
        sources_(std::move(sources)),
        lowerings_(lowerings),
        compilers_(compilers),
        plan_(plan) {}

  // Even a compile must know of features that need the driver's own support.
  PtxFindings lower_for_driver() {
    PtxFindings findings = findings_at(target_.isa);
    plan_.obstacle = findings.obstacle;
    return findings;
  }

  void add_step(Step::Action action, PtxIsa isa, PtxFindings findings,
                std::optional<Compiler> compiler = {}) {
    std::vector<Compiler> judges =
        findings.unknown.empty() ? std::vector<Compiler>() : judges_of(isa, compilers_());
    plan_.steps.push_back(
        {action, isa, std::move(findings), std::move(judges), std::move(compiler), plan_.retargeting});
  }

  bool may_compile() const {
    return allows_compiling(policy_) && !(plan_.obstacle && plan_.obstacle->needs_driver);
  }

  // `why_not` gives what else rules a compiler out.
  template <class WhyNot>
  void add_compilers(const std::vector<Arch>& gpus, const std::string& wanted, WhyNot why_not) {
    plan_.would_compile = true;
    std::vector<std::string> reasons;
    for (const Compiler& compiler : compilers_().on_target_node) {
      std::optional<std::string> reason;
      for (const Arch gpu : gpus) reason = reason ? reason : why_unfit(compiler, target_.cuda, gpu);
      if (!reason) reason = why_not(compiler);
      if (!reason) reason = add_compiler(compiler);
      if (reason) reasons.push_back(compiler.path.string() + ": " + *reason);
    }
    if (compilers_().on_target_node.empty()) plan_.passed_over.push_back("no " + wanted + " was found");
    if (reasons.empty()) return;
    const bool has_one = reasons.size() < compilers_().on_target_node.size();
    plan_.passed_over.push_back("no " + std::string(has_one ? "other " : "") + wanted + " can be used (" +
                                join(reasons, "; ") + ')');
  }

 private:
  PtxFindings findings_at(PtxIsa isa) const {
    PtxFindings all;
    for (const PtxSource& source : sources_) {
      if (source.isa() <= isa) continue;
      // A major version may change what a known form means.
      if (source.isa().major > ptx_forms().newest.major && policy_ != PtxPolicy::lower)
        all.add(Obstacle{"a major version that cudashim does not know", source.isa(), false, 1});
      const PtxFindings& findings = lowerings_.findings(source, isa);
      all.add(findings);
      if (findings.narrowed && loses_a_gpu(*findings.narrowed))
        all.add(Obstacle{"target " + findings.narrowed->str(),
                         first_isa_with(*findings.narrowed).value_or(source.isa()), false, 1});
    }
    return all;
  }

  bool loses_a_gpu(Arch family) const {
    return std::ranges::any_of(plan_.retargeting.for_other_gpus(target_).gpus, [&](Arch gpu) {
      return ptx_runs_on(family, gpu) && gpu.number != family.number;
    });
  }

  // A compiler may be newer than the driver and still older than the PTX, so the PTX is lowered for it too.
  std::optional<std::string> add_compiler(const Compiler& compiler) {
    PtxFindings findings = findings_at(isa_of(compiler));
    if (findings.obstacle)
      return "it is from CUDA " + compiler.version->str() + ", and " + describe(*findings.obstacle);
    add_step(Step::Action::compile, isa_of(compiler), std::move(findings), compiler);
    return std::nullopt;
  }

  const Target& target_;
  PtxPolicy policy_;
  std::vector<PtxSource> sources_;
  Lowerings& lowerings_;
  const FindCompilers& compilers_;
  Plan& plan_;
};

std::vector<Arch> gpus_that_use_ptx(const RepairRequest& request, const Retargeting& retargeting) {
  std::vector<Arch> gpus = mapped(retargeting.units, &Retargeting::Unit::gpu);
  for (const Arch& gpu : retargeting.for_other_gpus(request.target).gpus) {
    if (assess(request.image, request.target.for_gpu(gpu)).uses_ptx) gpus.push_back(gpu);
  }
  return gpus;
}

std::optional<std::string> why_only_the_driver_compiles(const RepairRequest& request) {
  if (request.binds_host_symbols && !request.is_relocatable)
    return "only the driver's own compiler can follow CU_JIT_GLOBAL_SYMBOL_NAMES";
  if (needs_prelinked(request.image, request.target))
    return "its PTX is in separately compiled parts, which only the driver can link";
  return std::nullopt;
}

bool is_compile(const Step& step) { return step.action == Step::Action::compile; }

struct LinkInputs {
  CudaVersion newest;
  bool has_ptx = false;
  // The PTX that cudashim can lower, which excludes any inside an object or an archive.
  std::vector<PtxSource> sources;

  // A false hit inside an object could only make us try nvJitLink on a link that has failed already.
  void add(const CodeInput& input, const Target& target) {
    const Image image = Image::in_file(input.bytes);
    for (const PtxSource& source : used_ptx(image, target)) sources.push_back(source);
    has_ptx |= image.kind == Image::Kind::ptx;
    newest = std::max(newest, cubin_toolkit(input.bytes).value_or(CudaVersion{}));
    for (const Fatbin& fatbin : fatbins_anywhere_in(input.bytes)) {
      const auto entry = select_entry(fatbin, target.gpus.front(), Target::of_driver(releases().back().cuda));
      if (entry && entry->is_cubin())
        newest = std::max(newest, cubin_toolkit(entry->contents()).value_or(CudaVersion{}));
      if (!entry || !entry->is_ptx()) continue;
      has_ptx = true;
      const Release* release = image.is_repairable() ? nullptr : first_release_with(entry->isa());
      if (release) newest = std::max(newest, release->cuda);
    }
  }
};

}  // namespace

Plan plan_targets(const RepairRequest& request, Lowerings& lowerings) {
  Plan plan;
  const bool is_off = request.policy == PtxPolicy::off;
  plan.retargeting =
      find_retargeting(request.image, request.target, is_off ? RetargetRules{} : request.retarget, lowerings);
  plan.needs = assess(request.image, plan.retargeting.for_other_gpus(request.target));
  for (const Retargeting::Unit& unit : plan.retargeting.units) {
    plan.needs.fault = Fault::other_target;
    plan.needs.uses_ptx = true;
    plan.needs.isa = std::max(plan.needs.isa, unit.source.isa());
    plan.needs.conclude(request.target);
  }
  // No other repair would help, unless it is for another of the node's GPUs.
  const bool is_hopeless = plan.needs.fault == Fault::none || request.target.gpus.size() == 1;
  if (plan.retargeting.hidden_target && is_hopeless) plan.needs.fault = Fault::hidden_target;
  return plan;
}

Plan plan_repair(const RepairRequest& request, Lowerings& lowerings, const FindCompilers& compilers) {
  const Target& target = request.target;
  Plan plan = plan_targets(request, lowerings);
  if (!plan.needs.may_be_repaired() || request.policy == PtxPolicy::off) return plan;

  Planner planner(target, request.policy, used_ptx(request.image, target, plan.retargeting), lowerings,
                  compilers, plan);
  PtxFindings findings = planner.lower_for_driver();
  const bool is_certain = findings.unknown.empty();
  const bool may_rewrite = plan.needs.fault == Fault::packing || plan.needs.fault == Fault::other_target ||
                           (plan.needs.fault == Fault::newer_ptx && allows_lowering(request.policy));
  if (may_rewrite && !plan.obstacle && !request.lowering_failed) {
    planner.add_step(Step::Action::rewrite, target.isa, std::move(findings));
    if (is_certain) return plan;
  }

  const std::vector<Arch> gpus = gpus_that_use_ptx(request, plan.retargeting);
  if (gpus.empty() || request.is_ahead_of_time || !planner.may_compile()) return plan;
  if (const auto reason = why_only_the_driver_compiles(request)) {
    plan.passed_over.push_back(*reason);
    return plan;
  }
  planner.add_compilers(gpus, "compiler", [&](const Compiler& compiler) -> std::optional<std::string> {
    if (request.is_relocatable && compiler.kind == CompilerKind::nvjitlink)
      return "it cannot make code that is linked later";
    return std::nullopt;
  });
  return plan;
}

bool older_target_would_cure(RepairRequest request, Lowerings& lowerings, const FindCompilers& compilers) {
  if (request.is_ahead_of_time ||
      std::exchange(request.retarget.policy, RetargetPolicy::older) == RetargetPolicy::older)
    return false;
  const Plan plan = plan_repair(request, lowerings, compilers);
  return !plan.steps.empty() && !plan.retargeting.units.empty();
}

std::optional<RepairRequest> after_refusal(RepairRequest request, const Plan& plan, const Step* step,
                                           Refusal refusal) {
  Target& target = request.target;
  if (!plan.needs.uses_ptx || target.jit != Jit::available || (step && is_compile(*step)))
    return std::nullopt;
  if (refusal == Refusal::missing_jit) {
    target.jit = Jit::missing;
    return request;
  }
  // The driver reads less than the tables say.
  const bool was_foreseen = !step && plan.needs.fault == Fault::newer_ptx;
  const Release* refused = first_release_with(std::min(target.isa, plan.needs.isa));
  if (refusal == Refusal::ptx_version && !was_foreseen && refused && refused != releases().data()) {
    target.isa = (refused - 1)->isa;
    return request;
  }
  if (!step || plan.would_compile) return std::nullopt;
  request.lowering_failed = true;
  return request;
}

Plan plan_for_generated_ptx(PtxIsa isa, const Target& target, PtxPolicy policy,
                            const FindCompilers& compilers) {
  // The PTX does not exist yet, so an empty module of that version stands in for it.
  const std::string module = ".version " + isa.str() + " .target sm_30";
  Lowerings lowerings;
  return plan_repair({Image::in_file(module), target, policy}, lowerings, compilers);
}

LinkPlan plan_link(const LinkRequest& request, Lowerings& lowerings, const FindCompilers& compilers) {
  const Target& target = request.target;
  LinkInputs inputs;
  for (const CodeInput& input : request.inputs) inputs.add(input, target);
  LinkPlan link{{}, inputs.newest};
  Planner planner(target, request.policy, std::move(inputs.sources), lowerings, compilers, link.plan);
  planner.lower_for_driver();
  const bool could_help = inputs.newest > target.cuda || request.wants_compiler;
  const bool is_forbidden = inputs.has_ptx && target.jit == Jit::disabled;
  if (!could_help || is_forbidden || !planner.may_compile()) return link;
  planner.add_compilers({target.gpus.front()}, "nvJitLink",
                        [&](const Compiler& compiler) -> std::optional<std::string> {
                          if (compiler.kind != CompilerKind::nvjitlink) return "it is not a linker";
                          if (compiler.version < link.newest_input)
                            return "it is too old for code from CUDA " + link.newest_input.str();
                          return std::nullopt;
                        });
  return link;
}

}  // namespace cudashim
