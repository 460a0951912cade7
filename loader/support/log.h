// cudashim's messages, as text or JSON lines, on standard error or in the file that CUDASHIM_LOG_FILE names.
// Each record carries an event from events.h, so that a script can count them without parsing the words.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "loader/support/events.h"
#include "loader/support/settings.h"
#include "loader/support/standard_error.h"

namespace cudashim {

// While observing, the message of a repair starts with this.
inline constexpr std::string_view kNotDone = "not done, since CUDASHIM_OBSERVE is set: ";

struct LogRecord {
  // Not a std::variant: GCC 12's destroys a string that it never made, if copying one runs out of memory.
  struct Field {
    Field(const char* its_name, std::string its_text) : name(its_name), text(std::move(its_text)) {}
    Field(const char* its_name, int its_number) : name(its_name), number(its_number) {}

    const char* name;
    std::string text;
    std::optional<int> number;
  };

  Event event;
  std::string_view message;
  // Only the JSON format shows them.
  std::vector<Field> fields = {};
  Effect effect = Effect::none;
  // The file whose code or needs are the cause; empty if there is none, or it is unknown.
  Path file_at_fault = {};
};

// Whose job a line with an outcome is about. A field is empty if it is unknown.
struct JobFacts {
  std::string gpu;
  std::string arch;
  std::string driver;
  std::string python_environment;
  std::string script;
  std::string package;
  std::string package_version;
};

class Log {
 public:
  Log(const Settings& settings, const StandardError& standard_error)
      : level_(settings.mode == Mode::observe && settings.log == LogLevel::warn ? LogLevel::repairs
                                                                                : settings.log),
        format_(settings.log_format),
        file_pattern_(settings.log_file),
        label_(settings.log_label),
        uses_syslog_(settings.log_syslog),
        is_observing_(settings.mode == Mode::observe),
        standard_error_(standard_error) {}

  // The level `repairs` adds the lines that have an outcome. It is the default while observing.
  bool shows(LogLevel level, const Event& about = event::kDetail) const;
  void write(LogLevel level, const LogRecord& record) const;

  void warn(const LogRecord& record) const { write(LogLevel::warn, record); }
  void info(const LogRecord& record) const { write(LogLevel::info, record); }
  void detail(std::string_view message) const { info({event::kDetail, message}); }
  void debug(std::string_view message) const { write(LogLevel::debug, {event::kDetail, message}); }

  // Whatever the level is set to.
  void write_anyway(LogLevel level, const LogRecord& record) const;

  // It is asked only for a JSON line with an outcome, so other processes pay nothing for it.
  std::function<JobFacts(const LogRecord&)> find_job_facts;

 private:
  std::string json_text(LogLevel level, const LogRecord& record, const std::string& message) const;

  LogLevel level_;
  LogFormat format_;
  std::string file_pattern_;
  std::string label_;
  bool uses_syslog_;
  bool is_observing_;
  StandardError standard_error_;
};

// Fills in %h, %j, %p, %r and %%.
std::string log_file_name(std::string_view pattern);

}  // namespace cudashim
