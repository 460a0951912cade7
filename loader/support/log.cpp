// Messages are rare, so each one gets a logger of its own. Between messages no descriptor or lock is
// held that the host could close or fork with, and a forked child's %p is its own.
#include "loader/support/log.h"

#define SPDLOG_PREVENT_CHILD_FD
#define SPDLOG_NO_TLS
#define SPDLOG_NO_THREAD_ID
#include <spdlog/logger.h>
#include <spdlog/sinks/basic_file_sink.h>
#include <unistd.h>

#include "loader/support/host.h"
#include "loader/support/write_signals.h"

namespace cudashim {
namespace {

std::string rank() {
  // An MPI launcher inside a Slurm job inherits a SLURM_PROCID that is not the rank's own.
  for (const char* name : {"OMPI_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK", "SLURM_PROCID"}) {
    if (const auto value = environment(name)) return *value;
  }
  return "0";
}

// Not the stream stderr, whose buffer and orientation are the host's.
class DescriptorSink : public spdlog::sinks::base_sink<spdlog::details::null_mutex> {
  void sink_it_(const spdlog::details::log_msg& message) override {
    spdlog::memory_buf_t line;
    formatter_->format(message, line);
    write_all(STDERR_FILENO, {line.data(), line.size()});
  }
  void flush_() override {}
};

void emit(const spdlog::sink_ptr& sink, const char* pattern, std::string_view message) {
  spdlog::logger logger("cudashim", sink);
  logger.set_pattern(pattern);
  logger.set_error_handler([](const std::string& why) { throw spdlog::spdlog_ex(why); });
  logger.flush_on(spdlog::level::info);
  logger.log(spdlog::level::info, spdlog::string_view_t(message.data(), message.size()));
}

}  // namespace

std::string log_file_name(std::string_view pattern) {
  std::string name;
  for (; !pattern.empty(); pattern.remove_prefix(1)) {
    const std::string_view field = pattern.substr(0, 2);
    if (field == "%h") {
      name += host_name();
    } else if (field == "%p") {
      name += std::to_string(getpid());
    } else if (field == "%r") {
      name += rank();
    } else {
      name += pattern.front();
      if (field != "%%") continue;
    }
    pattern.remove_prefix(1);
  }
  return name;
}

void Log::write(LogLevel level, std::string_view message) const {
  if (!shows(level)) return;
  const NoWriteSignals no_signals;
  std::string line(message);
  if (!file_pattern_.empty()) {
    try {
      emit(std::make_shared<spdlog::sinks::basic_file_sink_st>(log_file_name(file_pattern_)),
           "%Y-%m-%d %T.%e %n[%P]: %v", message);
      return;
    } catch (const spdlog::spdlog_ex& error) {
      line += std::string(" (CUDASHIM_LOG_FILE: ") + error.what() + ')';
    }
  }
  emit(std::make_shared<DescriptorSink>(), "%n: %v", line);
}

}  // namespace cudashim
