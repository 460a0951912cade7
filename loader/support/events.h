// What a line of the log is about. Scripts count these names, so each stays as it is; docs/logs.md lists
// them.
#pragma once

#include <cstdint>

namespace cudashim {

struct Event {
  enum class Outcome : std::uint8_t { none, repaired, failed };

  const char* name;
  Outcome outcome = Outcome::none;
};

// Of a repair: whether the call would have failed without it, or would have worked with something else.
enum class Effect : std::uint8_t { none, rescue, preference };

namespace event {

inline constexpr Event kDriverReplaced{"driver_replaced", Event::Outcome::repaired};
inline constexpr Event kCodeRepaired{"code_repaired", Event::Outcome::repaired};
inline constexpr Event kLinkRepaired{"link_repaired", Event::Outcome::repaired};
inline constexpr Event kLibrariesRepaired{"libraries_repaired", Event::Outcome::repaired};

inline constexpr Event kInitFailed{"init_failed", Event::Outcome::failed};
inline constexpr Event kRuntimeTooNew{"runtime_too_new", Event::Outcome::failed};
inline constexpr Event kCodeFailed{"code_failed", Event::Outcome::failed};
inline constexpr Event kLibraryFailed{"library_failed", Event::Outcome::failed};
inline constexpr Event kFunctionMissing{"function_missing", Event::Outcome::failed};
inline constexpr Event kInteropFailed{"interop_failed", Event::Outcome::failed};

inline constexpr Event kDriverChosen{"driver_chosen"};
inline constexpr Event kDriverSkipped{"driver_skipped"};
inline constexpr Event kNoGpu{"no_gpu"};
inline constexpr Event kLibraryMix{"library_mix"};
inline constexpr Event kSettingIgnored{"setting_ignored"};
inline constexpr Event kShimDamaged{"shim_damaged"};
inline constexpr Event kDetail{"detail"};

}  // namespace event
}  // namespace cudashim
