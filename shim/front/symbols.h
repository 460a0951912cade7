// The driver's functions, numbered as the trampolines are: in the order of their symbols.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>

namespace cudashim::front {

// One string, since an array of pointers would cost every process 740 relocations.
inline constexpr char kSymbols[] =
#define CUDASHIM_FUNCTION(symbol, name, since, per_thread) #symbol "\0"
#include "tables/driver_api.inc"
#undef CUDASHIM_FUNCTION
    ;

inline constexpr unsigned kFunctionCount = 0
// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define CUDASHIM_FUNCTION(symbol, name, since, per_thread) +1
#include "tables/driver_api.inc"
#undef CUDASHIM_FUNCTION
    ;

// Where each symbol starts in kSymbols.
inline constexpr auto kSymbolStarts = [] {
  static_assert(sizeof kSymbols <= UINT16_MAX);
  std::array<std::uint16_t, kFunctionCount> starts{};
  std::uint16_t next = 0;
  for (std::uint16_t& start : starts) {
    start = next;
    while (kSymbols[next++] != '\0') {
    }
  }
  return starts;
}();

inline const char* symbol_of(unsigned index) { return kSymbols + kSymbolStarts[index]; }

}  // namespace cudashim::front

// NOLINTBEGIN(bugprone-dynamic-static-initializers)
#pragma GCC visibility push(hidden)
extern "C" {
extern const char cudashim_trampolines[];
// Where each trampoline jumps. Null before the driver is loaded, and afterwards for functions that it lacks.
extern std::atomic<void*> cudashim_slots[cudashim::front::kFunctionCount];
}
#pragma GCC visibility pop
// NOLINTEND(bugprone-dynamic-static-initializers)

namespace cudashim::front {

// The assembly gives each function this many bytes, for its trampoline and its resolver.
inline constexpr std::size_t kTrampolineSize = 64;

inline const char* trampoline_of(unsigned index) { return cudashim_trampolines + index * kTrampolineSize; }

// The function in whose bytes an address lies; kFunctionCount or more for any other address.
inline std::size_t function_at(const void* address) {
  return (reinterpret_cast<std::uintptr_t>(address) -
          reinterpret_cast<std::uintptr_t>(cudashim_trampolines)) /
         kTrampolineSize;
}

}  // namespace cudashim::front
