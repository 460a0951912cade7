// Tells the user why a program has no GPU: cuInit has failed, or the CUDA runtime is a major version ahead of
// the driver. Under CUDASHIM_REQUIRE_GPU it ends the process too.
#include <unistd.h>

#include <cstdio>

#include "loader/advice/run_time.h"
#include "loader/ldso/loaded_objects.h"
#include "loader/libraries/runtimes.h"
#include "shim/hooks/driver.h"
#include "shim/hooks/hooks.h"
#include "shim/hooks/process.h"
#include "tables/releases.h"

namespace cudashim::hooks {
namespace {

WarnOnce warn_of_missing_gpu;

void complain(const Diagnosis& diagnosis, Event event, int error, bool is_worth_a_warning,
              const Path& file_at_fault = {}) {
  const bool requires_gpu = context().settings.require_gpu;
  const std::string line = words::no_gpu(diagnosis, requires_gpu, mode());
  const LogRecord record{event, line, {{"error", error}}, Effect::none, file_at_fault};
  if (requires_gpu && mode() == Mode::on) {
    // A job must not end without a word.
    context().log.write_anyway(LogLevel::error, record);
    // Not exit(): the caller may hold locks that its destructors need.
    fflush(nullptr);
    _exit(1);
  }
  if (is_worth_a_warning || requires_gpu) {
    warn_of_missing_gpu(record);
  } else {
    context().log.info(record);
  }
}

}  // namespace

void note_result_of_init(CUresult result, unsigned flags) {
  if (result == CUDA_SUCCESS) note_cuda_has_started();
  // Other flags are the caller's mistake. A replacement has been logged already, and the outcome `failed` is
  // for what cudashim could not have helped.
  if (result != CUDA_SUCCESS && flags == 0 && !would_replace_driver())
    note_failed_init(*decision_when_on(), result);
}

void note_failed_init(const Decision& decision, CUresult result) {
  const Diagnosis diagnosis = diagnose(decision, inspect_host(decision.node), result);
  const bool is_failure = diagnosis.status == Diagnosis::Status::broken || context().settings.require_gpu;
  complain(diagnosis, is_failure ? event::kInitFailed : event::kNoGpu, result, diagnosis.is_worth_a_warning);
}

void note_possible_runtime(const char* text) {
  const Decision& decision = *decision_when_on();
  const CudaVersion cuda =
      would_replace_driver() ? decision.choice.cuda().value_or(CudaVersion{}) : driver().cuda();
  const bool may_be_too_new = cuda.major != 0 && cuda.major < releases().back().cuda.major;
  if (!may_be_too_new && !is_driver_a_preference()) return;
  const int major = runtime_major_around(text);
  note_runtime_major(major);
  if (!may_be_too_new || major <= cuda.major) return;
  const bool has_gpu = decision.node.expects_gpu();
  complain(diagnose_newer_major(decision, cuda, major,
                                situation_of(decision, {}, context().installation.command())),
           has_gpu || context().settings.require_gpu ? event::kRuntimeTooNew : event::kNoGpu, 35, has_gpu,
           ldso::origin_of(text).file);
}

}  // namespace cudashim::hooks
