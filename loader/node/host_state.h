// What else is worth knowing about a node once something has failed. Finding it out may wake a GPU, so a
// healthy program never does.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "loader/node/node.h"

namespace cudashim {

struct HostState {
  struct ClosedDevice {
    std::string path;
    int error = 0;
  };
  struct OldGpu {
    std::string pci_id;
    int last_branch = 0;
  };
  struct MajorNumbers {
    unsigned of_device = 0;
    unsigned of_module = 0;
  };

  bool has_open_kernel_module = false;
  // The closed one is loaded, and supports none of the GPUs.
  bool needs_open_kernel_module = false;
  // Set if /dev/nvidia-uvm was made for an earlier load of its module, whose number changes.
  std::optional<MajorNumbers> stale_uvm;
  // Set if the control device cannot be opened, or none of the GPUs' can.
  std::optional<ClosedDevice> closed_device;
  // Set if no module is loaded, and today's drivers support none of the GPUs on the bus.
  std::optional<OldGpu> old_gpu;
  // CUDA_VISIBLE_DEVICES, and whether it is one of the values that are meant to hide every GPU.
  std::optional<std::string> visible_devices;
  bool hides_all_gpus = false;
  // A scheduler closes the GPUs that a job has not asked for.
  bool is_in_job = false;
};

HostState inspect_host(const Node& node);

// As the kernel module knows them. Their capabilities are 0 where the name does not tell.
std::vector<Gpu> gpus_by_name(const Node& node);

}  // namespace cudashim
