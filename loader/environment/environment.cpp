// Derives the places from the program's own path, variables such as VIRTUAL_ENV and CUDA_HOME, and the usual
// toolkit directories. The order in which they are added is the order of preference.
#include "loader/environment/environment.h"

#include <algorithm>
#include <cstring>
#include <set>

#include "loader/support/text.h"
#include "tables/directories.h"

namespace cudashim {
namespace {

// False if it is no directory, or is there already.
bool add_once(std::vector<Path>& directories, const Path& directory) {
  std::error_code ignored;
  if (!std::filesystem::is_directory(directory, ignored)) return false;
  const Path real = real_path(directory);
  if (std::ranges::count(directories, real) > 0) return false;
  directories.push_back(real);
  return true;
}

std::vector<Path> prefixes_from(std::initializer_list<const char*> variables) {
  std::vector<Path> prefixes;
  for (const char* variable : variables) {
    if (const auto value = environment(variable); value && value->starts_with('/'))
      add_once(prefixes, *value);
  }
  return prefixes;
}

// /usr/local/cuda first, and then the newest.
std::vector<Path> system_toolkits() {
  std::vector<std::string> names = list_directory(kToolkitHome, "cuda");
  std::ranges::sort(names, [](const std::string& a, const std::string& b) {
    if ((a == "cuda") != (b == "cuda")) return a == "cuda";
    return strverscmp(a.c_str(), b.c_str()) > 0;
  });
  std::vector<Path> toolkits;
  for (const std::string& name : names) add_once(toolkits, Path(kToolkitHome) / name);
  std::vector<Path> sdk_releases = prefixes_from({"NVHPC_ROOT"});
  for (const std::string& release : list_directory(kHpcSdkHome))
    add_once(sdk_releases, Path(kHpcSdkHome) / release);
  for (const Path& release : sdk_releases) {
    add_once(toolkits, release / "cuda");
    for (const std::string& version : list_directory(release / "cuda", "1"))
      add_once(toolkits, release / "cuda" / version);
  }
  return toolkits;
}

// Anybody may have put files into a directory such as /tmp. But on some file systems every file looks
// writable for all, so the mode counts only if the program's own file differs.
bool is_shared(const Path& directory, const Path& own_file) {
  const auto is_open_to_all = [](const Path& path) {
    std::error_code ignored;
    using std::filesystem::perms;
    return (std::filesystem::status(path, ignored).permissions() & perms::others_write) != perms::none;
  };
  return is_open_to_all(directory) && !is_open_to_all(own_file);
}

class PlaceFinder {
 public:
  explicit PlaceFinder(Python python) : python_(std::move(python)) {}

  void add_prefix(const Path& prefix) {
    if (add_once(prefixes_, prefix)) places.push_back({prefixes_.back(), {prefixes_.back()}, kind});
  }

  void add_site(const Path& site) {
    if (!add_once(sites_, site)) return;
    Place place{sites_.back(), {}, kind};
    for (const std::string& wheel : list_directory(site / "nvidia"))
      add_once(place.roots, site / "nvidia" / wheel);
    add_once(place.roots, site / "triton/backends/nvidia");
    places.push_back(std::move(place));
  }

  void add_sites(const std::vector<Path>& sites) {
    for (const Path& site : sites) add_site(site);
  }

  // `pip install --target` makes a directory of any name.
  void add_sites_above(const Path& file) {
    for (Path above = file.parent_path(); above.has_relative_path(); above = above.parent_path()) {
      const bool is_site = above.filename() == "site-packages" || above.filename() == "dist-packages" ||
                           (is_present(above / "nvidia") && !list_directory(above, "nvidia_").empty());
      if (is_site && !is_shared(above, file)) add_site(above);
    }
  }

  // In the order of Python's own path.
  void add_environment(const Path& prefix) {
    const auto virtual_environment = VirtualEnvironment::at(prefix);
    if (virtual_environment) add_sites(python_.sites_below(prefix));
    const Path base = virtual_environment ? virtual_environment->base : prefix;
    const bool is_conda = is_conda_prefix(base);
    const bool is_python = virtual_environment || is_conda || !python_.version.empty();
    if (!virtual_environment || virtual_environment->sees_base_packages) {
      if (is_python) add_sites(python_.user_sites());
      // The system's Python looks in /usr/local too.
      if (is_python && base == "/usr") add_sites(python_.sites_below("/usr/local"));
      add_sites(python_.sites_below(base));
    }
    if (is_conda) add_prefix(base);
  }

  std::vector<Place> places;
  Place::Kind kind = Place::Kind::own;

 private:
  Python python_;
  std::vector<Path> prefixes_;
  std::vector<Path> sites_;
};

}  // namespace

std::vector<Path> Place::library_directories() const {
  std::vector<Path> directories;
  for (const Path& root : roots) {
    constexpr const char* kOfTarget = "targets/" CUDASHIM_MACHINE "-linux/lib";
    for (const char* below : {"lib64", "lib", kOfTarget, "targets/sbsa-linux/lib", "extras/CUPTI/lib64"})
      add_once(directories, root / below);
    // CUDASHIM_SEARCH_PATH may name the libraries' own directory.
    if (root == path) add_once(directories, root);
  }
  return directories;
}

Application Application::running(std::vector<Path> files) {
  files.push_back(running_program());
  return {std::move(files), Python::running()};
}

Application Application::started_as(const std::string& program) {
  Application application;
  for (const std::string& name : {program, std::string("python3")}) {
    std::vector<Path> found = name.empty() ? std::vector<Path>() : find_on_path(name);
    if (contains(name, "/")) found = {std::filesystem::absolute(name).lexically_normal()};
    if (found.empty()) continue;
    application.files.push_back(found.front());
    application.python = Python::at(found.front());
    if (!application.python.version.empty()) break;
  }
  return application;
}

std::vector<Place> find_places(const Application& application, const Settings& settings) {
  PlaceFinder finder(application.python);
  for (const Path& file : application.files) {
    if (file.is_absolute()) finder.add_sites_above(file);
  }
  const std::string python_path = environment("PYTHONPATH").value_or("");
  for (const std::string_view entry : split(python_path, ":")) finder.add_site(entry);
  for (const Path& file : application.files) {
    const Path prefix = real_path(file.parent_path()).parent_path();
    const bool is_installed = file.parent_path().filename() == "bin" || is_conda_prefix(prefix);
    if (file.is_absolute() && is_installed && !is_shared(prefix, file)) finder.add_environment(prefix);
  }
  for (const Path& prefix : prefixes_from({"VIRTUAL_ENV", "CONDA_PREFIX"})) finder.add_environment(prefix);
  for (const Path& prefix : prefixes_from({"CONDA_PREFIX"})) finder.add_prefix(prefix);

  finder.kind = Place::Kind::other;
  for (const Path& directory : settings.search_path) finder.add_prefix(directory);
  finder.kind = Place::Kind::toolkit;
  for (const Path& prefix : prefixes_from({"CUDA_HOME", "CUDA_PATH"})) finder.add_prefix(prefix);
  for (const Path& toolkit : system_toolkits()) finder.add_prefix(toolkit);
  finder.kind = Place::Kind::other;
  // A program that is no Python has no version to keep to.
  if (application.python.version.empty()) {
    finder.add_sites(application.python.user_sites());
    finder.add_sites(application.python.sites_below("/usr/local"));
  }
  return std::move(finder.places);
}

std::vector<Path> toolkit_prefixes(const Path& library_directory) {
  std::vector<Path> prefixes = prefixes_from({"CUDA_HOME", "CUDA_PATH", "CONDA_PREFIX"});
  for (const Path& toolkit : system_toolkits()) add_once(prefixes, toolkit);
  std::error_code ignored;
  const Path program = std::filesystem::read_symlink("/proc/self/exe", ignored);
  for (const Path& directory : std::set{program.parent_path(), library_directory}) {
    const Path prefix = directory / "..";
    if (!is_setuid() && prefix.is_absolute() && is_conda_prefix(prefix) && !is_shared(prefix, program))
      add_once(prefixes, prefix);
  }
  return prefixes;
}

std::optional<std::string> active_environment() {
  const auto virtual_environment = environment("VIRTUAL_ENV");
  return virtual_environment ? virtual_environment : environment("CONDA_PREFIX");
}

bool is_conda_prefix(const Path& prefix) { return is_present(prefix / "conda-meta"); }

}  // namespace cudashim
