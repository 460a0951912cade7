// Where spdlog puts a line. None of its own sinks will do inside another's process: they keep a descriptor
// that the host could close, a mutex that it could fork with, or the host's own `stderr` and `openlog`. These
// open what they need for one line, write it with one call, and never wait.
#pragma once

#include <spdlog/details/null_mutex.h>
#include <spdlog/sinks/base_sink.h>

#include <functional>
#include <string>
#include <string_view>

namespace cudashim {

// Gives each formatted line to a function.
class LineSink final : public spdlog::sinks::base_sink<spdlog::details::null_mutex> {
 public:
  using Write = std::function<void(std::string_view line)>;

  LineSink(std::unique_ptr<spdlog::formatter> formatter, Write write)
      : base_sink(std::move(formatter)), write_(std::move(write)) {}

 private:
  void sink_it_(const spdlog::details::log_msg& message) override {
    spdlog::memory_buf_t line;
    formatter_->format(message, line);
    write_({line.data(), line.size()});
  }
  void flush_() override {}

  Write write_;
};

// False with errno set. `name` comes back as that of the file that was used.
bool append_to_log_file(std::string& name, std::string_view line);

// The line is lost if no daemon takes it at once.
void send_to_system_log(std::string_view line);

}  // namespace cudashim
