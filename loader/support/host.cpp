// Reads the environment through secure_getenv, so that a setuid program takes no settings from its caller.
#include "loader/support/host.h"

#include <sys/auxv.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>

#include "loader/support/text.h"

namespace cudashim {
namespace {

// A name with a slash may be relative to a directory that the program has left; the shell's $PWD still names
// it.
std::vector<Path> files_named(const char* name) {
  if (!name || is_setuid()) return {};
  if (!contains(name, "/")) return find_on_path(name);
  std::error_code ignored;
  return {environment("PWD").value_or("/") / Path(name), std::filesystem::absolute(name, ignored)};
}

// What follows "#!" in a script; else empty.
std::string interpreter_of(const char* script) {
  for (const Path& file : files_named(script)) {
    const std::string start = read_part(open_regular(file.c_str()), 0, 256);
    const std::vector<std::string_view> words = split(start, "#! \t\r\n");
    if (start.starts_with("#!") && !words.empty()) return std::string(words.front());
  }
  return "";
}

}  // namespace

std::optional<std::string> environment(const char* name) {
  const char* value = secure_getenv(name);
  if (!value || trim(value).empty()) return std::nullopt;
  return std::string(trim(value));
}

bool is_setuid() { return getauxval(AT_SECURE) != 0; }

std::string host_name() {
  utsname names{};
  uname(&names);
  return names.nodename;
}

// Not by getpwuid, which loads NSS modules into the program, and can wait for a directory server. A user whom
// only such a server knows is named in the job's variables.
std::string user_name() {
  std::string number = std::to_string(geteuid());
  constexpr std::size_t kLargestFile = std::size_t{64} << 20;
  const std::string accounts = read_file("/etc/passwd", kLargestFile).value_or("");
  for (const std::string_view line : split(accounts, "\n")) {
    const std::size_t name_end = line.find(':');
    const std::size_t password_end = line.find(':', name_end + 1);
    if (line.substr(password_end + 1).starts_with(number + ':')) return std::string(line.substr(0, name_end));
  }
  for (const char* variable : {"SLURM_JOB_USER", "USER", "LOGNAME"}) {
    if (auto name = environment(variable)) return *name;
  }
  return number;
}

std::optional<std::string> job_id() {
  for (const char* name : {"SLURM_JOB_ID", "SLURM_JOBID", "PBS_JOBID", "LSB_JOBID"}) {
    if (auto id = environment(name)) return id;
  }
  return std::nullopt;
}

const char* executed_file() {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the auxiliary vector holds addresses as integers
  return reinterpret_cast<const char*>(getauxval(AT_EXECFN));
}

Path running_program() {
  const auto program_named = [](const char* name) -> std::optional<Path> {
    for (const Path& file : files_named(name)) {
      if (same_file(file, "/proc/self/exe")) return file.lexically_normal();
    }
    return std::nullopt;
  };
  if (const auto program = program_named(executed_file())) return *program;
  // For a script, this is its interpreter, unless the program has overwritten it with a title.
  if (const auto program = program_named(program_invocation_name)) return *program;
  return program_named(interpreter_of(executed_file()).c_str()).value_or(real_path("/proc/self/exe"));
}

std::vector<Path> find_on_path(const std::string& program) {
  std::vector<Path> found;
  const std::string path = environment("PATH").value_or("");
  for (const std::string_view directory : split(path, ":")) {
    const Path file = Path(directory) / program;
    if (file.is_absolute() && access(file.c_str(), X_OK) == 0) found.push_back(file);
  }
  return found;
}

std::optional<Path> xdg_directory(const char* variable, const char* below_home) {
  // The XDG specification says to ignore a relative path.
  if (const auto value = environment(variable); value && value->starts_with('/')) return *value;
  if (const auto home = environment("HOME"); home && home->starts_with('/')) return Path(*home) / below_home;
  return std::nullopt;
}

}  // namespace cudashim
