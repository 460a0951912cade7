// Why CUDA does not work on this node, as a cause, a remedy and, where there is one, a command to paste.
//
// cuInit, the call that starts the driver, gives only an error number, and one number can have many causes.
// So it is read together with the choice of driver and the node's state. The shim and `doctor` both use this.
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
  std::string remedy;
  // Empty where no one command does it.
  std::string command;
  // A program's own error would mislead, so the shim speaks up in it.
  bool is_worth_a_warning = false;
};

// `init_result` is what cuInit gave with the chosen driver.
Diagnosis diagnose(const Decision& decision, const HostState& host, int init_result);

struct KnownGpus {
  std::vector<Arch> archs;
  // A compat driver serves all of a node's GPUs, or none.
  bool refuse_compat = false;
};
// These, and those that the kernel module names or any probe has seen.
KnownGpus known_gpus(const Decision& decision, std::vector<Gpu> gpus = {});

// `command` is how to call cudashim.
DriverSituation situation_of(const Decision& decision, std::vector<Gpu> gpus, std::string command);

// Code that is a CUDA major version ahead of the driver.
struct NewerMajor {
  CudaVersion driver;
  int needed_major = 0;
  // Those that the driver has listed.
  std::vector<Gpu> gpus;
  // How to call cudashim.
  std::string command;
};

Diagnosis diagnose_newer_major(const Decision& decision, const NewerMajor& problem);

}  // namespace cudashim
