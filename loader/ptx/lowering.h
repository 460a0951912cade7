// Rewrites PTX for an older version. Each form in it is known to be valid there, or has a rule, or is
// unknown; an unknown one stays in the text, and is reported so that a compiler can be asked.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "loader/ptx/rule.h"
#include "tables/ptx_forms.h"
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

struct UnknownForm {
  std::string form;
  std::size_t line = 0;
};

// "kernel parameters over 4096 bytes (line 6) needs PTX 8.1"
std::string describe(const Obstacle& obstacle);
// "sin.turns.f32 r32, r32 (line 6)", and so on.
std::string describe(const std::vector<UnknownForm>& forms);

struct PtxFindings {
  std::vector<const Rule*> rewritten;
  // A family target, which became that of the family's first GPU.
  std::optional<Arch> narrowed;
  // The first few.
  std::vector<UnknownForm> unknown;
  // Of several, the one that is hardest to overcome.
  std::optional<Obstacle> obstacle;

  void add(const PtxFindings& more);
  void add(const Rule& rule);
  void add(UnknownForm form);
  void add(Obstacle next);
};

struct LoweredPtx {
  // Every statement stays on its line. Meaningless if there is an obstacle.
  std::string text;
  PtxFindings findings;
};

// PTX that is no newer than `isa`, or has no readable header, comes back as it is.
LoweredPtx lower_ptx(std::string ptx, PtxIsa isa, const FormTable& table = ptx_forms());
// The same result without any check, for PTX whose findings are known to have no rule and no narrowed target.
std::string with_version(std::string ptx, PtxIsa isa);

}  // namespace cudashim
