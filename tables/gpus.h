// NVIDIA's GPU models from Kepler on.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "tables/versions.h"

namespace cudashim {

// GeForce and Titan boards refuse a forward-compat driver.
enum class Market : std::uint8_t { professional, consumer };

struct GpuModels {
  Arch arch;
  Market market;
  // With commas between them, and without "NVIDIA", "Tesla", "Quadro", "GRID" or "GeForce".
  std::string_view names;
};

std::span<const GpuModels> gpu_models();

// NVIDIA gives out its device ids in order.
inline constexpr unsigned kFirstBlackwellPciId = 0x2900;

// "turing", "ada" and so on; empty if the table does not know.
std::string_view generation_of(Arch arch);

// The last driver branch for the GPU with this PCI device id. Nothing if today's drivers support it.
std::optional<int> last_branch_for_pci_id(unsigned device);

}  // namespace cudashim
