// The plan for one image that is being loaded, and what is said about it. Repairing and observing both start
// from this, so that they cannot disagree.
#pragma once

#include "shim/hooks/repair.h"

namespace cudashim::hooks {

class LoadPlan {
 protected:
  // It plans nothing yet.
  explicit LoadPlan(const Load& load);

  void make_plan();
  // For the driver's error in `outcome_`. `step` is null for the original. False if the plan stands.
  bool replan_after_refusal(const Step* step);
  // Returns its message.
  std::string log_repair(const Step& step) const;
  // Fills in the outcome's explanation, if the image has no code for the GPU.
  void explain_missing_code();

  const Load& load_;
  RepairRequest request_;
  Toolchain toolchain_;
  Lowerings lowerings_{Lowerings::Keep::text_too, toolchain_.cache_opener()};
  Plan plan_;
  Verification verification_;
  std::vector<std::string> failures_;
  Outcome outcome_;

 private:
  Arch requested_gpu_;
};

}  // namespace cudashim::hooks
