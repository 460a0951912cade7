// What to tell the user about a package: why it fails, and what to do, with the easiest cure first.
#include "tools/cudashim/predict/judgement.h"

#include <algorithm>

#include "loader/node/compat.h"
#include "loader/repair/wording.h"
#include "loader/support/text.h"
#include "tables/architectures.h"

namespace cudashim::cli {
namespace {

// cupy-cuda13x has a sibling cupy-cuda12x.
std::optional<std::string> sibling_for(std::string name, int major) {
  for (const MajorRelease& release : major_releases()) {
    for (const char* word : {"cuda", "cu"}) {
      const std::string own = fmt::format("{}{}", word, release.number);
      const std::size_t at = name.find(own);
      if (at != std::string::npos && release.number != major)
        return name.replace(at, own.size(), fmt::format("{}{}", word, major));
    }
  }
  return std::nullopt;
}

// With a `major` other than 0, it also says how to ask for that major.
std::string build_for(const Unit& unit, int major, const std::string& cuda) {
  if (!unit.package)
    return fmt::format("Use a build of {} for {}", unit.file->path.filename().string(), cuda);
  const Package& package = *unit.package;
  std::string text = fmt::format("Install a build of {} for {}", package.name, cuda);
  if (major == 0) return text;
  if (package.manager == Package::Manager::conda)
    return fmt::format("{}, with `conda install {} cuda-version={}`", text, shell_word(package.name), major);
  const auto sibling = sibling_for(package.name, major);
  return sibling ? text + ", such as " + *sibling : text;
}

std::string for_missing_code(const Unit& unit, const Machine& machine) {
  const Arch gpu = machine.gpu.arch;
  const std::string toolkit = toolkit_for(gpu);
  const auto last = last_compiler_major(gpu);
  const std::string cuda = toolkit.empty() ? "" : ", which takes " + toolkit;
  const int major = last ? std::min(*last, machine.driver.cuda.major) : 0;
  // Asking for the major that it is built for already would install the same build again.
  return build_for(unit, major == unit.file->runtime_major ? 0 : major, gpu.str() + cuda) + '.';
}

}  // namespace

std::string full_reason(const Prediction& prediction) {
  if (!prediction.needs) return prediction.reason;
  return fmt::format("{}; it needs driver {} or later{}", prediction.reason, prediction.needs->branch,
                     prediction.compat ? ", or " + prediction.compat->compat_package() : "");
}

std::string Advisor::remedy_for(const Unit& unit) const {
  const Prediction& prediction = unit.prediction;
  if (prediction.is_fine()) return "";
  if (prediction.has_no_code_for_gpu && unit.package && !prediction.is_forced_to_ptx)
    return for_missing_code(unit, machine) +
           (prediction.older_target_would_cure ? ' ' + std::string(kOlderTargetAdvice) : "");
  if (!prediction.needs) return prediction.remedy;

  const CudaVersion cuda = machine.driver.cuda;
  const bool is_a_major_ahead = prediction.needs->cuda.major > cuda.major;
  std::string text = is_a_major_ahead ? build_for(unit, cuda.major, fmt::format("CUDA {}", cuda.major))
                                      : build_for(unit, 0, fmt::format("CUDA {} or earlier", cuda.str()));
  if (prediction.compat) {
    const std::string argument =
        compat_install_argument(prediction.needs->cuda, machine.driver.branch, {&machine.gpu.arch, 1});
    text += fmt::format("; or get a package such as {} with `{} {}{}`", prediction.compat->compat_package(),
                        compat_install, argument, machine_options);
  }
  return fmt::format("{}; or upgrade the driver to {} or later.", text, prediction.upgrade->branch);
}

}  // namespace cudashim::cli
