// Holds the process's context and libc's loader functions, and warns once of settings that were ignored.
#include "shim/hooks/process.h"

#include "loader/support/once.h"

namespace cudashim::hooks {
namespace {

struct Process {
  Context context;
  LibcLoader libc;
};

Once<Process> process;
Once<Context> the_context_when_on;
std::atomic<bool> has_warned;

}  // namespace

void start_core(const Path& core_file, const LibcLoader& loader) {
  process.get([&] { return Process{Context(Installation::around(core_file)), loader}; });
  if (has_warned.exchange(true)) return;
  for (const std::string& warning : context().settings.warnings)
    context().log.warn({event::kSettingIgnored, warning});
}

const Context& context() { return process.peek()->context; }

const Context& context_when_on() {
  return context().settings.observe ? the_context_when_on.get([] { return context().without_observing(); })
                                    : context();
}

const LibcLoader& libc() { return process.peek()->libc; }

}  // namespace cudashim::hooks
