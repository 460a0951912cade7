// Whether a program started from this environment would get the shim.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "loader/driver/choice.h"
#include "loader/support/context.h"

namespace cudashim::cli {

struct Presence {
  enum class State : std::uint8_t { inactive, active, library_path, bypassed, disabled };

  State state = State::inactive;
  std::string description;
  // Later preloads whose CUDA hooks the shim hides.
  std::vector<std::string> hidden;
};

std::string_view name_of(Presence::State state);
Presence find_presence(const Context& context, const Choice& choice);

// Whether an entry of LD_PRELOAD is any copy of the shim.
bool is_shim_preload(std::string_view entry);

// The entries of LD_PRELOAD or /etc/ld.so.preload, as pieces of the text.
std::vector<std::string_view> preload_entries(std::string_view text);

}  // namespace cudashim::cli
