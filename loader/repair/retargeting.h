// Finds PTX that could serve a GPU for which an image has no code, by changing its target.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "loader/repair/lowerings.h"
#include "loader/support/settings.h"

namespace cudashim {

struct RetargetRules {
  RetargetPolicy policy = RetargetPolicy::off;
  // Whether the code's owner may be counting on error 209 for this GPU, to go on to its other kernels. It is
  // asked only if there is PTX to retarget.
  std::function<bool(Arch gpu)> has_alternatives = {};
};

struct Retargeting {
  struct Unit {
    Arch gpu;
    // With its new target.
    PtxSource source;
  };
  std::vector<Unit> units;
  // The GPUs that keep whatever they have.
  std::vector<Arch> other_gpus;
  // If one of those has no code: why the nearest PTX cannot be retargeted for it. May be empty.
  std::string refusal;
  // The driver would choose PTX by its fatbin's header, and then find a target in its text that the GPU
  // lacks.
  std::optional<Arch> hidden_target;

  Target for_other_gpus(Target target) const {
    if (!units.empty()) target.gpus = other_gpus;
    return target;
  }
};

// Throws BadImage.
Retargeting find_retargeting(const Image& image, const Target& target, const RetargetRules& rules,
                             Lowerings& lowerings);

// All the PTX that the GPUs would use after this retargeting.
std::vector<PtxSource> used_ptx(const Image& image, const Target& target, const Retargeting& retargeting);

}  // namespace cudashim
