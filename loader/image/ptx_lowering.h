#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tables/versions.h"

namespace cudashim {

// What keeps PTX from being lowered.
struct Obstacle {
  std::string feature;
  PtxIsa needs;
  // No compiler can make up for it.
  bool needs_driver = false;
  std::size_t line = 0;
};

// "kernel parameters over 4352 bytes (line 6) needs PTX 8.1"
std::string describe(const Obstacle& obstacle);

struct LoweredPtx {
  // Every statement stays on its line. Meaningless if there is an obstacle.
  std::string text;
  // The features that were dropped or expanded.
  std::vector<std::string_view> rewritten;
  // Of several, the one that is hardest to overcome.
  std::optional<Obstacle> obstacle;
};

// PTX that is no newer than `isa`, or has no readable header, comes back as it is. What the feature
// table misses stays in the text, for the driver's compiler to name.
LoweredPtx lower_ptx(std::string_view ptx, PtxIsa isa);

}  // namespace cudashim
