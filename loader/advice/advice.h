// Advice: the words for every fault and every cure.
//
// The other folders of loader/ decide, and give their results as values. This folder turns those into
// messages. The shim, `doctor`, `check` and `matrix` all use it, so they cannot disagree. A message names the
// cause, and then the next step.
//
// Cures are listed in this order: another build, then a compat package, then a new driver, which needs root.
// A cure that cannot work on the node is never offered.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "loader/environment/packages.h"
#include "loader/environment/project_file.h"
#include "tables/builds.h"
#include "tables/releases.h"

namespace cudashim {

struct PackageChange {
  // Requirements, and the names of installed packages.
  std::vector<std::string> installs;
  std::vector<std::string> removes = {};
  // Empty for the user's usual one.
  std::string index = {};
  // The CUDA version that conda is to assume the driver has.
  std::optional<CudaVersion> driver = {};
  // These very packages are wanted, without what they require.
  bool is_exact = false;
};

struct LineEdit {
  // "Dockerfile" stands for the file that a container image is built from.
  Path file;
  bool is_added;
  std::string line;
};

struct Cure {
  // `cudashim fix` runs the commands of the last two kinds.
  enum class Kind : std::uint8_t { by_hand, compat, packages };

  // Whole sentences. One of several alternatives is a clause instead: "upgrade the driver to 580 or later".
  std::string text;
  // To paste into a shell. Empty if no single command does it.
  std::string command = {};
  Kind kind = Kind::by_hand;
  PackageChange change = {};
  // What to change in the user's files. For a project, the command is another way to make these edits.
  std::vector<LineEdit> edits = {};
  // The package that the cure installs.
  const Release* compat = nullptr;
};

// Joins alternatives into one sentence: "Do this, with `command`; or do that."
std::string in_words(const std::vector<Cure>& cures);

// drivers.cpp
inline constexpr const char* kCompatDownloads = "https://developer.download.nvidia.com/compute/cuda/repos/";

struct DriverSituation {
  // The kernel module's branch; nothing if it is unknown.
  std::optional<int> branch;
  std::vector<Arch> gpus = {};
  // A compat driver serves all of a node's GPUs, or none.
  bool takes_compat = true;
  // How to call cudashim, and the options that name the node if it is not this one.
  std::string command = "cudashim";
  std::string node_options = {};
};

// The oldest branch that NVIDIA still maintains, unless that has dropped one of the GPUs. Null if no driver
// from `first` on supports them all.
const Release* driver_to_advise(const Release& first, const std::vector<Arch>& gpus);
// `version` is what to give to `compat install`.
Cure compat_cure(const Release& package, const std::string& version, const DriverSituation& situation);
// `first` is the oldest release whose driver can run the code, or null if none is known.
std::vector<Cure> newer_driver_cures(const Release* first, const DriverSituation& situation);
// The same as sentences, for the end of a message.
std::string needs_newer_driver(const Release* first, const DriverSituation& situation);

// builds.cpp
// "CUDA 12.8 or later". Empty if every toolkit that is still in use compiles for the GPU.
std::string toolkit_for(Arch gpu);
// Null for a package that tables/builds.cpp does not know.
const Project* project_of(const Package& package);

// False for a release that is newer than the table. The builds in the table would then be a step back.
bool knows_release_of(const Project& project, const Package& package);
bool has_code_for(const Build& build, Arch gpu);

struct BuildRequest {
  // The package that the user chose, and all the packages of its environment.
  const Package& package;
  std::vector<const Package*> installed;
  CudaVersion driver;
  Arch gpu;
  // What the build must be for, such as "CUDA 12".
  std::string wanted;
  // The major version to ask conda for; 0 if that would only install the same build again.
  int cuda_major = 0;
};

// The newest build that fits the driver and the GPU. If that one is on the project's own index, the newest on
// the user's usual index follows.
std::vector<Cure> build_cures(const BuildRequest& request);
Cure cure_by(const Build& build, const Project& project, const BuildRequest& request);
// For a package that was built without CUDA. Its project must be known.
std::vector<Cure> gpu_build_cures(const Package& package, std::vector<const Package*> installed,
                                  CudaVersion driver, Arch gpu);

// One of the libraries in tables/libraries.h, in a release that would do.
struct WantedLibrary {
  // "libcudnn.so.9", or without a number.
  std::string name;
  int cuda_major = 0;
  // The oldest release, such as "9.10", and whether it is the only one. Empty for any.
  std::string oldest = {};
  bool is_only_one = false;
};

// What to ask pip or conda for. Empty if no such package is known to exist.
std::string requirement_for(const WantedLibrary& wanted, Package::Manager manager);
// Nothing if one of them has no package.
std::optional<Cure> library_cure(const Package& beside, const std::vector<WantedLibrary>& libraries);

// installers.cpp
// With a command for the installer that installed `beside`.
Cure package_cure(std::string text, const Package& beside, PackageChange change);
// The directory of the uv project whose environment has the package.
std::optional<Path> uv_project_of(const Package& package);
// Changes a uv project's files, and not yet its environment. `declared` has the names of its dependencies.
std::string command_for_uv_files(const Path& project, std::vector<std::string> declared,
                                 const PackageChange& change);

// edits.cpp
// A cure that changes an environment would be lost when the project or the image is built again. These turn
// it into one that lasts. `installed` are the packages that the project's file leads to.
Cure as_project_edit(Cure cure, const ProjectFile& project, const std::vector<const Package*>& installed);
// A compat cure must have been made with kCompatForImage among its options.
Cure as_dockerfile_lines(Cure cure);
inline constexpr const char* kCompatForImage = " --prefix cudashim-compat";
Cure cure_by_baking();
// `setting` is a value for CUDASHIM_COMPAT, with that name.
Cure cure_by_setting(const std::string& setting, bool is_for_image);
Cure cure_for_refused_image();

}  // namespace cudashim
