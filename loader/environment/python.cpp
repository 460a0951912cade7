// Follows Python's own rules for site directories: lib/python3.X, .pth files, the user's site and pyvenv.cfg.
#include "loader/environment/python.h"

#include <dlfcn.h>

#include "loader/support/host.h"
#include "loader/support/text.h"

namespace cudashim {
namespace {

// "3.11.2 (main, ...)" -> "3.11"
std::string minor_version_in(std::string_view text) {
  if (!text.starts_with("3.")) return {};
  return std::string(text.substr(0, text.find_first_not_of("0123456789", 2)));
}

// A line of a .pth file is a directory, or code. uv lays one environment over another with addsitedir("...").
void add_with_pth_files(const Path& site, std::vector<Path>& sites) {
  sites.push_back(site);
  for (const std::string& name : list_directory(site)) {
    const std::string text = name.ends_with(".pth") ? read_file(site / name).value_or("") : "";
    for (const std::string_view line : split(text, "\r\n")) {
      if (!line.starts_with('#') && !line.starts_with("import ")) sites.push_back(site / trim(line));
      if (!contains(line, "addsitedir(")) continue;
      for (const std::string_view piece : split(line, "\"'")) {
        if (piece.starts_with('/')) sites.emplace_back(piece);
      }
    }
  }
}

}  // namespace

Python Python::running() {
  // It only formats constants, and may be called at any time.
  const auto get_version = reinterpret_cast<const char* (*)()>(dlsym(RTLD_DEFAULT, "Py_GetVersion"));
  return {get_version ? minor_version_in(get_version()) : ""};
}

Python Python::at(const Path& program) {
  const auto environment = VirtualEnvironment::at(program.parent_path().parent_path());
  if (environment && !environment->version.empty()) return {environment->version};
  for (const Path& file : {program, program.parent_path() / "python3"}) {
    const std::string name = real_path(file).filename();
    if (name.starts_with("python3.")) return {minor_version_in(name.substr(std::size("python") - 1))};
  }
  return {};
}

std::vector<Path> Python::sites_in(const Path& prefix) const {
  std::vector<Path> sites;
  for (const Path& libraries : {prefix / "lib", prefix / "lib64"}) {
    const std::string own = "python" + version;
    // Debian has one directory for all versions, and a free-threaded Python adds a letter.
    const std::vector<std::string> names = version.empty()
                                               ? list_directory(libraries, "python3")
                                               : std::vector<std::string>{own, own + 't', "python3"};
    for (const std::string& name : names) {
      for (const char* site : {"site-packages", "dist-packages"}) {
        if (is_present(libraries / name / site)) sites.push_back(libraries / name / site);
      }
    }
  }
  return sites;
}

std::vector<Path> Python::sites_below(const Path& prefix) const {
  std::vector<Path> sites;
  for (const Path& site : sites_in(prefix)) add_with_pth_files(site, sites);
  return sites;
}

std::vector<Path> Python::user_sites() const {
  if (environment("PYTHONNOUSERSITE")) return {};
  if (const auto base = environment("PYTHONUSERBASE")) return sites_below(*base);
  const auto home = environment("HOME");
  return home ? sites_below(Path(*home) / ".local") : std::vector<Path>();
}

std::optional<VirtualEnvironment> VirtualEnvironment::at(const Path& prefix) {
  const auto text = read_file(prefix / "pyvenv.cfg");
  if (!text) return std::nullopt;
  VirtualEnvironment found;
  for (const std::string_view line : split(*text, "\r\n")) {
    const std::size_t equals = line.find('=');
    if (equals == std::string_view::npos) continue;
    const std::string key = lowercase(trim(line.substr(0, equals)));
    const std::string_view value = trim(line.substr(equals + 1));
    if (key == "home") found.base = Path(value).parent_path();
    if (key == "version" || key == "version_info") found.version = minor_version_in(value);
    if (key == "include-system-site-packages") found.sees_base_packages = lowercase(value) == "true";
  }
  return found;
}

}  // namespace cudashim
