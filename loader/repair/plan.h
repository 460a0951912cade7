// The one place that decides how an image is repaired. It runs nothing: the hooks try a plan's steps against
// the driver, `check` and `matrix` report them, and `lower` writes the first one's result to a file.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "loader/repair/assessment.h"
#include "loader/repair/compilers.h"
#include "loader/repair/lowerings.h"
#include "loader/repair/retargeting.h"
#include "loader/support/settings.h"

namespace cudashim {

struct Compilers {
  // Where the code will run, in the order of preference.
  std::vector<Compiler> on_target_node;
  // Those that may be run here, to ask whether PTX is valid.
  std::vector<Compiler> judges;
};

// Finding them starts processes, so a plan asks only if it cannot do without.
using FindCompilers = std::function<const Compilers&()>;

struct RepairRequest {
  Image image;
  Target target;
  PtxPolicy policy = PtxPolicy::automatic;
  // The result is an input to a link.
  bool is_relocatable = false;
  // The driver is to bind undefined variables to host addresses, where a compiler would define them.
  bool binds_host_symbols = false;
  // Nothing that is compiled at run time can reach the driver: the result goes into a file.
  bool is_ahead_of_time = false;
  // The driver has refused the lowered PTX.
  bool lowering_failed = false;
  RetargetRules retarget = {};
  Destination destination = Destination::linker;

  // The user has asked for this file to be lowered, so `setting` cannot forbid it. It can only allow
  // lowering from a later major version of PTX.
  static RepairRequest ahead_of_time(const Image& image, const Target& target, PtxPolicy setting,
                                     RetargetRules rules) {
    // Without the shim, nothing would report a lowered kernel's original target.
    if (rules.policy == RetargetPolicy::older) rules.policy = RetargetPolicy::automatic;
    return {.image = image,
            .target = target,
            .policy = setting == PtxPolicy::lower ? setting : PtxPolicy::automatic,
            .is_ahead_of_time = true,
            .retarget = std::move(rules)};
  }
};

struct Step {
  enum class Action : std::uint8_t { rewrite, compile };

  Action action = Action::rewrite;
  // The version that the PTX is lowered to: the driver's, or the compiler's.
  PtxIsa isa;
  PtxFindings findings;
  // Who can say whether the unknown forms are valid, best first.
  std::vector<Compiler> judges;
  std::optional<Compiler> compiler;
  // The plan's. It comes before the lowering.
  Retargeting retargeting;
};

struct Plan {
  Assessment needs;
  Retargeting retargeting;
  // To be tried in order. With none, the driver gets the original.
  std::vector<Step> steps;
  // What keeps the PTX from being lowered for the driver.
  std::optional<Obstacle> obstacle;
  // Whether compilers were considered.
  bool would_compile = false;
  // Why there are no further steps, such as what each compiler lacks.
  std::vector<std::string> passed_over;
};

// Allocates nothing unless the image may be repaired. Throws BadImage.
Plan plan_repair(const RepairRequest& request, Lowerings& lowerings, const FindCompilers& compilers);

// Its first part alone: what is wrong, and which PTX is to get another target. There are no steps yet.
Plan plan_targets(const RepairRequest& request, Lowerings& lowerings);

// For a request that has no repair: whether CUDASHIM_RETARGET=older would give it one.
bool older_target_would_cure(RepairRequest request, Lowerings& lowerings, const FindCompilers& compilers);

// What a driver said to the original, or to a step's result.
enum class Refusal : std::uint8_t { ptx_version, missing_jit, other };

// A second try, for three faults that show only when the driver refuses: its JIT library is missing, it
// reads less PTX than tables/releases.cpp says, or it rejects lowered PTX. Returns the corrected request, or
// nothing if the refusal is none of these. `step` is null for the original.
std::optional<RepairRequest> after_refusal(RepairRequest request, const Plan& plan, const Step* step,
                                           Refusal refusal);

// What PTX that a program will make at run time needs, going by its version alone.
Plan plan_for_generated_ptx(PtxIsa isa, const Target& target, PtxPolicy policy,
                            const FindCompilers& compilers);

struct LinkRequest {
  const std::vector<CodeInput>& inputs;
  // With one GPU.
  Target target;
  PtxPolicy policy = PtxPolicy::automatic;
  // An input was recompiled, or could have been.
  bool wants_compiler = false;
};

struct LinkPlan {
  // Its steps are the linkers that could finish the link in the driver's place.
  Plan plan;
  // The newest CUDA version that any code for this GPU comes from.
  CudaVersion newest_input;
};

// For a link that the driver's linker has refused.
LinkPlan plan_link(const LinkRequest& request, Lowerings& lowerings, const FindCompilers& compilers);

}  // namespace cudashim
