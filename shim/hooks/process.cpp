// Holds the process's context and what the front has given, and warns once of settings that were ignored.
#include "shim/hooks/process.h"

#include "loader/ldso/loader_lock.h"
#include "loader/support/once.h"

namespace cudashim::hooks {
namespace {

struct Process {
  Mode mode;
  Context context;
  FrontApi front;
};

Once<Process> process;
std::atomic<bool> has_warned;

}  // namespace

void start_core(const Path& core_file, const FrontApi& front) {
  process.get([&] {
    Context as_set(Installation::around(core_file), *front.standard_error);
    as_set.log.find_job_facts = facts_of_this_job;
    return Process{as_set.settings.mode, as_set.without_observing(), front};
  });
  if (has_warned.exchange(true)) return;
  for (const std::string& warning : context().settings.warnings)
    context().log.warn({event::kSettingIgnored, warning});
}

Mode mode() { return process.peek()->mode; }

const Context& context() { return process.peek()->context; }

const FrontApi& front() { return process.peek()->front; }

}  // namespace cudashim::hooks

void cudashim::ldso::run_with_loader_lock(void (*work)(const void* data), const void* data) {
  hooks::front().run_with_loader_lock(work, data);
}
