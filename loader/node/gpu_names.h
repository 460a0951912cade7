// Tells a GPU's model from its name, as nvidia-smi prints it or as people type it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tables/gpus.h"

namespace cudashim {

struct GpuModel {
  std::string name;
  Arch arch;
  bool takes_compat = true;
};

// Nothing if the name has a word that might make it another model: NVIDIA uses its numbers again.
std::optional<GpuModel> find_gpu_model(std::string_view name);
// Whether it is sold on one board with an Arm processor.
bool comes_with_arm(const GpuModel& model);

// Holds for models that are newer than the table, too.
bool takes_compat(std::string_view name);

// For a name that was not found, the likeliest first.
std::vector<std::string> similar_gpu_names(std::string_view name, std::size_t count);

}  // namespace cudashim
