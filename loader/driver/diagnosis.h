#pragma once

#include <cstdint>
#include <string>

#include "loader/driver/decision.h"

namespace cudashim {

struct Diagnosis {
  enum class Status : std::uint8_t { ok, no_gpu, broken };

  Status status = Status::ok;
  std::string cause;
  std::string remedy;
  // Empty where no one command does it.
  std::string command;
};

// `init_result` is what cuInit gave with the chosen driver.
Diagnosis diagnose(const Decision& decision, int init_result);

// Whether the failure is the choice's, and not the node's or the job's.
bool lacks_driver(const Decision& decision, int init_result);

// For code that is a CUDA major version ahead of the driver.
Diagnosis diagnose_newer_major(const Decision& decision, CudaVersion driver, int needed_major);

}  // namespace cudashim
