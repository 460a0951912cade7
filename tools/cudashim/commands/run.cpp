// `cudashim run` and `cudashim env`.
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <iostream>
#include <span>

#include "loader/advice/libraries.h"
#include "loader/driver/companions.h"
#include "loader/driver/job_facts.h"
#include "loader/libraries/installed.h"
#include "loader/support/additions.h"
#include "loader/support/child.h"
#include "loader/support/text.h"
#include "tools/cudashim/commands/commands.h"
#include "tools/cudashim/launch/environment.h"

namespace cudashim::cli {
namespace {

enum class Syntax : std::uint8_t { sh, csh, fish };

Syntax syntax_of(const std::string& shell) {
  const std::string name = lowercase(trim(Path(shell).filename().native()));
  if (name == "fish") return Syntax::fish;
  if (name == "csh" || name == "tcsh") return Syntax::csh;
  if (name == "sh" || name == "bash" || name == "zsh" || name == "ksh" || name == "dash") return Syntax::sh;
  throw WrongUse("--shell " + name + " is not supported; choose sh, bash, zsh, ksh, dash, fish, csh or tcsh");
}

// An empty value unsets the variable. The semicolon is needed because csh's backquotes join the lines.
std::string assignment(Syntax syntax, const std::string& name, const std::string& value) {
  if (syntax == Syntax::fish)
    return value.empty() ? "set -e " + name + ';' : "set -gx " + name + " '" + escaped(value, "\\'") + "';";
  if (syntax == Syntax::csh)
    return value.empty() ? "unsetenv " + name + ';'
                         : "setenv " + name + ' ' + escaped(shell_word(value), "!\n") + ';';
  return value.empty() ? "unset " + name + ';' : "export " + name + '=' + shell_word(value) + ';';
}

// LD_PRELOAD cannot hold a space or a colon, but the program can inherit a descriptor of the directory.
std::string preload_name(const Path& file) {
  if (file.native().find_first_of(": ") == std::string::npos) return file;
  const int directory = open(file.parent_path().c_str(), O_PATH | O_DIRECTORY);
  return fmt::format("/proc/self/fd/{}/{}", directory, file.filename().string());
}

// The system loader looks for an executable's own libraries before the shim can do anything, so they are
// preloaded.
void preload_libraries(Context context, const std::vector<std::string>& command) {
  const std::string& program = command.front();
  const Context when_on = context.without_observing();
  const Settings& settings = when_on.settings;
  const Application application = Application::started_as(program);
  const bool is_found =
      !application.files.empty() && application.files.front().filename() == Path(program).filename();
  if (!is_found || settings.libraries_in_force() == LibraryPolicy::off) return;
  const Path& file = application.files.front();
  context.log.find_job_facts = [&](const LogRecord& record) {
    JobFacts facts;
    add_hardware(inspect_node(), {}, facts);
    add_python(file, command, facts);
    add_package(record.file_at_fault, facts);
    return facts;
  };
  InstalledLibraries installed(settings, ldso::NewProgram{file.c_str()},
                               [&] { return newest_cuda_on_offer(when_on); });
  installed.find_beside_driver = [&] { return libraries_beside_driver(when_on, installed.loader); };
  const LibraryPlan plan = plan_libraries({file}, installed);
  if (plan.files.empty()) {
    if (plan.problems.empty()) return;
    const LibraryProblem& problem = plan.problems.front();
    context.log.warn({event::kLibraryFailed,
                      explain(problem, installed, context.installation.command()),
                      {{"library", problem.soname}},
                      Effect::none,
                      problem.user});
    return;
  }
  log_cure(context.log, program, plan);
  if (context.settings.mode == Mode::observe) return;
  std::vector<std::string> names = mapped(std::span(plan.files).first(plan.files.size() - 1),
                                          [](const Path& library) { return preload_name(library); });
  setenv(kPreloadedOnce, join(names, ":").c_str(), 1);
  setenv("LD_PRELOAD", (environment("LD_PRELOAD").value_or("") + ':' + join(names, ":")).c_str(), 1);
}

}  // namespace

int env(const Context& context, const std::string& shell, bool unset) {
  const Syntax syntax = syntax_of(shell);
  for (const auto& [variable, value] : unset ? environment_without_shim() : shim_environment(context))
    std::cout << assignment(syntax, variable, value) << '\n';
  return kFine;
}

int python_variables(const Context& context, const std::string& python, const std::string& occasion) {
  if (occasion == "mode") {
    if (context.settings.mode != Mode::on) std::cout << "CUDASHIM_DISABLE=1" << '\0';
    return kFine;
  }
  for (const auto& [variable, value] : shim_environment(context, python, occasion == "import"))
    std::cout << variable << '=' << value << '\0';
  return kFine;
}

int run(const Context& context, const std::vector<std::string>& command) {
  if (command.empty())
    throw WrongUse("no command was given; write it like this: cudashim run -- python train.py");
  const Variables variables = shim_environment(context, command.front());
  for (const auto& [name, value] : variables) setenv(name.c_str(), value.c_str(), 1);
  if (!variables.empty()) preload_libraries(context, command);
  execvp(command.front().c_str(), pointers_to(command).data());
  const int error = errno;
  std::cerr << "cudashim: cannot run " << printable(command.front()) << ": " << strerror(error) << '\n';
  return error == ENOENT ? 127 : 126;  // as a shell does
}

}  // namespace cudashim::cli
