// What the shim says about a plan: what it did, or why it could not, and what would cure that.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "loader/advice/advice.h"
#include "loader/repair/plan.h"
#include "loader/repair/toolchain.h"

namespace cudashim {

// For the log, once the driver has taken the step's result.
std::string describe_done(const Plan& plan, const Step& step);

// Of a step with unknown forms.
std::string describe(const Verification& verification, const PtxFindings& findings);

// The driver and compat package that read this version.
std::string advice_for(PtxIsa needed, const DriverSituation& situation);
// "driver 590 (CUDA 13.1) or later"
std::string driver_for_tile_ir(CudaVersion version);

// "sm_90a to sm_90"; empty if nothing is retargeted.
std::string describe_targets(const Retargeting& retargeting);
// Why no PTX serves a GPU, as a clause; empty if there is nothing to add to its having no code.
std::string why_not_retargeted(const Retargeting& retargeting);

// Whole sentences on why the driver refuses the image; empty if the plan knows of no fault. `failures` are
// those of the steps that were tried.
std::string explain_fault(const RepairRequest& request, const Plan& plan,
                          const std::vector<std::string>& failures, const DriverSituation& situation);

// The same for a link that no other linker could finish.
std::string explain_link(const LinkRequest& request, const LinkPlan& link, std::vector<std::string> failures);

// The line for code that a program has needed, and the driver could not load. Any of the texts may be empty.
std::string describe_unloadable(const std::string& file, const std::string& code, std::span<const Arch> gpus,
                                int error, const std::string& why);

}  // namespace cudashim
