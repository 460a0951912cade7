// Options of ptxas that nvcc may leave in a fatbin, that an older ptxas refuses, and that change nothing of
// what a kernel computes: they steer the compiler's speed, its messages or its checks. The versions come from
// each release's --help. Any other option stays, so that a compiler which lacks it refuses the code.
#pragma once

#include <array>
#include <string_view>

#include "tables/versions.h"

namespace cudashim {

struct HarmlessOption {
  // Without their dashes.
  std::string_view name;
  std::string_view short_name;
  CudaVersion since;
  bool takes_value = false;
};

inline constexpr std::array<HarmlessOption, 10> kHarmlessOptions{{
    {"suppress-async-bulk-multicast-advisory-warning", "", {12, 2}},
    {"compiler-annotations", "annotate", {12, 5}},
    {"split-compile", "", {12, 8}, true},
    {"Ofast-compile", "Ofc", {12, 9}, true},
    {"gno-tensor-memory-access-check", "gno-tmem-access-check", {13, 0}},
    {"suppress-sparse-mma-advisory-info", "", {13, 0}},
    {"jobserver", "", {13, 1}},
    {"verbose2", "v2", {13, 2}},
    {"gno-fabric-access-check", "", {13, 5}},
    {"suppress-position-independent-code-warning", "", {13, 5}},
}};

}  // namespace cudashim
