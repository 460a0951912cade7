#include <cstdlib>
#include <iostream>

#include "loader/support/child.h"
#include "loader/support/host.h"
#include "loader/support/text.h"
#include "tools/cudashim/compat/package.h"

namespace cudashim::cli {
namespace {

constexpr const char* kByHand = "download NVIDIA's .deb, .rpm or tar archive, and give it with --from FILE";

Path find_conda() {
  for (const char* name : {"micromamba", "mamba", "conda"}) {
    if (const std::vector<Path> found = find_on_path(name); !found.empty()) return found.front();
  }
  // A shell that was set up for conda has a function of that name, and the program in a variable.
  for (const char* variable : {"MAMBA_EXE", "CONDA_EXE"}) {
    if (const auto program = environment(variable)) return *program;
  }
  throw std::runtime_error(fmt::format(
      "there is no micromamba, mamba or conda on the PATH to download with. Get one, or {}", kByHand));
}

}  // namespace

void download_compat(const std::vector<const Release*>& wanted, const Path& prefix) {
  const Path conda = find_conda();
  std::vector<std::string> versions =
      mapped(wanted, [](const Release* release) { return fmt::format("{}.*", release->branch); });
  std::cerr << "Downloading cuda-compat-impl from conda-forge, with " << printable(conda.native())
            << ".\nIt is NVIDIA's software, and NVIDIA's licence applies to it: "
               "https://docs.nvidia.com/cuda/eula/\n";
  // The prefix is gone in a moment, and should not stay in the user's list of environments.
  setenv("CONDA_REGISTER_ENVS", "false", 1);
  setenv("MAMBA_REGISTER_ENVS", "false", 1);
  if (run_to_end({conda, "create", "--yes", "--no-deps", "--prefix", prefix, "--override-channels",
                  "--channel", "conda-forge", "cuda-compat-impl " + join(versions, "|")}))
    return;
  throw std::runtime_error(
      fmt::format("{} could not get the package; its own words are above. If conda-forge has none that fits, "
                  "such as {}, {}",
                  conda.filename().string(), wanted.back()->compat_package(), kByHand));
}

}  // namespace cudashim::cli
