// What the core knows of the process that it was loaded into.
#pragma once

#include <atomic>

#include "loader/support/context.h"
#include "shim/core_api.h"
#include "shim/no_cancellation.h"

namespace cudashim::hooks {

void start_core(const Path& core_file, const FrontApi& front);
// core.cpp chooses the hooks by it. After that it only matters for what is logged.
Mode mode();
// Under CUDASHIM_OBSERVE it has the settings that would hold without that, so that decisions come out the
// same.
const Context& context();
const FrontApi& front();
inline const LibcLoader& libc() { return front().libc; }

// job_facts.cpp
JobFacts facts_of_this_job(const LogRecord& record);

// A warning the first time, and an info line after that.
class WarnOnce {
 public:
  void operator()(const LogRecord& record) {
    context().log.write(said_.exchange(true) ? LogLevel::info : LogLevel::warn, record);
  }

 private:
  std::atomic<bool> said_{false};
};

// No exception may cross into the application. Ours mean that memory ran out, or a bug; either way the
// application should get what it would without us.
template <class Work, class Fallback>
auto guarded(Work work, Fallback fallback) {
  const NoCancellation no_cancellation;
  try {
    return work();
  } catch (const std::exception&) {
    return fallback();
  }
}

template <class Work>
void guarded(Work work) {
  guarded(work, [] {});
}

}  // namespace cudashim::hooks
