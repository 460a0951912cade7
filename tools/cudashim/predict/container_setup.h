// What a container image changes about the node that it runs on: its own settings and variables, and the
// conditions that it gives to NVIDIA's container runtime.
#pragma once

#include "tools/cudashim/predict/inventory.h"

namespace cudashim::cli {

struct ContainerSetup {
  NodeSetup setup;
  std::vector<Machine> machines;
  // The directories in the image that its variables and settings tell the shim to search.
  std::vector<Path> searched;
  Deployment deployment;
};

// `name` is what the user calls the image.
ContainerSetup setup_inside(const ContainerImage& image, const Path& name, const NodeSetup& setup,
                            const std::vector<Machine>& machines);

// The same outside any image.
std::vector<Path> directories_to_search(const Settings& settings);

// Adds the compat drivers among the scanned files to the setup, and a remark for each that the shim would
// miss.
void add_compat_drivers(Scan& scan, const std::vector<Path>& searched, NodeSetup& setup);

// If the runtime would refuse the image on any machine, adds an entry for the image itself, which says so.
void add_refusals(const ContainerImage& image, const std::vector<Machine>& machines, Inventory& inventory);

}  // namespace cudashim::cli
