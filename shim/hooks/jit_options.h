#pragma once

#include <cuda.h>

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tables/versions.h"

namespace cudashim::hooks {

// A caller's JIT options as they were before the driver saw them. The driver overwrites some values with
// its outputs, so a second attempt needs them put back.
class JitOptions {
 public:
  JitOptions() = default;
  JitOptions(unsigned count, const CUjit_option* options, void** values);

  std::optional<Arch> target() const;
  bool prefers_ptx() const { return number(CU_JIT_FALLBACK_STRATEGY) == unsigned{CU_PREFER_PTX}; }
  // In ptxas's words. Those of a link's one input come last, and so win.
  std::vector<std::string> compiler_options(const JitOptions* of_input = nullptr) const;

  void reset_outputs() const;
  void append_info(std::string_view text) const {
    append(CU_JIT_INFO_LOG_BUFFER, CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES, text);
  }
  void append_error(std::string_view text) const {
    append(CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES, text);
  }
  std::string error_log() const;
  void clear_error_log() const;
  void add_wall_time(float milliseconds) const;

 private:
  struct Given {
    void* value;
    void** slot;  // null if the option was not given
  };

  std::optional<unsigned> number(CUjit_option option) const;
  char* buffer(CUjit_option option) const { return static_cast<char*>(given_[option].value); }
  void append(CUjit_option buffer_option, CUjit_option size_option, std::string_view text) const;

  std::array<Given, CU_JIT_NUM_OPTIONS> given_{};
};

}  // namespace cudashim::hooks
