// The builds of the large Python projects that are worth advising, and the GPUs that each has code for.
//
// PyTorch's rows are from its RELEASE.md, and the others from the wheels on PyPI. To refresh one, download
// the newest wheel of each CUDA major version, copy the machine code and PTX that `cudashim check --verbose`
// lists for its largest library, and raise `newest_known`. `tools/dev bench advice` then follows the advice
// that results.
#pragma once

#include <span>
#include <string_view>

namespace cudashim {

struct Build {
  std::string_view requirement;
  int cuda_major;
  // The targets of its machine code, with spaces between them, and the earliest of its PTX; 0 if it has none.
  std::string_view machine_code;
  int ptx = 0;
  // The project's own index, or empty for the user's usual one.
  std::string_view index = {};
};

struct Project {
  std::string_view name;
  // Its packages in pip and in conda, with spaces between them. One that ends in "cuda" stands for all that
  // start so.
  std::string_view packages;
  // Packages that are built for one release of it, and so must be replaced with it.
  std::string_view add_ons;
  // What to ask conda for, so that it takes a build for GPUs. A space separates alternatives.
  std::string_view conda_package;
  std::string_view newest_known;
  // It takes the newest cuDNN that there is, and names no release.
  bool leaves_cudnn_open;
  // Newest first.
  std::span<const Build> builds;
};

std::span<const Project> projects();

// The name of a build follows, such as cpu or cu126.
inline constexpr const char* kTorchIndexes = "https://download.pytorch.org/whl/";

inline constexpr int kTuring = 75;
// Later releases start at Turing.
inline constexpr const char* kLastCudnnBeforeTuring = "9.10";

}  // namespace cudashim
