// What each PTX version added for targets that older drivers already knew, and what to do about it when
// a module is lowered past that version.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "tables/versions.h"

namespace cudashim {

struct PtxFeature {
  enum class Form : std::uint8_t {
    instruction,  // `words` are opcodes
    pragma,
    directive,  // a word in a declaration
    special_register,
    other,  // recognised by `shape` alone
  };

  // What modifiers cannot say.
  enum class Shape : std::uint8_t {
    any,
    four_operands,
    cta_destination,
    on_sm_89,
    outside_kernel,
    large_parameters,
    label_arithmetic,
  };

  enum class Action : std::uint8_t {
    // Hints, which do not change what a program computes.
    drop,
    drop_modifier,
    drop_cache_policy,
    // Exact equivalents.
    rename_modifier,
    expand,
    // Only a newer compiler can help.
    recompile,
    // It needs the driver's own support.
    refuse,
  };

  std::string_view name;
  PtxIsa since;
  Form form;
  // Alternatives, with | between them.
  std::string_view words;
  // Groups of alternatives, with spaces between the groups; one of each must be present. The first
  // group is the one that is dropped or renamed.
  std::string_view modifiers;
  Action action;
  // The new modifier, or nothing where the old one is the default.
  std::string_view replacement = {};
  Shape shape = Shape::any;
};

// Newest first, so that one rewrite's result can be rewritten by the next.
std::span<const PtxFeature> ptx_features();

}  // namespace cudashim
