// The sentences about repairs, kept apart from the planner and the hooks so that those deal in values.
#include "loader/repair/wording.h"

#include <set>

#include "loader/support/text.h"
#include "tables/releases.h"

namespace cudashim {
namespace {

std::string explain_unrepaired(const RepairRequest& request, const Plan& plan,
                               std::vector<std::string> reasons, const DriverSituation& situation) {
  if (plan.obstacle) reasons.insert(reasons.begin(), describe(*plan.obstacle));
  reasons.insert(reasons.end(), plan.passed_over.begin(), plan.passed_over.end());
  const std::string why = reasons.empty() ? "CUDASHIM_PTX does not allow it" : join(reasons, "; ");
  const bool needs_driver = plan.obstacle && plan.obstacle->needs_driver;
  if (plan.needs.fault == Fault::missing_jit && !needs_driver)
    return "the driver's libnvidia-ptxjitcompiler is missing, and PTX cannot be compiled without it: " + why +
           '.';
  if (plan.needs.fault == Fault::other_target)
    return "its PTX could not be retargeted from " + describe_targets(plan.retargeting) + ": " + why + '.';
  if (plan.needs.fault == Fault::packing) return "a fatbin cannot be repaired for this driver: " + why + '.';
  return "PTX " + plan.needs.isa.str() + " cannot be repaired for this driver, which reads PTX " +
         request.target.isa.str() + ": " + why + ". " +
         advice_for(plan.obstacle ? plan.obstacle->needs : plan.needs.isa, situation);
}

}  // namespace

std::string describe_done(const Plan& plan, const Step& step) {
  const Assessment& needs = plan.needs;
  const std::string targets = describe_targets(step.retargeting);
  const std::string retargeted = targets.empty() ? "" : "retargeted PTX from " + targets;
  const std::string before = retargeted.empty() ? "" : retargeted + ", and ";
  if (step.compiler)
    return before + "compiled PTX " + needs.isa.str() + " with " + step.compiler->path.string();
  std::string done = retargeted.empty() ? "rewrote a fatbin" : retargeted;
  if (needs.isa > step.isa) done = before + "lowered PTX " + needs.isa.str() + " to " + step.isa.str();
  if (needs.unpack_zstd) done += ", unpacking zstd";
  if (needs.unpack_concatenated) done += ", unpacking concatenated entries";
  if (needs.drop_cubins) done += ", passing over machine code of a newer CUDA";
  for (const Rule* rule : step.findings.rewritten) done += "; rewrote " + std::string(rule->name);
  if (step.findings.narrowed) done += "; narrowed the family target " + step.findings.narrowed->str();
  return done;
}

std::string describe(const Verification& verification, const PtxFindings& findings) {
  switch (verification.result) {
    case Verification::Result::accepted:
      return verification.judge.string() + " accepts " + describe(findings.unknown);
    case Verification::Result::refused:
      return verification.judge.string() + " refuses the lowered PTX: " + verification.complaint;
    case Verification::Result::unverified:
      return describe(findings.unknown) + " is unverified, since there is no compiler to ask";
    default:
      return "";
  }
}

std::string advice_for(PtxIsa needed, const DriverSituation& situation) {
  return needs_newer_driver(first_release_with(needed), situation);
}

std::string driver_for_tile_ir(CudaVersion version) {
  const Release* release = release_of(version);
  const std::string cuda = "CUDA " + version.str();
  return (release ? fmt::format("driver {} ({})", release->branch, cuda) : "a driver for " + cuda) +
         " or later";
}

std::string describe_targets(const Retargeting& retargeting) {
  std::set<std::string> changes;
  for (const Retargeting::Unit& unit : retargeting.units)
    changes.insert(unit.source.original_target().str() + " to " + unit.source.target().str());
  return join({changes.begin(), changes.end()}, " and ");
}

std::string why_not_retargeted(const Retargeting& retargeting) {
  if (!retargeting.refusal.empty() || !retargeting.hidden_target) return retargeting.refusal;
  return "its PTX is for " + retargeting.hidden_target->str() +
         ", whatever its fatbin says, and the settings allow no other target";
}

std::string explain_fault(const RepairRequest& request, const Plan& plan,
                          const std::vector<std::string>& failures, const DriverSituation& situation) {
  const Target& target = request.target;
  switch (plan.needs.fault) {
    case Fault::none:
      return "";
    case Fault::disabled_jit:
      return "it would have to be compiled from PTX, which CUDA_DISABLE_PTX_JIT forbids. "
             "Unset that, or get a build with machine code for this GPU.";
    case Fault::hidden_target:
    case Fault::no_code: {
      const std::string why = why_not_retargeted(plan.retargeting);
      return "it has no code for " + target.gpus.front().str() + (why.empty() ? "" : ": " + why) + ". " +
             advice_for_missing_code(target.gpus.front(), target.force_ptx);
    }
    case Fault::newer_cubin:
      return "its machine code is for a CUDA 13 driver. " +
             needs_newer_driver(release_of({13, 0}), situation);
    case Fault::newer_tile_ir:
      return "this driver, of CUDA " + target.cuda.str() + ", does not read Tile IR " +
             plan.needs.tile_ir.str() + ". " + needs_newer_driver(release_of(plan.needs.tile_ir), situation);
    default:
      return explain_unrepaired(request, plan, failures, situation);
  }
}

std::string explain_link(const LinkRequest& request, const LinkPlan& link,
                         std::vector<std::string> failures) {
  const Plan& plan = link.plan;
  if (plan.obstacle && plan.obstacle->needs_driver)
    return "this driver cannot run the PTX: " + describe(*plan.obstacle) + '.';
  if (!plan.would_compile) return "";
  failures.insert(failures.end(), plan.passed_over.begin(), plan.passed_over.end());
  const CudaVersion driver = request.target.cuda;
  const std::string input =
      link.newest_input > driver ? "CUDA " + link.newest_input.str() : "a newer compiler";
  return fmt::format(
      "this driver's linker, of CUDA {}, is too old for an input from {}, and {}. Install a newer nvJitLink "
      "of CUDA {}, or a newer driver.",
      driver.str(), input, join(failures, "; "), driver.major);
}

std::string describe_unloadable(const std::string& file, const std::string& code, std::span<const Arch> gpus,
                                int error, const std::string& why) {
  std::set<std::string> names;
  for (const Arch gpu : gpus) names.insert(gpu.str());
  std::string line = file.empty() ? "GPU code that the program loaded" : "GPU code in " + file;
  if (!code.empty()) line += " (" + code + ')';
  line += " cannot run on this GPU";
  if (!names.empty()) line += " (" + join({names.begin(), names.end()}, ", ") + ')';
  return fmt::format("{}, error {}{}", line, error,
                     why.empty() ? ". `cudashim check` may say why." : ": " + why);
}

}  // namespace cudashim
