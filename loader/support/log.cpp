// Messages are rare, so each one gets a logger of its own, on the stack. A run that logs nothing sets nothing
// up, spdlog's registry is never made, and a forked child's %p is its own.
#include "loader/support/log.h"

#include <fmt/chrono.h>
#include <spdlog/logger.h>
#include <spdlog/pattern_formatter.h>
#include <syslog.h>
#include <unistd.h>

#include <cerrno>

#include "loader/support/host.h"
#include "loader/support/json.h"
#include "loader/support/log_sinks.h"
#include "loader/support/text.h"
#include "loader/support/write_signals.h"

namespace cudashim {
namespace {

int verbosity(LogLevel level) {
  using enum LogLevel;
  return look_up<int>(level, {{off, 0}, {error, 1}, {warn, 2}, {repairs, 3}, {info, 4}, {debug, 5}});
}

std::optional<std::string> rank() {
  // An MPI launcher inside a Slurm job inherits a SLURM_PROCID that is not the rank's own.
  for (const char* name : {"OMPI_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK", "SLURM_PROCID"}) {
    if (auto value = environment(name)) return value;
  }
  return std::nullopt;
}

std::string utc_time_now() {
  timespec now{};
  clock_gettime(CLOCK_REALTIME, &now);
  std::tm calendar{};
  gmtime_r(&now.tv_sec, &calendar);
  return fmt::format("{:%FT%T}.{:03}Z", calendar, now.tv_nsec / 1'000'000);
}

// In spdlog's notation.
constexpr const char* kForUser = "%n: %v";
constexpr const char* kForFile = "%Y-%m-%d %H:%M:%S.%e %n[%P]: %v";
constexpr const char* kAsItIs = "%v";

void log_through(const LineSink::Write& write, const std::string& pattern, std::string_view text) {
  auto formatter =
      std::make_unique<spdlog::pattern_formatter>(pattern, spdlog::pattern_time_type::local, "\n");
  spdlog::logger logger("cudashim", std::make_shared<LineSink>(std::move(formatter), write));
  // Its own handler takes a lock, and writes to the host's stream.
  logger.set_error_handler([](const std::string& /*what*/) {});
  logger.log(spdlog::level::info, spdlog::string_view_t(text.data(), text.size()));
}

// As syslog(3) starts a line, less the time, which the daemon adds.
std::string pattern_for_system_log(LogLevel level) {
  using enum LogLevel;
  const int severity =
      look_up<int>(level, {{error, LOG_ERR}, {warn, LOG_WARNING}, {info, LOG_INFO}, {debug, LOG_DEBUG}});
  return fmt::format("<{}>%n[%P]: %v", LOG_USER | severity);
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

std::string Log::json_text(LogLevel level, const LogRecord& record, const std::string& message) const {
  using enum LogLevel;
  using nlohmann::json;
  const auto or_null = [](const std::string& text) { return text.empty() ? json() : json(text); };
  const auto its_rank = rank();
  json line{{"time", utc_time_now()},
            {"level", look_up(level, {{error, "error"}, {warn, "warn"}, {info, "info"}, {debug, "debug"}})},
            {"host", host_name()},
            {"job", or_null(job_id().value_or(""))},
            {"label", or_null(label_)},
            {"rank", its_rank ? json(strtol(its_rank->c_str(), nullptr, 10)) : json()},
            {"pid", getpid()},
            {"user", user_name()},
            {"program", running_program().filename().string()},
            {"executable", real_path("/proc/self/exe").string()},
            {"cudashim", CUDASHIM_VERSION},
            {"event", record.event.name},
            {"outcome", nullptr},
            {"effect", nullptr},
            {"message", message}};
  if (record.event.outcome == Event::Outcome::repaired)
    line["outcome"] = is_observing_ ? "would_repair" : "repaired";
  if (record.event.outcome == Event::Outcome::failed) line["outcome"] = "failed";
  if (record.effect != Effect::none)
    line["effect"] = record.effect == Effect::rescue ? "rescue" : "preference";
  if (record.event.outcome != Event::Outcome::none) {
    const JobFacts facts = find_job_facts ? find_job_facts(record) : JobFacts();
    line["gpu"] = or_null(facts.gpu);
    line["arch"] = or_null(facts.arch);
    line["driver"] = or_null(facts.driver);
    line["python_environment"] = or_null(facts.python_environment);
    line["script"] = or_null(facts.script);
    line["package"] = or_null(facts.package);
    line["package_version"] = or_null(facts.package_version);
  }
  for (const LogRecord::Field& field : record.fields)
    line[field.name] = field.number ? json(*field.number) : json(field.text);
  return line.dump(-1, ' ', true, json::error_handler_t::replace);
}

bool Log::shows(LogLevel level, const Event& about) const {
  const bool has_outcome = about.outcome != Event::Outcome::none && level == LogLevel::info;
  return verbosity(has_outcome ? LogLevel::repairs : level) <= verbosity(level_);
}

void Log::write(LogLevel level, const LogRecord& record) const {
  if (shows(level, record.event)) write_anyway(level, record);
}

void Log::write_anyway(LogLevel level, const LogRecord& record) const {
  const NoWriteSignals no_signals;
  const bool is_not_done = is_observing_ && record.event.outcome == Event::Outcome::repaired;
  const std::string message = std::string(is_not_done ? kNotDone : "") + std::string(record.message);
  const bool as_json = format_ == LogFormat::json;
  const std::string text = as_json ? json_text(level, record, message) : printable(message);
  // Not to the stream stderr, whose buffer and orientation are the application's.
  const auto write_to_stderr = [&](std::string_view line) {
    if (standard_error_.takes_messages()) write_all(STDERR_FILENO, line);
  };
  if (uses_syslog_) log_through(send_to_system_log, pattern_for_system_log(level), text);
  if (file_pattern_.empty() || file_pattern_ == "/dev/stderr")
    return log_through(write_to_stderr, as_json ? kAsItIs : kForUser, text);

  std::string name = log_file_name(file_pattern_);
  std::string failure;
  const auto append = [&](std::string_view line) {
    if (!append_to_log_file(name, line))
      failure = fmt::format(" (CUDASHIM_LOG_FILE: cannot write {}: {})", name, strerror(errno));
  };
  log_through(append, as_json ? kAsItIs : kForFile, text);
  // The file is often an admin's, which the user never sees. But users are not to notice being observed.
  const bool concerns_user = (level == LogLevel::warn || level == LogLevel::error) && !is_observing_;
  if (!failure.empty() || (concerns_user && !same_file(name, "/proc/self/fd/2")))
    log_through(write_to_stderr, kForUser, printable(message + failure));
}

}  // namespace cudashim
