// Puts what `check` has found about a package into the terms of loader/advice.
#include "tools/cudashim/predict/verdicts.h"

#include <algorithm>

#include "loader/support/text.h"
#include "tables/architectures.h"

namespace cudashim::cli {
namespace {

std::vector<Cure> other_builds(const PackageVerdict& unit, const NodeVerdict& node_verdict,
                               const Machine& machine, const std::string& wanted, int major) {
  if (!unit.package)
    return {{fmt::format("use a build of {} for {}", unit.file->path.filename().string(), wanted)}};
  const Package& package = unit.asked_for ? *unit.asked_for : *unit.package;
  // An environment may have thousands of packages, so list them only for advice that uninstalls some.
  const bool needs_others = project_of(package) || package.name.starts_with("nvidia");
  return build_cures(
      {package,
       needs_others ? installed_beside(package, node_verdict.packages) : std::vector<const Package*>(),
       machine.driver.cuda, machine.gpu.arch, wanted, major});
}

}  // namespace

std::vector<const Package*> installed_beside(const Package& package, std::span<const Package> packages) {
  std::vector<const Package*> installed;
  for (const Package& other : packages) {
    if (other.home == package.home) installed.push_back(&other);
  }
  return installed;
}

std::string full_reason(const Prediction& prediction) {
  if (!prediction.needs) return prediction.reason;
  return fmt::format("{}; it needs driver {} or later{}", prediction.reason, prediction.needs->branch,
                     prediction.compat ? ", or " + prediction.compat->compat_package() : "");
}

bool is_isolated_image(const Deployment* deployment) {
  return deployment && deployment->image && deployment->image->is_isolated;
}

Cure lasting_cure(Cure cure, const Deployment* deployment, const std::vector<const Package*>& installed) {
  if (deployment && deployment->project)
    return as_project_edit(std::move(cure), *deployment->project, installed);
  return deployment && (!cure.compat || is_isolated_image(deployment)) ? as_dockerfile_lines(std::move(cure))
                                                                       : cure;
}

std::vector<Cure> Advisor::cures_for(const PackageVerdict& unit, const NodeVerdict& node_verdict) const {
  const Deployment* deployment = node_verdict.deployment_of(unit);
  std::vector<Cure> cures = direct_cures_for(unit, node_verdict);
  for (Cure& cure : cures) {
    const bool needs_others = deployment && cure.kind == Cure::Kind::packages;
    cure = lasting_cure(cure, deployment,
                        needs_others ? installed_beside(*unit.package, node_verdict.packages)
                                     : std::vector<const Package*>());
    if (cure.compat && is_isolated_image(deployment) && !deployment->is_baked)
      std::ranges::move(cure_by_baking().edits, std::back_inserter(cure.edits));
  }
  return cures;
}

std::vector<Cure> Advisor::direct_cures_for(const PackageVerdict& unit,
                                            const NodeVerdict& node_verdict) const {
  const Prediction& prediction = unit.prediction;
  if (prediction.is_refused_by_runtime) return {cure_for_refused_image()};
  const CudaVersion cuda = machine.driver.cuda;
  const Arch gpu = machine.gpu.arch;
  if (!prediction.wanted_requirement.empty() && unit.package)
    return {package_cure("install the torch that it was built for", *unit.package,
                         {{prediction.wanted_requirement}})};
  if (prediction.wanted_library && unit.package) {
    if (const auto cure = library_cure(*unit.package, {*prediction.wanted_library})) return {*cure};
  }
  const auto last = last_compiler_major(gpu);
  const bool is_for_later_gpus = prediction.has_dropped_gpu ||
                                 (last && !prediction.is_fine() && !prediction.is_local && !prediction.needs);
  if (unit.package && !prediction.is_forced_to_ptx && (prediction.has_no_code_for_gpu || is_for_later_gpus)) {
    const std::string toolkit = toolkit_for(gpu);
    const int major = last ? std::min(*last, cuda.major) : 0;
    // If it is built for that major version already, asking for it would install the same build again.
    return other_builds(unit, node_verdict, machine,
                        gpu.str() + " GPUs" + (toolkit.empty() ? "" : ", which needs " + toolkit),
                        major == unit.file->runtime_major ? 0 : major);
  }
  if (!prediction.needs) return {};
  const bool is_a_major_ahead = prediction.needs->cuda.major > cuda.major;
  std::vector<Cure> cures =
      is_a_major_ahead
          ? other_builds(unit, node_verdict, machine, fmt::format("CUDA {}", cuda.major), cuda.major)
          : other_builds(unit, node_verdict, machine, fmt::format("CUDA {} or earlier", cuda.str()), 0);
  const DriverSituation situation{
      machine.driver.branch,
      {gpu},
      machine.gpu.takes_compat,
      command,
      machine_options + (is_isolated_image(node_verdict.deployment_of(unit)) ? kCompatForImage : "")};
  for (Cure& cure : newer_driver_cures(prediction.needs, situation)) {
    // A fleet's plan may have chosen another package.
    if (cure.compat && prediction.compat && cure.compat != prediction.compat)
      cure = compat_cure(*prediction.compat, prediction.compat->cuda.str(), situation);
    cures.push_back(std::move(cure));
  }
  return cures;
}

std::string Advisor::remedy_for(const PackageVerdict& unit, const NodeVerdict& node_verdict) const {
  if (unit.prediction.is_fine()) return "";
  const std::vector<Cure> cures = cures_for(unit, node_verdict);
  if (cures.empty()) return unit.prediction.remedy;
  return in_words(cures) +
         (unit.prediction.older_target_would_cure ? ' ' + std::string(kOlderTargetAdvice) : "");
}

}  // namespace cudashim::cli
