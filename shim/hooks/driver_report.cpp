// Logs which driver was chosen, or under CUDASHIM_OBSERVE which one would have been.
#include "shim/hooks/driver.h"

#include "loader/advice/run_time.h"
#include "loader/libraries/runtimes.h"
#include "loader/support/once.h"
#include "shim/hooks/hooks.h"
#include "shim/hooks/process.h"

namespace cudashim::hooks {
namespace {

Once<Decision> the_observed_decision;
std::atomic<bool> has_observed;
std::atomic<bool> has_reported;
// The CUDA major version of the driver that the system loader would give, while a replacement of it has been
// logged as a preference; else 0.
std::atomic<int> major_passed_over;

bool is_replacement(const Choice& choice) {
  return choice.selected() && choice.selected() != loader_pick(choice) && choice.selected()->usable();
}

// 0 if the program would have had no driver that works.
int major_without_shim(const Decision& decision, const void* caller) {
  if (const CheckedCandidate* pick = loader_pick(decision.choice))
    return pick->usable() ? pick->cuda().value_or(releases().back().cuda).major : 0;
  if (!decision.choice.selected()->candidate.forced) return 0;
  // CUDASHIM_DRIVER has spared the search.
  const ldso::Loader loader(caller);
  const Path path = loader.pick("libcuda.so.1", loader.caller(), true).path;
  const DriverFile file = inspect_driver_file(path, version_in_name(real_path(path)));
  const auto kernel = decision.node.comparable_kernel();
  const bool works = file.is_real() && (!kernel || file.version == kernel);
  return works ? file.cuda().value_or(releases().back().cuda).major : 0;
}

void log_driver(const Decision& decision, Event event, Effect effect) {
  const CheckedCandidate& library = *decision.choice.selected();
  const std::string path = library.candidate.path;
  const auto& version = library.candidate.file.version;
  const CheckedCandidate* usual = loader_pick(decision.choice);
  context().log.info({event,
                      "using " + path + ": " + reason_for(library, decision.node),
                      {{"path", path},
                       {"kind", std::string(name_of(library.kind))},
                       {"version", version ? version->str() : ""}},
                      effect,
                      usual ? usual->candidate.path : Path()});
}

bool serves_runtime(const Decision& decision, int major) {
  return decision.choice.cuda().value_or(CudaVersion{}).major >= major;
}

// Logs a rescue if the default driver does not work, or is too old for the program's runtime.
void log_replacement(const Decision& decision, const DriverRequest& request) {
  if (!context().log.shows(LogLevel::info, event::kDriverReplaced)) return;
  const int without = major_without_shim(decision, request.caller);
  std::set<int> runtimes = InstalledLibraries(context().settings, nullptr).loaded_majors();
  runtimes.insert(request.name ? runtime_major_around(request.name) : 0);
  const int needed = *runtimes.rbegin();
  const bool is_rescue = without == 0 || (needed > without && serves_runtime(decision, needed));
  major_passed_over.store(is_rescue ? 0 : without);
  log_driver(decision, event::kDriverReplaced, is_rescue ? Effect::rescue : Effect::preference);
}

}  // namespace

void log_skipped_drivers(const Decision& decision) {
  const Log& log = context().log;
  for (const CheckedCandidate& checked : decision.choice.candidates) {
    // One that did not load has been reported already.
    if (&checked == decision.choice.selected() || is_reason_to_choose(checked.verdict)) continue;
    const std::string line = checked.candidate.path.string() + ": " + reason_for(checked, decision.node);
    if (checked.candidate.forced && !checked.candidate.file.is_loadable()) {
      log.warn({event::kSettingIgnored, "ignoring CUDASHIM_DRIVER=" + line});
    } else {
      log.info({event::kDriverSkipped, "skipped " + line, {{"path", checked.candidate.path.string()}}});
    }
  }
}

void report_driver(const DriverRequest& request) {
  if (has_reported.exchange(true)) return;
  const Log& log = context().log;
  const Decision& decision = driver().decision;
  log_skipped_drivers(decision);
  if (!driver().library())
    return log.detail("found no driver library, so the program is told that there is no GPU");
  if (is_replacement(decision.choice)) {
    log_replacement(decision, request);
  } else {
    log_driver(decision, event::kDriverChosen, Effect::none);
  }
  // A program that fails to look up a newer function gets an error that names the shim's file. The shim does
  // not see that lookup, so this is said beforehand.
  const std::string later = log.shows(LogLevel::debug) ? words::functions_lacking_in(driver().cuda()) : "";
  if (!later.empty()) log.debug(later);
}

void observe_driver_choice(const DriverRequest& request) {
  const Decision& decision = the_observed_decision.get([&] { return decide_for(request); });
  if (has_observed.exchange(true)) return;
  if (is_replacement(decision.choice)) log_replacement(decision, request);
  // With no library to open, the program will not get as far as cuInit.
  if (!decision.choice.selected()) note_failed_init(decision, CUDA_ERROR_NO_DEVICE);
}

const Decision* decision_when_on() {
  if (const Decision* observed = the_observed_decision.peek()) return observed;
  return loaded_driver() ? &driver().decision : nullptr;
}

bool would_replace_driver() {
  const Decision* observed = the_observed_decision.peek();
  return observed && is_replacement(observed->choice);
}

bool is_driver_a_preference() { return major_passed_over.load() != 0; }

void note_driver_was_needed() {
  if (major_passed_over.exchange(0) != 0)
    log_driver(*decision_when_on(), event::kDriverReplaced, Effect::rescue);
}

void note_runtime_major(int major) {
  if (major > major_passed_over.load() && serves_runtime(*decision_when_on(), major))
    note_driver_was_needed();
}

}  // namespace cudashim::hooks
