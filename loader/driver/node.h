#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tables/versions.h"

namespace cudashim {

struct Node {
  // Unknown under gVisor and WSL, and before the module is loaded: that does not mean no GPU.
  std::optional<DriverVersion> kernel;
  std::vector<std::string> device_nodes;  // nvidia0, nvidia1, ...
  std::vector<std::string> gpu_buses;     // PCI addresses
  bool has_uvm = false;
  bool wsl = false;
  bool tegra = false;
  bool container = false;

  // Whether a program here should be able to reach an NVIDIA GPU.
  bool expects_gpu() const;
};

Node inspect_node();

// Changes with a reboot, the kernel module or the GPUs, and differs from node to node.
std::string fingerprint(const Node& node);

// From the text of /proc/driver/nvidia/version.
std::optional<DriverVersion> parse_kernel_banner(std::string_view banner);

}  // namespace cudashim
