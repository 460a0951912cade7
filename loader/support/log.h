#pragma once

#include <string>
#include <string_view>

#include "loader/support/settings.h"

namespace cudashim {

class Log {
 public:
  explicit Log(const Settings& settings) : level_(settings.log), file_pattern_(settings.log_file) {}

  bool shows(LogLevel level) const { return level <= level_; }
  void write(LogLevel level, std::string_view message) const;

  void error(std::string_view message) const { write(LogLevel::error, message); }
  void warn(std::string_view message) const { write(LogLevel::warn, message); }
  void info(std::string_view message) const { write(LogLevel::info, message); }
  void debug(std::string_view message) const { write(LogLevel::debug, message); }

 private:
  LogLevel level_;
  std::string file_pattern_;
};

// Fills in %h, %p, %r and %%.
std::string log_file_name(std::string_view pattern);

}  // namespace cudashim
