// The shim's log and `check` get the same sentences for the same plan.
#include "loader/advice/gpu_code.h"

#include <set>

#include "loader/support/text.h"

namespace cudashim {
namespace {

std::string how_to_get_code_for(Arch gpu, const Path& file) {
  const std::string toolkit = toolkit_for(gpu);
  const bool is_dropped_by_cudnn = gpu.number >= 50 && gpu.number < kTuring;
  if (file.filename().native().starts_with("libcudnn") && is_dropped_by_cudnn)
    return fmt::format("Use cuDNN {}, the last release that supports this GPU.", kLastCudnnBeforeTuring);
  // Nobody but NVIDIA can rebuild those.
  if (is_copy_of_nvidia_library(file))
    return fmt::format("Use a release of this NVIDIA library that supports this GPU{}.",
                       toolkit.empty() ? "" : ", one for " + toolkit);
  return fmt::format("Get a build for this GPU, or rebuild it with nvcc -arch={}{}.", gpu.str(),
                     toolkit.empty() ? "" : ", which needs " + toolkit);
}

// The oldest release whose driver would load the code as it is. Null if that is unknown.
const Release* release_needed(const Plan& plan) {
  if (plan.needs.fault == Fault::packing) return nullptr;
  if (plan.needs.fault == Fault::newer_cubin) return release_of({13, 0});
  if (plan.needs.fault == Fault::newer_tile_ir) return release_of(plan.needs.tile_ir);
  return first_release_with(plan.obstacle ? plan.obstacle->needs : plan.needs.isa);
}

// For a fault that a repair could have cured.
Explanation explain_unrepaired(const Plan& plan, const Target& target, const Path& file,
                               std::vector<std::string> failures) {
  if (plan.obstacle) failures.insert(failures.begin(), describe(*plan.obstacle));
  const std::string why = failures.empty() ? "" : ": " + join(failures, "; ");
  if (plan.needs.fault == Fault::missing_jit && !(plan.obstacle && plan.obstacle->needs_driver)) {
    return {
        "the driver's compiler library libnvidia-ptxjitcompiler is missing, and nothing else can compile the "
        "GPU code" +
            why,
        fmt::format("Install that library, or the compiler ptxas from CUDA {}.", target.cuda.major), 221};
  }
  const std::string unrepaired = failures.empty() ? "CUDASHIM_PTX does not allow cudashim to repair it"
                                                  : "cudashim cannot repair it" + why;
  if (plan.needs.fault == Fault::other_target) {
    return {"the GPU code was built for another GPU, and " + unrepaired,
            how_to_get_code_for(target.gpus.front(), file), kNoCodeForGpu};
  }
  std::string remedy = failures.empty() ? "You can also try CUDASHIM_PTX=auto." : "";
  if (plan.needs.fault == Fault::packing) {
    return {"the GPU code is packed in a way that is too new for this driver, and " + unrepaired, remedy,
            plan.needs.unpack_concatenated ? 0 : 200, true};
  }
  const Release* needed = release_needed(plan);
  if (plan.obstacle && plan.would_compile && needed && needed->cuda.major == target.cuda.major) {
    remedy = fmt::format("Installing the compiler ptxas from CUDA {} or a later {}.x would also work.",
                         needed->cuda.str(), needed->cuda.major);
  }
  return {fmt::format("the GPU code (PTX {}) is too new for this driver (PTX {}), and {}",
                      plan.needs.isa.str(), target.isa.str(), unrepaired),
          remedy, 222, true};
}

}  // namespace

std::string describe_step(const Plan& plan, const Step& step, bool is_done) {
  const Assessment& needs = plan.needs;
  std::vector<std::string> parts;
  const auto add = [&](const char* to_do, const char* done, const std::string& what) {
    parts.push_back(fmt::format("{} {}", is_done ? done : to_do, what));
  };
  if (!step.retargeting.units.empty())
    add("retarget", "retargeted", "PTX from " + describe_targets(step.retargeting));
  if (step.compiler) {
    add("compile", "compiled", "PTX " + needs.isa.str() + " with " + step.compiler->path.string());
  } else if (needs.isa > step.isa) {
    add("lower", "lowered", "PTX " + needs.isa.str() + " to " + step.isa.str());
  }
  if (needs.unpack_zstd) add("unpack", "unpacked", "code that is compressed with zstd");
  if (needs.unpack_concatenated) add("unpack", "unpacked", "its concatenated entries");
  if (needs.drop_cubins) add("use", "used", "its PTX instead of its CUDA 13 machine code");
  return join(parts, "; ");
}

std::string describe_done(const Plan& plan, const Step& step) {
  std::string done = "repaired GPU code that the driver could not load: " + describe_step(plan, step, true);
  for (const Rule* rule : step.findings.rewritten) done += "; rewrote " + std::string(rule->name);
  if (step.findings.narrowed) done += "; narrowed the family target " + step.findings.narrowed->str();
  return done;
}

std::string describe(const Verification& verification, const PtxFindings& findings) {
  using enum Verification::Result;
  const std::string judge = verification.judge;
  const std::string forms = describe(findings.unknown);
  return look_up<std::string>(
      verification.result,
      {{known, ""},
       {accepted, judge + " accepts " + forms},
       {refused, judge + " refuses the lowered PTX: " + verification.complaint},
       {unverified, forms + " is unverified, because no compiler was found to check it"}});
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
  return "its PTX is labelled for this GPU but is really for " + retargeting.hidden_target->str() +
         ", and CUDASHIM_RETARGET does not allow changing that";
}

Explanation explain_no_code(const Plan& plan, const Target& target, const Path& file,
                            const Coverage& coverage) {
  const Arch gpu = target.gpus.front();
  const std::size_t without = coverage.modules - coverage.with_any_code;
  const std::string subject = coverage.with_any_code == 0
                                  ? "it has"
                                  : fmt::format("{} of its {} modules have", without, coverage.modules);
  const std::string why = why_not_retargeted(plan.retargeting);
  return {fmt::format("{} no {} for {} GPUs{}", subject, target.force_ptx ? "PTX" : "code", gpu.str(),
                      why.empty() ? "" : ": " + why),
          target.force_ptx
              ? "Unset CUDA_FORCE_PTX_JIT, which forbids machine code, or get a build with PTX for this GPU."
              : how_to_get_code_for(gpu, file),
          plan.needs.fault == Fault::hidden_target ? 218 : kNoCodeForGpu};
}

Explanation explain(const Plan& plan, const Target& target, const Path& file,
                    std::vector<std::string> failures) {
  switch (plan.needs.fault) {
    case Fault::disabled_jit:
      return {"its PTX has to be compiled for this GPU, but CUDA_DISABLE_PTX_JIT forbids that",
              "Unset CUDA_DISABLE_PTX_JIT, or get a build with machine code for this GPU.", 223};
    case Fault::hidden_target:
    case Fault::no_code:
      return explain_no_code(plan, target, file);
    case Fault::newer_cubin:
      return {"its machine code is for a CUDA 13 driver", "", 200, true};
    case Fault::newer_tile_ir:
      return {"its GPU code (Tile IR " + plan.needs.tile_ir.str() + ") is too new for this driver", "", 0,
              true};
    default:
      return explain_unrepaired(plan, target, file, std::move(failures));
  }
}

std::string explain_fault(const RepairRequest& request, const Plan& plan, const Path& file,
                          std::vector<std::string> failures, const DriverSituation& situation) {
  if (plan.needs.fault == Fault::none) return "";
  failures.insert(failures.end(), plan.passed_over.begin(), plan.passed_over.end());
  const Explanation fault = explain(plan, request.target, file, std::move(failures));
  std::string text = fault.cause + '.';
  if (fault.newer_driver_may_help) text += ' ' + needs_newer_driver(release_needed(plan), situation);
  return fault.remedy.empty() ? text : text + ' ' + fault.remedy;
}

std::string explain_link(const LinkRequest& request, const LinkPlan& link,
                         std::vector<std::string> failures) {
  const Plan& plan = link.plan;
  if (plan.obstacle && plan.obstacle->needs_driver)
    return "the GPU code is too new for this driver: " + describe(*plan.obstacle) + ". Upgrade the driver.";
  if (!plan.would_compile) return "";
  failures.insert(failures.end(), plan.passed_over.begin(), plan.passed_over.end());
  const CudaVersion driver = request.target.cuda;
  const std::string input =
      link.newest_input > driver ? "CUDA " + link.newest_input.str() : "a newer compiler";
  return fmt::format(
      "this driver's linker (CUDA {}) is too old for GPU code from {}, and {}. Install a newer nvJitLink "
      "(NVIDIA's linker library) for CUDA {}, or upgrade the driver.",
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
                     why.empty() ? ". Run `cudashim check` to find out why." : ": " + why);
}

}  // namespace cudashim
