// For GPU code that has nothing for this GPU: finds the file that it lies in, tells whether that file may be
// counting on the error, and words the cause.
#include "shim/hooks/repair.h"

#include <unistd.h>

#include "loader/advice/gpu_code.h"
#include "loader/ldso/loaded_objects.h"
#include "loader/repair/coverage.h"
#include "shim/hooks/handle_map.h"
#include "shim/hooks/process.h"

namespace cudashim::hooks {
namespace {

struct HeldWarning {
  std::string message;
  CUresult error;
};

// By the process that is to say it. A forked child starts without.
using HeldWarnings = HandleMap<pid_t, const HeldWarning>;
std::atomic<bool> is_holding;

[[gnu::destructor]] void say_held_warning() {
  if (!is_holding.load()) return;
  guarded([] {
    if (const auto held = HeldWarnings::get(getpid()))
      context().log.warn({event::kCodeFailed, held->message, {{"error", int(held->error)}}});
  });
}

Coverage coverage_once(const std::string& file, Arch gpu) {
  return *HandleMap<std::string, const Coverage>::get_or_make(
      gpu.str() + file, [&] { return coverage_of_file(file, gpu, driver_target().force_ptx); });
}

}  // namespace

std::string file_holding(const Image& image) {
  const std::string name = ldso::origin_of(image.bytes.data()).file;
  if (name.empty()) return "";
  // Resolving a path can take several round trips on a network file system.
  return *HandleMap<std::string, const Path>::get_or_make(name, [&] { return real_path(name); });
}

bool is_built_for(const std::string& file, Arch gpu) {
  return !file.empty() && coverage_once(file, gpu).has_own_code();
}

RetargetRules retarget_rules_for(const Image& image) {
  return {context().settings.retarget, [&image](Arch gpu) {
            const std::string file = file_holding(image);
            // The name is quicker to judge than the modules.
            return !file.empty() &&
                   (is_copy_of_nvidia_library(file) || may_try_its_modules(file, coverage_once(file, gpu)));
          }};
}

void hold_warning(const std::string& message, CUresult error) {
  // At exit it is too late to ask the driver.
  gpus_named_by_driver();
  HeldWarnings::put(getpid(), std::make_shared<HeldWarning>(HeldWarning{message, error}));
  is_holding.store(true);
}

void drop_held_warning() {
  if (is_holding.load(std::memory_order_relaxed)) is_holding.store(false);
}

Unserved why_unserved(const Image& image, std::span<const Arch> gpus) {
  Lowerings lowerings(Lowerings::Keep::findings);
  for (const Arch& gpu : gpus) {
    const RepairRequest request{.image = image,
                                .target = driver_target().for_gpu(gpu),
                                .policy = context().settings.ptx,
                                .retarget = retarget_rules_for(image)};
    const Plan plan = plan_targets(request, lowerings);
    // A fault that a repair may help with was already reported when the module was loaded.
    if (plan.needs.fault == Fault::none || plan.needs.may_be_repaired()) continue;
    Toolchain toolchain = toolchain_for(image.bytes.data());
    const bool would_cure = older_target_would_cure(request, lowerings, toolchain.finder());
    std::string why = explain_fault(request, plan, file_holding(image), {}, driver_situation());
    if (would_cure) why.append(" ").append(kOlderTargetAdvice);
    return {why, would_cure};
  }
  return {};
}

}  // namespace cudashim::hooks
