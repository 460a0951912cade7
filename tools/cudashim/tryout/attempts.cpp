// A child gets its request in a file, and answers in another; cudashim_try/run.py is the other side.
#include "tools/cudashim/tryout/attempts.h"

#include <spawn.h>
#include <sys/wait.h>

#include <cstring>
#include <fstream>
#include <iostream>
#include <nlohmann/json.hpp>
#include <thread>

#include "loader/advice/findings.h"
#include "loader/libraries/installed.h"
#include "loader/libraries/names.h"
#include "tables/architectures.h"
#include "tools/cudashim/support/terminal.h"

namespace cudashim::cli {
namespace {

using Clock = std::chrono::steady_clock;

// Each framework takes a gigabyte or more.
constexpr std::size_t kMostAtOnce = 4;
// The empty entry would let a file in the working directory stand in for a package.
constexpr const char* kStartProgram =
    "import sys; sys.path[:] = [*filter(None, sys.path), sys.argv.pop(1)]; from cudashim_try.main import "
    "main; main()";

Json sonames_by_major() {
  Json all;
  for (int major = kOldestLibraryMajor; major <= kNewestLibraryMajor; ++major) {
    for (const NvidiaLibrary& library : kNvidiaLibraries) {
      if (const std::string soname = soname_for(library, major); !soname.empty())
        all[std::to_string(major)][library.stem] = soname;
    }
  }
  return all;
}

// A line that a crash has cut is left out.
std::vector<Json> json_lines_of(const Path& path) {
  const MappedFile file(path);
  std::vector<Json> lines = mapped(split(file.bytes(), "\n"),
                                   [](std::string_view line) { return Json::parse(line, nullptr, false); });
  std::erase_if(lines, [](const Json& line) { return !line.is_object(); });
  return lines;
}

void read_failure(const Json& line, Attempt& attempt) {
  attempt.error = line.at("error");
  attempt.traceback = line.value("traceback", "");
  attempt.needs_other_build = line.value("needs_other_build", false);
  attempt.pip_requirement = line.value("with_pip", "");
  attempt.unloadable_file = line.value("file", "");
  for (const Json& library : line.value("libraries", Json::array()))
    attempt.wanted_libraries.push_back({library.at("name"), library.value("cuda", 0),
                                        library.value("oldest", ""), library.value("only", false)});
  const auto linker = CudaVersion::parse(line.value("linker", ""));
  if (const auto compiler = CudaVersion::parse(line.value("compiler", "")); linker && compiler) {
    attempt.error += '\n' + words::linker_older_than_compiler(*linker, *compiler).cause + '.';
    attempt.wanted_libraries = {words::cure_for_older_linker(*linker, *compiler)};
  }
}

// `ending` says how the process ended, for the case that its report breaks off.
Attempt read_attempt(const Path& directory, const std::string& ending) {
  constexpr std::size_t kLongestOutput = 8000;
  Attempt attempt;
  std::string step = "start";
  std::string being_loaded;
  bool has_ended = false;
  for (const Json& line : json_lines_of(directory / "report")) {
    step = line.value("started", step);
    being_loaded = line.value("loading", being_loaded);
    has_ended |= line.contains("end") || line.contains("error");
    attempt.stopped_because = line.value("end", attempt.stopped_because);
    attempt.loaded_libraries = line.value("loaded", attempt.loaded_libraries);
    attempt.versions.merge(line.value("versions", decltype(attempt.versions)()));
    if (line.contains("passed") && std::ranges::count(attempt.passed_steps, step) == 0)
      attempt.passed_steps.push_back(step);
    if (line.contains("warning")) attempt.warnings.push_back(line.at("warning"));
    if (line.contains("missing")) attempt.missing_libraries.push_back(line.at("missing"));
    if (line.contains("error")) read_failure(line, attempt);
  }
  const MappedFile output(directory / "output");
  attempt.output =
      output.bytes().substr(output.bytes().size() - std::min(output.bytes().size(), kLongestOutput));
  if (!has_ended) attempt.error = fmt::format("Python {}\n{}", ending, trim(attempt.output));
  if (!being_loaded.empty())
    attempt.warnings.push_back(
        fmt::format("{} does not load: Python {}", Path(being_loaded).filename().string(), ending));
  if (attempt.has_failed()) attempt.failed_step = step;
  for (const Json& line : json_lines_of(directory / "log")) {
    const std::string level = line.value("level", "");
    if (level == "warn" || level == "error") attempt.complaints.push_back(line.value("message", ""));
    if (line.value("effect", Json()) == "rescue") attempt.repairs.push_back(line.value("message", ""));
  }
  return attempt;
}

}  // namespace

AttemptRunner::AttemptRunner(const Context& context, const TriedEnvironment& environment,
                             AttemptOptions options)
    : context_(context), environment_(environment), options_(options) {}

Path AttemptRunner::directory_of(const Child& child) const {
  return scratch_.path() / fmt::format("{}-{}", child.index, child.has_cudashim ? "cudashim" : "bare");
}

void AttemptRunner::spawn(Child& child) const {
  const Subject& subject = results_[child.index].subject;
  const Path directory = directory_of(child);
  create_directory(directory);
  std::vector<Path> extensions =
      subject.modules.empty() ? std::vector<Path>() : environment_.shared_libraries_of(*subject.package);
  std::erase_if(extensions, [](const Path& file) { return !is_extension_module(file.native()); });
  const Release* first = options_.gpu ? first_toolkit_for(*options_.gpu) : nullptr;
  const Json request{{"program", subject.program},
                     {"modules", subject.modules},
                     {"extensions", extensions},
                     {"gpu", options_.gpu ? Json(options_.gpu->number) : Json()},
                     {"first_toolkit", first ? first->cuda.str() : ""},
                     {"computes", options_.computes},
                     {"sonames", sonames_by_major()},
                     {"lock_file", scratch_.path() / "gpu"},
                     {"output_file", directory / "output"},
                     {"report_file", directory / "report"}};
  if (!(std::ofstream(directory / "request")
        << request.dump(-1, ' ', true, Json::error_handler_t::replace) << std::flush))
    throw std::system_error(errno, std::generic_category(), "cannot write in " + directory.string());

  // -B, because trying an environment must not change it.
  std::vector<std::string> command{
      environment_.python,  "-Bu",
      "-Xfaulthandler",     "-c",
      kStartProgram,        context_.installation.prefix / "share/cudashim/python",
      directory / "request"};
  if (child.has_cudashim) command.insert(command.begin(), {context_.installation.running, "run", "--"});
  EnvironmentChanges changes = child.has_cudashim
                                   ? EnvironmentChanges{{"CUDASHIM_LOG", "info"},
                                                        {"CUDASHIM_LOG_FORMAT", "json"},
                                                        {"CUDASHIM_LOG_FILE", directory / "log"},
                                                        {"CUDASHIM_LOG_SYSLOG", "0"},
                                                        {"CUDASHIM_REQUIRE_GPU", "0"}}
                                   : without_cudashim();
  // A kernel from an earlier run would hide a broken compiler. And other jobs may be using the GPU's memory.
  changes.insert({{"TMPDIR", directory},
                  {"TRITON_CACHE_DIR", directory / "triton"},
                  {"CUPY_CACHE_DIR", directory / "cupy"},
                  {"XLA_PYTHON_CLIENT_PREALLOCATE", "false"},
                  {"TF_FORCE_GPU_ALLOW_GROWTH", "true"}});

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  const Path output = directory / "output";
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output.c_str(), O_WRONLY | O_CREAT | O_APPEND,
                                   0600);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  posix_spawnattr_t own_group;
  posix_spawnattr_init(&own_group);
  posix_spawnattr_setflags(&own_group, POSIX_SPAWN_SETPGROUP);
  const std::vector<std::string> variables = child_environment(changes);
  const int error = posix_spawn(&child.id, command.front().c_str(), &actions, &own_group,
                                pointers_to(command).data(), pointers_to(variables).data());
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot run " + command.front());
  child.deadline = Clock::now() + options_.time_limit;
  std::cerr << "Trying " << printable(subject.name())
            << (child.has_cudashim ? " again, with cudashim\n" : "\n");
}

// A second attempt takes as long as the first, and most frameworks have an extension for something that is
// not installed.
bool AttemptRunner::may_be_cured(const Attempt& bare) const {
  if (bare.has_failed() || bare.warnings.size() > bare.missing_libraries.size()) return true;
  InstalledLibraries installed(context_.settings, ldso::NewProgram{environment_.python.c_str()});
  return std::ranges::any_of(bare.missing_libraries, [&](const std::string& name) {
    return name.empty() || name == "libcuda.so.1" || is_released_with_driver(name.c_str()) ||
           installed.has_copy_of(name);
  });
}

// False if it is still at work.
bool AttemptRunner::collect(const Child& child) {
  int status = 0;
  const bool has_ended = waitpid(child.id, &status, WNOHANG) != 0;
  if (!has_ended && Clock::now() < child.deadline) return false;
  // This is not waited for, because a process that is stuck in the GPU's kernel module never dies.
  kill(-child.id, SIGKILL);
  std::string ending =
      fmt::format("was stopped after {} seconds; --time-limit allows more", options_.time_limit.count());
  if (has_ended)
    ending = WIFSIGNALED(status) ? fmt::format("crashed ({})", strsignal(WTERMSIG(status)))
                                 : fmt::format("exited with status {}", WEXITSTATUS(status));
  Attempts& result = results_[child.index];
  Attempt& attempt = child.has_cudashim ? result.with_cudashim.emplace() : result.bare;
  attempt = read_attempt(directory_of(child), ending);
  if (!child.has_cudashim && may_be_cured(attempt)) waiting_.push_back({child.index, true});
  return true;
}

void AttemptRunner::start_waiting() {
  for (; !waiting_.empty() && running_.size() < kMostAtOnce; waiting_.pop_front())
    spawn(running_.emplace_back(waiting_.front()));
}

void AttemptRunner::start(const std::vector<Subject>& subjects) {
  for (const Subject& subject : subjects) {
    waiting_.push_back({results_.size(), false});
    results_.push_back({subject});
  }
  start_waiting();
}

std::vector<Attempts> AttemptRunner::finish() {
  while (!running_.empty()) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
    std::erase_if(running_, [&](const Child& child) { return collect(child); });
    start_waiting();
  }
  return std::move(results_);
}

}  // namespace cudashim::cli
