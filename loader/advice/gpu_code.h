// What is said about GPU code: which repair it gets, or why it cannot be loaded and what would help.
#pragma once

#include "loader/advice/advice.h"
#include "loader/repair/coverage.h"
#include "loader/repair/toolchain.h"

namespace cudashim {

struct Explanation {
  // A clause, and then whole sentences. The remedy leaves out a newer driver, which depends on the node.
  std::string cause;
  std::string remedy = {};
  // The error that the program gets; 0 if that is unknown.
  int error = 0;
  bool newer_driver_may_help = false;
};

inline constexpr int kNoCodeForGpu = 209;
inline constexpr std::string_view kOlderTargetAdvice =
    "You can also set CUDASHIM_RETARGET=older, which compiles the code for this older GPU. That is safe "
    "only if the program does not rely on having a newer GPU, so compare its results.";

// What a step will do ("lower PTX 9.0 to 8.0"), or what it has done.
std::string describe_step(const Plan& plan, const Step& step, bool is_done = false);
std::string describe_done(const Plan& plan, const Step& step);
// Whether a compiler has accepted the forms that cudashim does not know. Empty if there are none.
std::string describe(const Verification& verification, const PtxFindings& findings);
// "sm_90a to sm_90". Empty if nothing is retargeted.
std::string describe_targets(const Retargeting& retargeting);
// Why no PTX could be retargeted for a GPU, as a clause. Empty if there was none to try.
std::string why_not_retargeted(const Retargeting& retargeting);

// How to get a driver that reads this version of PTX.
std::string advice_for(PtxIsa needed, const DriverSituation& situation);
// "driver 590 (CUDA 13.1) or later"
std::string driver_for_tile_ir(CudaVersion version);

// Why the driver refuses the code. The plan must have a fault. `file` holds the code, and may be empty.
// `failures` are those of the steps tried.
Explanation explain(const Plan& plan, const Target& target, const Path& file,
                    std::vector<std::string> failures = {});
Explanation explain_no_code(const Plan& plan, const Target& target, const Path& file,
                            const Coverage& coverage = {});
// The same as one message, with the advice on drivers. Empty if the plan has no fault.
std::string explain_fault(const RepairRequest& request, const Plan& plan, const Path& file,
                          std::vector<std::string> failures, const DriverSituation& situation);
// For a link that no other linker could finish either.
std::string explain_link(const LinkRequest& request, const LinkPlan& link, std::vector<std::string> failures);

// For code that fails when the program first uses it. Any of the texts may be empty.
std::string describe_unloadable(const std::string& file, const std::string& code, std::span<const Arch> gpus,
                                int error, const std::string& why);

}  // namespace cudashim
