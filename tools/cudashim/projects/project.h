// Which packages a project's file would install on a node, and how to get them without installing them.
//
// A lock file is read directly. Anything else is resolved by the user's own pip, uv or conda, with the user's
// own settings. No package's code may run, so a package that must be built from source is reported as unread.
#pragma once

#include <functional>
#include <map>
#include <nlohmann/json_fwd.hpp>

#include "loader/environment/project_file.h"
#include "tools/cudashim/projects/markers.h"

namespace cudashim::cli {

struct ProjectRequest {
  // The version is empty if the user has not named one.
  PythonTarget python;
  std::set<std::string> extras;
  // The CUDA version that conda is told the driver has.
  std::string driver_cuda;
  // The installation's guarded_pip.py.
  Path guarded_pip;
  // An empty directory, which outlives the result.
  Path scratch;
};

// A wheel or a conda package.
struct WantedPackage {
  std::string name;
  std::string version;
  // A URL, or the path of a file on this machine.
  std::string location;
  // Such as "sha256=1a2b..."; empty if it is unknown.
  std::string hash;
  // How to ask conda for it; empty for a wheel.
  std::string conda_spec = {};

  bool is_local() const { return location.starts_with('/'); }
  std::string file_name() const;
};

// An archive, or a directory that it was unpacked into. Without a path, `why_not` has the reason.
struct FetchedPackage {
  Path path;
  std::string why_not = {};
};

// Gives one result for each package, in their order.
using FetchPackages = std::function<std::vector<FetchedPackage>(const std::vector<WantedPackage>&)>;

struct ProjectContents {
  ProjectFile file;
  PythonTarget python;
  std::vector<WantedPackage> packages = {};
  // What cannot be judged, such as "requirements.txt:3", and why.
  std::vector<std::pair<std::string, std::string>> unread = {};
  std::vector<std::string> notes = {};
  FetchPackages fetch_wheels = {};
  FetchPackages fetch_conda_packages = {};

  // Notes that one package cannot be judged, since it has no wheel.
  void add_unbuilt(const std::string& package);
};

// The files at the top of a directory that say what its project needs, and those that are passed over.
struct ProjectFiles {
  std::vector<ProjectFile> to_read;
  std::vector<Path> left_out;
};
ProjectFiles project_files_in(const Path& directory);

// Throws std::runtime_error if nothing of it can be judged.
ProjectContents read_project(const ProjectFile& file, const ProjectRequest& request);

// The rest is for the files of this folder.

// Throws std::runtime_error.
nlohmann::json read_toml_file(const Path& path);

// pyproject.cpp
// What a pyproject.toml asks for. All names are in the form of comparable_name.
struct Pyproject {
  struct Dependency {
    std::string text;
    // At most one of the two is set.
    std::string extra = {};
    std::string group = {};
  };

  Pyproject(Path file, const nlohmann::json& document);
  // Adds its lines to `contents.file`, for the advice.
  void declare(const std::set<std::string>& wanted_extras, ProjectContents& contents) const;

  Path path;
  std::string name;
  std::vector<Dependency> dependencies;
  std::set<std::string> extras;
  // Those that `uv sync` installs.
  std::set<std::string> default_groups;
  // For each package in [tool.uv.sources], the URLs of the indexes that it is tied to.
  std::map<std::string, std::set<std::string>> indexes_of;
};
void resolve_pyproject(const nlohmann::json& document, const ProjectRequest& request,
                       ProjectContents& contents);
// Throws std::runtime_error for one that is not offered.
void require_extras(const std::set<std::string>& wanted, const std::set<std::string>& offered);

// lock_files.cpp
// `directory` is that of the project, or of one member of its workspace.
void read_uv_lock(const nlohmann::json& lock, const Path& directory, const ProjectRequest& request,
                  ProjectContents& contents);
// Relative paths in it start from `directory`.
void read_pylock(const nlohmann::json& lock, const Path& directory, const ProjectRequest& request,
                 ProjectContents& contents);
// The path for a file: URL. Any other URL stays as it is.
std::string location_of(std::string_view url);

// conda_environment.cpp
void read_conda_environment(const ProjectRequest& request, ProjectContents& contents);

}  // namespace cudashim::cli
