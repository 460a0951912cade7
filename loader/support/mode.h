// The one switch. A process decides it once, when it first uses CUDA, and the answer chooses its hooks.
#pragma once

#include <cstdint>

namespace cudashim {

enum class Mode : std::uint8_t {
  // The program gets what it would get without cudashim, and no driver function is hooked.
  off,
  // The same, but hooks that cannot change an answer log what `on` would have done.
  observe,
  on,
};

}  // namespace cudashim
