// The machine as one plain value: the version of NVIDIA's kernel module, its devices, and the platform.
//
// choose_driver takes this value and reads nothing itself, so `check` and the tests can describe a node that
// they do not run on. Inspecting the real one loads no driver library and wakes no GPU.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "loader/node/platform.h"
#include "tables/versions.h"

namespace cudashim {

struct Gpu {
  std::string name;
  Arch arch;
};

struct Node {
  // Unknown under gVisor and WSL, and before the module is loaded: that does not mean no GPU.
  std::optional<DriverVersion> kernel;
  std::vector<std::string> device_nodes;  // nvidia0, nvidia1, ...
  std::vector<std::string> gpu_buses;     // PCI addresses
  bool has_uvm = false;
  Platform platform;
  bool container = false;

  // Whether a program here should be able to reach an NVIDIA GPU.
  bool expects_gpu() const;
  // The kernel module's version, where a driver library's can be compared with it.
  std::optional<DriverVersion> comparable_kernel() const {
    return platform.has_ordinary_module() ? kernel : std::nullopt;
  }
};

Node inspect_node();

// Changes with a reboot, the kernel module or the GPUs, and differs from node to node.
std::string fingerprint(const Node& node);

// From the text of /proc/driver/nvidia/version.
std::optional<DriverVersion> parse_kernel_banner(std::string_view banner);

}  // namespace cudashim
