// Reads the caller's option values, translates them into ptxas flags, and writes logs and times back into the
// caller's own buffers.
#include "shim/hooks/jit_options.h"

#include <algorithm>
#include <cstdint>
#include <cstring>

#include "loader/support/text.h"

namespace cudashim::hooks {
namespace {

// Numbers travel in the low bytes of the value's pointer.
template <class T>
void write_slot(void** slot, T value) {
  std::memcpy(static_cast<void*>(slot), &value, sizeof value);
}

// Each thread's share of a multiprocessor's 65,536 registers, which are dealt out in eights to the
// warps of four partitions.
unsigned registers_for_block(unsigned threads) {
  const unsigned warps_per_partition = (std::min(threads, 1024U) + 127) / 128;
  return std::min(255U, 16384 / (warps_per_partition * 32) / 8 * 8);
}

}  // namespace

JitOptions::JitOptions(const JitArguments& arguments) {
  const auto [count, options, values] = arguments;
  for (unsigned index = 0; options && values && index < count; ++index) {
    const auto option = static_cast<std::size_t>(options[index]);
    if (option < given_.size()) given_[option] = {values[index], &values[index]};
  }
}

JitOptions JitOptions::overridden_by(const JitOptions& input) const {
  JitOptions merged = *this;
  for (std::size_t option = 0; option < given_.size(); ++option) {
    const bool is_output = option >= CU_JIT_WALL_TIME && option <= CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES;
    if (input.given_[option].slot && !is_output) merged.given_[option] = input.given_[option];
  }
  return merged;
}

std::optional<unsigned> JitOptions::number(CUjit_option option) const {
  if (!given_[option].slot) return std::nullopt;
  return static_cast<unsigned>(reinterpret_cast<std::uintptr_t>(given_[option].value));
}

std::optional<Arch> JitOptions::target() const {
  const auto target = number(CU_JIT_TARGET);
  if (!target) return std::nullopt;
  return Arch{static_cast<int>(*target & 0xffff), *target >> 16 ? Arch::Scope::exact : Arch::Scope::portable};
}

std::vector<std::string> JitOptions::compiler_options() const {
  std::vector<std::string> options;
  const auto value_of = [&](CUjit_option option) { return number(option).value_or(0); };
  const auto add_number = [&](const char* flag, unsigned value) {
    if (value) options.push_back(fmt::format("{}{}", flag, value));
  };
  const auto add_flag = [&](const char* flag, bool wanted) {
    if (wanted) options.emplace_back(flag);
  };
  unsigned registers = value_of(CU_JIT_MAX_REGISTERS);
  if (const unsigned threads = value_of(CU_JIT_THREADS_PER_BLOCK)) {
    registers = std::min(registers ? registers : 255, registers_for_block(threads));
  }
  add_number("--maxrregcount=", registers);
  add_number("--minnctapersm=", value_of(CU_JIT_MIN_CTA_PER_SM));
  add_number("--maxntid=", value_of(CU_JIT_MAX_THREADS_PER_BLOCK));
  add_flag("--override-directive-values", value_of(CU_JIT_OVERRIDE_DIRECTIVE_VALUES));
  // ptxas refuses to optimise debug code, and line information is part of it.
  const bool debug = value_of(CU_JIT_GENERATE_DEBUG_INFO);
  if (const auto level = number(CU_JIT_OPTIMIZATION_LEVEL); level && !debug)
    options.push_back(fmt::format("--opt-level={}", *level));
  add_flag("--device-debug", debug);
  add_flag("--generate-line-info", value_of(CU_JIT_GENERATE_LINE_INFO) && !debug);
  add_flag("--verbose", value_of(CU_JIT_LOG_VERBOSE));
  add_flag("--def-load-cache=cg", value_of(CU_JIT_CACHE_MODE) == CU_JIT_CACHE_OPTION_CG);
  add_flag("--def-load-cache=ca", value_of(CU_JIT_CACHE_MODE) == CU_JIT_CACHE_OPTION_CA);
  return options;
}

void JitOptions::reset_outputs() const {
  for (const CUjit_option output :
       {CU_JIT_THREADS_PER_BLOCK, CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES}) {
    const Given& given = given_[output];
    if (given.slot && *given.slot != given.value) *given.slot = given.value;
  }
}

void JitOptions::append(CUjit_option buffer_option, CUjit_option size_option, std::string_view text) const {
  char* const log = buffer(buffer_option);
  const std::size_t capacity = number(size_option).value_or(0);
  if (!log || capacity == 0 || text.empty()) return;
  // A driver with nothing to say may have left the buffer as it was, uninitialised.
  const std::size_t reported =
      static_cast<unsigned>(reinterpret_cast<std::uintptr_t>(*given_[size_option].slot));
  std::size_t used = strnlen(log, std::min(reported, capacity - 1));
  if (used > 0 && used < capacity - 1 && log[used - 1] != '\n') log[used++] = '\n';
  used += text.copy(log + used, capacity - 1 - used);
  log[used] = '\0';
  write_slot(given_[size_option].slot, static_cast<unsigned>(used));
}

std::string JitOptions::error_log() const {
  const char* log = buffer(CU_JIT_ERROR_LOG_BUFFER);
  return log ? std::string(log, strnlen(log, number(CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES).value_or(0))) : "";
}

void JitOptions::clear_error_log() const {
  char* const log = buffer(CU_JIT_ERROR_LOG_BUFFER);
  if (log && number(CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES) > 0U) log[0] = '\0';
}

void JitOptions::report_no_error() const {
  clear_error_log();
  if (void** const size = given_[CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES].slot) write_slot(size, 0U);
}

void JitOptions::add_wall_time(std::chrono::duration<float, std::milli> time) const {
  void** const slot = given_[CU_JIT_WALL_TIME].slot;
  if (!slot) return;
  float so_far = 0;
  std::memcpy(&so_far, static_cast<const void*>(slot), sizeof so_far);
  write_slot(slot, so_far + time.count());
}

}  // namespace cudashim::hooks
