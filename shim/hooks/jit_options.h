// The calls that load or link GPU code take options for the driver's compiler (its JIT) as two parallel
// arrays, which carry inputs and outputs alike. A repair may call the driver more than once, or use another
// compiler, and must still honour the inputs and fill in the outputs.
#pragma once

#include <cuda.h>

#include <array>
#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tables/versions.h"

namespace cudashim::hooks {

// JIT options as a call gives them.
struct JitArguments {
  unsigned count = 0;
  CUjit_option* options = nullptr;
  void** values = nullptr;

  // For a watcher, which makes a plan from them and writes no log or output.
  static JitArguments only_to_read(unsigned count, const CUjit_option* options, void* const* values) {
    return {count, const_cast<CUjit_option*>(options), const_cast<void**>(values)};
  }
};

// A caller's JIT options as they were before the driver saw them. The driver overwrites some values with
// its outputs, so a second attempt needs them put back.
class JitOptions {
 public:
  explicit JitOptions(const JitArguments& arguments);

  // A link's options, as they stand for one of its inputs. The logs stay the link's.
  JitOptions overridden_by(const JitOptions& input) const;

  // The GPU, and whether its `a` or `f` features are asked for.
  std::optional<Arch> target() const;
  bool prefers_ptx() const { return number(CU_JIT_FALLBACK_STRATEGY) == unsigned{CU_PREFER_PTX}; }
  // Whether the driver is to bind the module's undefined variables to host addresses.
  bool binds_host_symbols() const { return number(CU_JIT_GLOBAL_SYMBOL_COUNT) > 0U; }
  // In ptxas's words.
  std::vector<std::string> compiler_options() const;

  void reset_outputs() const;
  void append_info(std::string_view text) const {
    append(CU_JIT_INFO_LOG_BUFFER, CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES, text);
  }
  void append_error(std::string_view text) const {
    append(CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES, text);
  }
  std::string error_log() const;
  // Leaves the size, which the next attempt takes for the capacity.
  void clear_error_log() const;
  void report_no_error() const;
  void add_wall_time(std::chrono::duration<float, std::milli> time) const;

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
