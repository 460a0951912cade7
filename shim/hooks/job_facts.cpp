// The facts of this process for the log. Declared in process.h.
#include "loader/driver/job_facts.h"

#include "loader/support/text.h"
#include "shim/hooks/driver.h"
#include "shim/hooks/handle_map.h"
#include "shim/hooks/process.h"

namespace cudashim::hooks {
namespace {

// A program that sets its title in `ps` overwrites these, and leaves empty words after the title.
std::vector<std::string> own_command() {
  std::vector<std::string> words;
  const std::string text = read_part(Fd(open("/proc/self/cmdline", O_RDONLY | O_CLOEXEC)), 0, 1 << 14);
  for (std::size_t start = 0; start < text.size() && text[start] != '\0'; start += words.back().size() + 1)
    words.emplace_back(text.c_str() + start);
  return words;
}

}  // namespace

JobFacts facts_of_this_job(const LogRecord& record) {
  // One library may have a line for each of its thousand modules.
  JobFacts facts = *HandleMap<std::string, const JobFacts>::get_or_make(record.file_at_fault.native(), [&] {
    JobFacts lasting;
    const Path program = running_program();
    add_python(program, own_command(), lasting);
    // After a title has replaced the words, the kernel still knows a script that was run by its own name.
    const char* executed = executed_file();
    if (lasting.script.empty() && !lasting.python_environment.empty() && executed &&
        Path(executed).filename() != program.filename())
      lasting.script = executed;
    add_package(record.file_at_fault, lasting);
    return lasting;
  });
  const Decision* decision = decision_when_on();
  const CheckedCandidate* library = decision ? decision->choice.selected() : nullptr;
  std::vector<Gpu> gpus = gpus_named_by_driver();
  if (gpus.empty() && library && library->probe) gpus = library->probe->gpus;
  add_hardware(decision ? decision->node : inspect_node(), std::move(gpus), facts);
  // Under gVisor and WSL the kernel module has no version to read.
  if (facts.driver.empty() && library && library->kind == DriverKind::native &&
      library->candidate.file.version)
    facts.driver = library->candidate.file.version->str();
  return facts;
}

}  // namespace cudashim::hooks
