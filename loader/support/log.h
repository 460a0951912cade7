// cudashim's messages, as text or JSON lines, on standard error or in the file that CUDASHIM_LOG_FILE names.
// Each record carries an event from events.h, so that a script can count them without parsing the words.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "loader/support/events.h"
#include "loader/support/settings.h"
#include "loader/support/standard_error.h"

namespace cudashim {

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
};

class Log {
 public:
  Log(const Settings& settings, const StandardError& standard_error)
      : level_(settings.log),
        format_(settings.log_format),
        file_pattern_(settings.log_file),
        uses_syslog_(settings.log_syslog),
        is_observing_(settings.mode == Mode::observe),
        standard_error_(standard_error) {}

  // Observing is for the events that have an outcome, so those then show at the default level.
  bool shows(LogLevel level, const Event& about = event::kDetail) const;
  void write(LogLevel level, const LogRecord& record) const;

  void warn(const LogRecord& record) const { write(LogLevel::warn, record); }
  void info(const LogRecord& record) const { write(LogLevel::info, record); }
  void detail(std::string_view message) const { info({event::kDetail, message}); }
  void debug(std::string_view message) const { write(LogLevel::debug, {event::kDetail, message}); }

  // Whatever the level is set to.
  void write_anyway(LogLevel level, const LogRecord& record) const;

 private:
  LogLevel level_;
  LogFormat format_;
  std::string file_pattern_;
  bool uses_syslog_;
  bool is_observing_;
  StandardError standard_error_;
};

// Fills in %h, %j, %p, %r and %%.
std::string log_file_name(std::string_view pattern);

}  // namespace cudashim
