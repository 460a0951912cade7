#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "tables/versions.h"

namespace cudashim::cli {

struct MachineDriver {
  std::string name;
  // The kernel module's; 0 where it is unknown or does not compare.
  int branch = 0;
  std::optional<DriverVersion> version;
  // That of the library which programs get.
  CudaVersion cuda;
};

struct MachineGpu {
  std::string name;
  Arch arch;
  bool takes_compat = true;
};

// A real node's GPU and driver, or those that the user asks about.
struct Machine {
  MachineDriver driver;
  MachineGpu gpu;

  std::string str() const { return gpu.name + " with driver " + driver.name; }
};

// Both throw WrongUse.
MachineDriver parse_driver(std::string_view text);
MachineGpu parse_gpu(std::string_view text);

// Why the driver cannot work that GPU at all; nothing if it can.
std::optional<std::string> why_impossible(const Machine& machine);

}  // namespace cudashim::cli
