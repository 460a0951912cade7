// The three ways in which a node gets its driver, and what follows from which it is. node.cpp tells them
// apart, and knows how each shows a GPU.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

#include "tables/directories.h"

namespace cudashim {

class Platform {
 public:
  enum Kind : std::uint8_t { kLinux, kWsl, kJetson };

  constexpr Platform(Kind kind = kLinux) : kind_(kind) {}
  bool operator==(const Platform&) const = default;

  std::string_view name() const { return kind_ == kWsl ? "WSL" : (kind_ == kJetson ? "Jetson" : "Linux"); }

  // Elsewhere the platform brings a driver of its own, and there is no module to load or version to match.
  bool has_ordinary_module() const { return kind_ == kLinux; }
  // Under WSL the GPU is Windows's. Only WSL's own library reaches it, by opening a second one.
  bool is_hosted() const { return kind_ == kWsl; }
  // Jetson's file names and kernel version say nothing about the CUDA version: only a probe does.
  bool has_own_numbering() const { return kind_ == kJetson; }

  // `real` ends in the true names of the file and of its directory.
  bool is_own_driver(const std::filesystem::path& path, const std::filesystem::path& real) const {
    if (kind_ == kWsl) return path.parent_path() == kWslDirectory;
    const std::filesystem::path directory = real.parent_path().filename();
    return kind_ == kJetson &&
           (directory == "tegra" || directory == "nvidia" || real.filename() == "libcuda.so.1.1");
  }

 private:
  Kind kind_;
};

}  // namespace cudashim
