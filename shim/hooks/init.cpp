// The hook for cuInit, with which a program starts CUDA. It explains a failure. It also watches a compat
// driver's first call, so that later processes stop trusting a probe that turns out wrong.
#include "shim/hooks/driver.h"
#include "shim/hooks/hooks.h"
#include "shim/hooks/process.h"

namespace cudashim::hooks {
namespace {

std::atomic<bool> has_called_init;

CUresult init_and_watch(unsigned flags) {
  const CheckedCandidate* library = driver().library();
  const bool was_probed = driver().is(DriverKind::compat) && library->probe && library->probe->works();
  if (!was_probed || has_called_init.exchange(true)) return driver().init(flags);
  std::optional<CUresult> result;
  guarded([&] {
    watch_first_init(context().settings, driver().decision.node, library->candidate.path, *library->probe,
                     [&] { return result.emplace(driver().init(flags)); });
  });
  return result ? *result : driver().init(flags);
}

CUresult init(unsigned flags) {
  const CUresult result = init_and_watch(flags);
  guarded([&] { note_result_of_init(result, flags); });
  return result;
}

}  // namespace

std::vector<Hook> init_hooks() { return {{"cuInit", erased(init)}}; }

}  // namespace cudashim::hooks
