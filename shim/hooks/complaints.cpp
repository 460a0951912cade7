#include <unistd.h>

#include <cstdio>

#include "loader/driver/diagnosis.h"
#include "loader/libraries/runtimes.h"
#include "shim/hooks/driver.h"
#include "shim/hooks/hooks.h"
#include "shim/hooks/process.h"
#include "tables/releases.h"

namespace cudashim::hooks {
namespace {

WarnOnce warn_of_missing_gpu;

void complain(const Diagnosis& diagnosis, Event event, int error, bool is_worth_a_warning) {
  const std::string line = diagnosis.cause + ". " + diagnosis.remedy + (diagnosis.remedy.empty() ? "" : " ") +
                           "`cudashim doctor` has the details.";
  LogRecord record{event, line, {{"error", error}}};
  if (context().settings.require_gpu) {
    const std::string last_words = "stopping, since CUDASHIM_REQUIRE_GPU is set: " + line;
    record.message = last_words;
    // A job must not end without a word.
    context().log.write_anyway(LogLevel::error, record);
    // Not exit(): the caller may hold locks that its destructors need.
    fflush(nullptr);
    _exit(1);
  }
  if (is_worth_a_warning) {
    warn_of_missing_gpu(record);
  } else {
    context().log.info(record);
  }
}

}  // namespace

void note_failed_init(CUresult result) {
  const Decision& decision = driver().decision;
  const Diagnosis diagnosis = diagnose(decision, inspect_host(decision.node), result);
  const bool is_failure = diagnosis.status == Diagnosis::Status::broken || context().settings.require_gpu;
  complain(diagnosis, is_failure ? event::kInitFailed : event::kNoGpu, result, diagnosis.is_worth_a_warning);
}

void note_possible_runtime(const char* text) {
  if (!loaded_driver() || context().settings.disable) return;
  const CudaVersion cuda = driver().cuda();
  if (cuda.major == 0 || cuda.major >= releases().back().cuda.major) return;
  const int major = runtime_major_around(text);
  if (major <= cuda.major) return;
  const Decision& decision = driver().decision;
  const bool has_gpu = decision.node.expects_gpu();
  const NewerMajor problem{cuda, major, {}, context().installation.command()};
  complain(diagnose_newer_major(decision, problem),
           has_gpu || context().settings.require_gpu ? event::kRuntimeTooNew : event::kNoGpu, 35, has_gpu);
}

}  // namespace cudashim::hooks
