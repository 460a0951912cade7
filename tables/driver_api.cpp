// Look-ups in driver_api.inc and driver_errors.inc, which tables/generate.py writes.
#include "tables/driver_api.h"

#include <algorithm>
#include <span>

namespace cudashim {
namespace {

// Sorted by symbol.
constexpr DriverFunction kFunctions[] = {
#define CUDASHIM_FUNCTION(symbol, name, since, per_thread) {#symbol, sizeof #name - 1, since, per_thread},
#include "tables/driver_api.inc"
#undef CUDASHIM_FUNCTION
};

std::string_view symbol_of(const DriverFunction& function) { return function.symbol; }

}  // namespace

std::span<const DriverFunction> driver_functions() { return kFunctions; }

const DriverFunction* find_driver_function(std::string_view symbol) {
  const auto* found = std::ranges::lower_bound(kFunctions, symbol, {}, symbol_of);
  return found != std::end(kFunctions) && found->symbol == symbol ? found : nullptr;
}

Revision find_revision(std::string_view name, int version, bool per_thread) {
  // A symbol starts with its name, so the revisions lie close together.
  const auto* first = std::ranges::lower_bound(kFunctions, name, {}, symbol_of);
  const auto* last = std::find_if(first, std::end(kFunctions),
                                  [&](const auto& f) { return !symbol_of(f).starts_with(name); });
  const auto is_revision = [&](const DriverFunction& f) { return f.name() == name && f.since > 0; };
  per_thread =
      per_thread && std::any_of(first, last, [&](const auto& f) { return is_revision(f) && f.per_thread; });

  Revision found;
  for (const DriverFunction& function : std::span(first, last)) {
    if (!is_revision(function) || function.per_thread != per_thread) continue;
    found.name_is_known = true;
    if (function.since <= version && (!found.function || function.since > found.function->since)) {
      found.function = &function;
    }
  }
  return found;
}

const char* error_name(int code) {
  switch (code) {
#define CUDASHIM_ERROR(name, value) \
  case value:                       \
    return #name;
#include "tables/driver_errors.inc"
#undef CUDASHIM_ERROR
    default:
      return nullptr;
  }
}

}  // namespace cudashim
