// Messages are rare, so each one opens the file anew and is one write. Between messages no descriptor or lock
// is held that the host could close or fork with, and a forked child's %p is its own. Nothing goes through
// the stream stderr, whose buffer and orientation are the host's.
#include "loader/support/log.h"

#include <fmt/chrono.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <nlohmann/json.hpp>

#include "loader/support/host.h"
#include "loader/support/text.h"
#include "loader/support/write_signals.h"

namespace cudashim {
namespace {

int verbosity(LogLevel level) {
  using enum LogLevel;
  return look_up<int>(level, {{off, 0}, {error, 1}, {warn, 2}, {info, 3}, {debug, 4}});
}

std::optional<std::string> rank() {
  // An MPI launcher inside a Slurm job inherits a SLURM_PROCID that is not the rank's own.
  for (const char* name : {"OMPI_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK", "SLURM_PROCID"}) {
    if (auto value = environment(name)) return value;
  }
  return std::nullopt;
}

// `layout` takes the calendar time and the milliseconds.
std::string time_now(std::string_view layout, std::tm* (*to_calendar)(const std::time_t*, std::tm*)) {
  timespec now{};
  clock_gettime(CLOCK_REALTIME, &now);
  std::tm calendar{};
  to_calendar(&now.tv_sec, &calendar);
  return fmt::format(fmt::runtime(layout), calendar, now.tv_nsec / 1'000'000);
}

std::string json_line(LogLevel level, const LogRecord& record) {
  using enum LogLevel;
  using nlohmann::json;
  const auto job = job_id();
  const auto its_rank = rank();
  json line{{"time", time_now("{:%FT%T}.{:03}Z", gmtime_r)},
            {"level", look_up(level, {{error, "error"}, {warn, "warn"}, {info, "info"}, {debug, "debug"}})},
            {"host", host_name()},
            {"job", job ? json(*job) : json()},
            {"rank", its_rank ? json(strtol(its_rank->c_str(), nullptr, 10)) : json()},
            {"pid", getpid()},
            {"program", std::string(program_invocation_short_name)},
            {"event", record.event.name},
            {"outcome", nullptr},
            {"message", record.message}};
  if (record.event.outcome == Event::Outcome::repaired) line["outcome"] = "repaired";
  if (record.event.outcome == Event::Outcome::failed) line["outcome"] = "failed";
  for (const LogRecord::Field& field : record.fields)
    std::visit([&](const auto& value) { line[field.first] = value; }, field.second);
  return line.dump(-1, ' ', true, json::error_handler_t::replace) + '\n';
}

std::string line_for_user(std::string_view message) { return "cudashim: " + printable(message) + '\n'; }

std::string line_for_file(std::string_view message) {
  return fmt::format("{} cudashim[{}]: {}\n", time_now("{:%F %T}.{:03}", localtime_r), getpid(),
                     printable(message));
}

// Never waits, as it would for a FIFO that nobody reads.
Fd open_log_file(const Path& path) {
  std::error_code ignored;
  std::filesystem::create_directories(path.parent_path(), ignored);
  return Fd(open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC | O_NONBLOCK | O_NOCTTY, 0666));
}

// Where two users' patterns give the same name, as outside a job, the file is the first one's. The others
// each get one beside it, which the same wildcard finds: none-node1-uid1001.jsonl.
Fd open_own_log_file(std::string& name) {
  Fd file = open_log_file(name);
  if (file || errno != EACCES) return file;
  struct stat existing{};
  if (stat(name.c_str(), &existing) == 0 && S_ISREG(existing.st_mode) && existing.st_uid != geteuid()) {
    Path own(name);
    own.replace_filename(fmt::format("{}-uid{}{}", own.stem().string(), geteuid(), own.extension().string()));
    file = open_log_file(own);
    if (file) name = own;
  }
  if (!file) errno = EACCES;
  return file;
}

// A job's id is a file's name, and not a path.
std::string job_for_file_name() {
  std::string job = job_id().value_or("none");
  std::ranges::replace(job, '/', '_');
  return job == ".." ? "__" : job;
}

}  // namespace

std::string log_file_name(std::string_view pattern) {
  std::string name;
  for (; !pattern.empty(); pattern.remove_prefix(1)) {
    const std::string_view field = pattern.substr(0, 2);
    if (field == "%h") {
      name += host_name();
    } else if (field == "%j") {
      name += job_for_file_name();
    } else if (field == "%p") {
      name += std::to_string(getpid());
    } else if (field == "%r") {
      name += rank().value_or("0");
    } else {
      name += pattern.front();
      if (field != "%%") continue;
    }
    pattern.remove_prefix(1);
  }
  return name;
}

bool Log::shows(LogLevel level) const { return verbosity(level) <= verbosity(level_); }

void Log::write(LogLevel level, const LogRecord& record) const {
  if (shows(level)) write_anyway(level, record);
}

void Log::write_anyway(LogLevel level, const LogRecord& record) const {
  const NoWriteSignals no_signals;
  const bool as_json = format_ == LogFormat::json;
  if (file_pattern_.empty()) {
    write_all(STDERR_FILENO, as_json ? json_line(level, record) : line_for_user(record.message));
    return;
  }
  std::string name = log_file_name(file_pattern_);
  const std::string line = as_json ? json_line(level, record) : line_for_file(record.message);
  const Fd file = open_own_log_file(name);
  if (!file || !write_all(file.get(), line)) {
    write_all(STDERR_FILENO, line_for_user(fmt::format("{} (CUDASHIM_LOG_FILE: cannot write {}: {})",
                                                       record.message, name, strerror(errno))));
    return;
  }
  // The file is often an admin's, which the user never sees.
  const bool concerns_user = level == LogLevel::warn || level == LogLevel::error;
  if (concerns_user && !same_file(name, "/proc/self/fd/2"))
    write_all(STDERR_FILENO, line_for_user(record.message));
}

}  // namespace cudashim
