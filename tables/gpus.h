#pragma once

#include <span>
#include <string_view>

#include "tables/versions.h"

namespace cudashim {

struct GpuModel {
  // Without "NVIDIA", "Tesla", "Quadro" or "GeForce".
  std::string_view name;
  Arch arch;
  // GeForce and Titan boards refuse a forward-compat driver.
  bool takes_compat = true;
};

std::span<const GpuModel> gpu_models();

}  // namespace cudashim
