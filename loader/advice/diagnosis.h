// Why CUDA does not work on this node, and why each driver library was chosen or skipped.
//
// cuInit, the call that starts the driver, gives only an error number, and one number can have many causes.
// So the number is read together with the choice of driver and the node's state.
#pragma once

#include <cstdint>
#include <string>

#include "loader/advice/advice.h"
#include "loader/driver/decision.h"
#include "loader/node/host_state.h"

namespace cudashim {

struct Diagnosis {
  enum class Status : std::uint8_t { ok, no_gpu, broken };

  Status status = Status::ok;
  std::string cause;
  // It must be enough without the command, which only `doctor` prints.
  std::string remedy;
  std::string command;
  // The program's own error message would mislead the user, so the shim prints this one too.
  bool is_worth_a_warning = false;
};

// `init_result` is what cuInit returned with the chosen driver.
Diagnosis diagnose(const Decision& decision, const HostState& host, int init_result);
// For a program whose CUDA major version is newer than the driver's.
Diagnosis diagnose_newer_major(const Decision& decision, CudaVersion driver, int needed_major,
                               const DriverSituation& situation);

// Adds to `gpus` those that the kernel module names or a probe has seen. `command` is how to call cudashim.
DriverSituation situation_of(const Decision& decision, std::vector<Gpu> gpus, std::string command);

// choice_reasons.cpp
std::string_view name_of(DriverKind kind);
std::string reason_for(const CheckedCandidate& checked, const Node& node);
std::string describe(const ProbeResult& result);
// "803 (CUDA_ERROR_SYSTEM_DRIVER_MISMATCH)"
std::string describe_error(int code);

}  // namespace cudashim
