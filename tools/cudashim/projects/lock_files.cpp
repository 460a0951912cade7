// Reads uv.lock and pylock.toml (PEP 751). A lock file lists the packages for every platform, so what is left
// to do is to evaluate its markers, and to choose each package's wheel by its tags.
#include <map>
#include <nlohmann/json.hpp>

#include "loader/environment/packages.h"
#include "loader/support/text.h"
#include "tools/cudashim/projects/project.h"
#include "tools/cudashim/support/json_values.h"

namespace cudashim::cli {
namespace {

using nlohmann::json;

// 11 for "3.11" or "cp311", when `start` is "3." or "cp3". Nothing if it starts otherwise.
std::optional<long> number_after(std::string_view start, std::string_view text) {
  if (!text.starts_with(start)) return std::nullopt;
  return strtol(std::string(text.substr(start.size())).c_str(), nullptr, 10);
}

// Installers prefer the wheel with the highest rank. Nothing if it does not fit.
// The name is NAME-VERSION[-BUILD]-PYTHON-ABI-PLATFORM.whl, and dots separate the choices in a tag.
std::optional<std::vector<long>> rank_of_wheel(std::string_view file, const PythonTarget& python) {
  const std::vector<std::string_view> parts = split(file.substr(0, file.rfind('.')), "-");
  if (!file.ends_with(".whl") || parts.size() < 5) return std::nullopt;
  const long minor = number_after("3.", python.version).value_or(0);
  const std::string_view abi = parts[parts.size() - 2];
  const bool has_own_abi = abi == fmt::format("cp3{}", minor);
  const bool is_stable_abi = std::ranges::count(split(abi, "."), "abi3") > 0;
  long for_python = -1;
  for (const std::string_view tag : split(parts[parts.size() - 3], ".")) {
    const auto cpython = number_after("cp3", tag);
    const auto any_python = number_after("py3", tag);
    if (cpython && (is_stable_abi ? cpython <= minor : cpython == minor))
      for_python = std::max(for_python, 100 + *cpython);
    if (any_python && any_python <= minor) for_python = std::max(for_python, *any_python);
  }
  long for_platform = -1;
  for (const std::string_view tag : split(parts.back(), ".")) {
    const bool is_for_linux =
        tag.ends_with(python.processor) && (tag.starts_with("manylinux") || tag.starts_with("linux"));
    const long glibc = number_after("manylinux_2_", tag).value_or(tag.starts_with("manylinux2014") ? 17 : 1);
    if (is_for_linux || tag == "any") for_platform = std::max(for_platform, is_for_linux ? glibc : 0);
  }
  if (for_python < 0 || for_platform < 0 || !(has_own_abi || is_stable_abi || abi == "none"))
    return std::nullopt;
  return std::vector<long>{for_platform > 0, has_own_abi, for_python, for_platform,
                           parts.size() > 5 ? *number_after("", parts[2]) : 0};
}

void add_best_wheel(const std::vector<WantedPackage>& wheels, const std::string& title,
                    ProjectContents& contents) {
  const auto rank = [&](const WantedPackage& wheel) {
    return rank_of_wheel(wheel.file_name(), contents.python);
  };
  const auto best = std::ranges::max_element(wheels, {}, rank);
  if (best != wheels.end() && rank(*best)) {
    contents.packages.push_back(*best);
  } else {
    contents.add_unbuilt(title);
  }
}

std::string title_of(const json& package) {
  const std::string version = text_at(package, "/version");
  return text_at(package, "/name") + (version.empty() ? "" : "==" + version);
}

bool holds(const json& entry, const PythonTarget& python, const std::set<std::string>& chosen) {
  const std::string marker = text_at(entry, "/marker");
  if (const auto result = marker_holds(marker, python, chosen)) return *result;
  throw std::runtime_error("its marker `" + marker + "` is not valid");
}

std::string location_in(const json& entry, const Path& directory) {
  const std::string path = text_at(entry, "/path");
  return path.empty() ? location_of(text_at(entry, "/url"))
                      : std::filesystem::absolute(directory / path).string();
}

// Walks from the project through the dependencies that hold on the node, as `uv sync` does.
class UvLockReader {
 public:
  UvLockReader(const json& lock, ProjectContents& contents)
      : lock_(lock), contents_(contents), directory_(contents.file.path.parent_path()) {
    for (const json& package : value_at(lock, "/package")) by_name_.emplace(package.at("name"), &package);
  }

  void read(const Path& directory, const std::set<std::string>& extras) {
    std::vector<const json*> roots;
    for (const auto& [name, package] : by_name_) {
      const std::string own = own_directory_of(*package);
      if (!own.empty() && same_file(directory_ / own, directory / ".")) roots.push_back(package);
    }
    const Pyproject project = pyproject_in(directory);
    project.declare(extras, contents_);
    std::vector<const json*> lists;
    // A workspace may have only members, and groups of its own.
    if (roots.empty()) {
      for (const std::string member : value_at(lock_, "/manifest/members"))
        roots.push_back(&package_for({{"name", member}}));
      for (const auto& [group, list] : value_at(lock_, "/manifest/dependency-groups").items()) {
        if (project.default_groups.contains(group)) lists.push_back(&list);
      }
    }
    if (roots.empty()) throw std::runtime_error("it does not lock a project. Make it again with `uv lock`");
    std::set<std::string> offered = project.extras;
    for (const json* root : roots) {
      const std::string name = root->at("name");
      const auto choose = [&](std::string_view kind, const std::string& which, const json& list) {
        // This is how uv's markers name an extra or a group that conflicts with another.
        chosen_.insert(fmt::format("{}-{}-{}-{}", kind, name.size(), name, which));
        lists.push_back(&list);
      };
      for (const auto& [extra, list] : value_at(*root, "/optional-dependencies").items()) {
        offered.insert(extra);
        if (extras.contains(extra)) choose("extra", extra, list);
      }
      for (const auto& [group, list] : value_at(*root, "/dev-dependencies").items()) {
        if (project.default_groups.contains(group)) choose("group", group, list);
      }
      lists.push_back(&value_at(*root, "/dependencies"));
    }
    require_extras(extras, offered);
    seen_.insert(roots.begin(), roots.end());
    for (const json* list : lists) follow(*list);
    bool is_root_a_package = false;
    for (const auto& [name, package] : by_name_) {
      const std::string own = own_directory_of(*package);
      is_root_a_package |= own == ".";
      if (!own.empty()) check_is_current(own, value_at(*package, "/metadata"), name == project.name);
    }
    if (!is_root_a_package)
      check_is_current(".", {{"requires-dev", value_at(lock_, "/manifest/dependency-groups")}},
                       same_file(directory_ / ".", directory / "."));
  }

 private:
  static Pyproject pyproject_in(const Path& directory) {
    const Path path = (directory / "pyproject.toml").lexically_normal();
    try {
      return {path, is_present(path) ? read_toml_file(path) : json()};
    } catch (const std::runtime_error& problem) {
      throw std::runtime_error(path.string() + ": " + problem.what());
    }
  }

  // Whether the lock has recorded this line of the project's, with the same extras and indexes.
  static bool is_recorded(const Pyproject& project, const Pyproject::Dependency& dependency,
                          const json& metadata) {
    const Requirement wanted = Requirement::parse(dependency.text);
    const std::string place =
        dependency.group.empty() ? "/requires-dist" : "/requires-dev/" + dependency.group;
    std::set<std::string> missing_extras = wanted.extras;
    std::set<std::string> indexes;
    bool is_there = false;
    for (const json& entry : value_at(metadata, place)) {
      if (text_at(entry, "/name") != wanted.name) continue;
      is_there = true;
      for (const std::string extra : value_at(entry, "/extras")) missing_extras.erase(extra);
      if (entry.contains("index")) indexes.insert(index_name_of(entry.at("index")));
    }
    // A member may have its sources from the workspace, so they count only where the project has its own.
    const auto own = project.indexes_of.find(wanted.name);
    if (own == project.indexes_of.end() || own->second.empty()) return is_there && missing_extras.empty();
    const std::vector<std::string> urls = mapped(own->second, index_name_of);
    const auto is_named = [&](const std::string& index) { return std::ranges::count(urls, index) > 0; };
    const bool is_always_tied =
        dependency.extra.empty() && dependency.group.empty() && project.extras.empty();
    return is_there && missing_extras.empty() && std::ranges::all_of(indexes, is_named) &&
           !(is_always_tied && indexes.empty());
  }

  static std::string index_name_of(const std::string& url) {
    const std::string place = url.substr(url.find('@') + 1);
    return join(mapped(split(place.substr(contains(place, "://") ? place.find("://") + 3 : 0), "/"),
                       [](std::string_view part) { return std::string(part); }),
                "/");
  }

  bool has_version_for(const Requirement& wanted) const {
    const json& overrides = value_at(lock_, "/manifest/overrides");
    const auto [first, last] = by_name_.equal_range(wanted.name);
    // A line that holds on no platform of the project's has no package.
    return first == last ||
           std::any_of(overrides.begin(), overrides.end(),
                       [&](const json& entry) { return text_at(entry, "/name") == wanted.name; }) ||
           std::any_of(first, last, [&](const auto& entry) {
             const std::string version = text_at(*entry.second, "/version");
             return version.empty() || satisfies(version, wanted.specifiers);
           });
  }

  // If a pyproject.toml of the workspace has changed, `uv sync` would lock again, and install something else.
  void check_is_current(const Path& member, const json& metadata, bool is_the_project) const {
    const Pyproject project = pyproject_in(directory_ / member);
    for (const Pyproject::Dependency& dependency : project.dependencies) {
      if (!is_the_project) contents_.file.elsewhere.push_back({project.path, dependency.text});
      const Requirement wanted = Requirement::parse(dependency.text);
      if (wanted.name == project.name || marker_holds(wanted.marker, contents_.python) == false) continue;
      if (!is_recorded(project, dependency, metadata) || !has_version_for(wanted))
        contents_.unread.emplace_back(
            project.path,
            fmt::format("its line `{}` has changed since uv.lock was made. Run `uv lock`", dependency.text));
    }
  }

  // Empty unless it is the project, or a member of its workspace.
  std::string own_directory_of(const json& package) const {
    const json& members = value_at(lock_, "/manifest/members");
    const std::string directory = text_at(package, "/source/editable") + text_at(package, "/source/virtual");
    return directory == "." || std::count(members.begin(), members.end(), package.at("name")) > 0 ? directory
                                                                                                  : "";
  }

  // A dependency names a version and a source only where the lock has several of that name.
  const json& package_for(const json& dependency) const {
    const auto [first, last] = by_name_.equal_range(dependency.at("name"));
    for (auto entry = first; entry != last; ++entry) {
      const auto agrees_in = [&](const char* field) {
        return !dependency.contains(field) || dependency.at(field) == entry->second->value(field, json());
      };
      const json& forks = value_at(*entry->second, "/resolution-markers");
      const auto is_ours = [&](const std::string& marker) {
        return marker_holds(marker, contents_.python, chosen_) != false;
      };
      const bool is_for_node = dependency.contains("version") || std::next(entry) == last ||
                               std::any_of(forks.begin(), forks.end(), is_ours);
      if (agrees_in("version") && agrees_in("source") && is_for_node) return *entry->second;
    }
    throw std::runtime_error("it lacks the package " + title_of(dependency) +
                             ", which another needs. Make it again with `uv lock`");
  }

  void follow(const json& dependencies) {
    if (!followed_.insert(&dependencies).second) return;
    for (const json& dependency : dependencies) {
      if (!holds(dependency, contents_.python, chosen_)) continue;
      const json& package = package_for(dependency);
      if (seen_.insert(&package).second && own_directory_of(package).empty()) add(package);
      follow(value_at(package, "/dependencies"));
      for (const std::string extra :
           value_at(dependency, dependency.contains("extras") ? "/extras" : "/extra")) {
        const std::string place = "/optional-dependencies/" + extra;
        follow(value_at(package, place));
      }
    }
  }

  void add(const json& package) {
    std::vector<WantedPackage> wheels;
    for (const json& wheel : value_at(package, "/wheels")) {
      std::string hash = text_at(wheel, "/hash");
      std::ranges::replace(hash, ':', '=');
      // A wheel on this machine is named by its source, or lies in the directory that its source names.
      const bool is_source = wheel.contains("filename");
      wheels.push_back({package.at("name"), text_at(package, "/version"),
                        is_source ? location_in(package.at("source"), directory_)
                                  : location_in(wheel, directory_ / text_at(package, "/source/registry")),
                        hash});
    }
    add_best_wheel(wheels, title_of(package), contents_);
  }

  const json& lock_;
  ProjectContents& contents_;
  Path directory_;
  std::multimap<std::string, const json*> by_name_;
  std::set<std::string> chosen_;
  std::set<const json*> seen_, followed_;
};

std::string percent_decoded(std::string_view text) {
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool is_escape = text[at] == '%' && at + 2 < text.size();
    plain += is_escape ? static_cast<char>(strtol(std::string(text.substr(at + 1, 2)).c_str(), nullptr, 16))
                       : text[at];
    if (is_escape) at += 2;
  }
  return plain;
}

}  // namespace

std::string location_of(std::string_view url) {
  url = url.substr(0, url.find('#'));
  return url.starts_with("file:") ? percent_decoded(url.substr(std::min(
                                        url.find('/', url.starts_with("file://") ? 7 : 5), url.size())))
                                  : std::string(url);
}

std::string WantedPackage::file_name() const {
  if (is_local()) return Path(location).filename();
  return percent_decoded(Path(location.substr(0, location.find('?'))).filename().native());
}

void read_uv_lock(const json& lock, const Path& directory, const ProjectRequest& request,
                  ProjectContents& contents) {
  UvLockReader(lock, contents).read(directory, request.extras);
}

void read_pylock(const json& lock, const Path& directory, const ProjectRequest& request,
                 ProjectContents& contents) {
  if (!text_at(lock, "/lock-version").starts_with("1."))
    throw std::runtime_error("its lock-version is not 1, which is the only one that cudashim knows");
  std::set<std::string> chosen = request.extras;
  for (const std::string group : value_at(lock, "/default-groups")) chosen.insert(comparable_name(group));
  for (const json& package : value_at(lock, "/packages")) {
    const std::string source = text_at(package, "/directory/path");
    const bool is_the_project =
        !source.empty() && same_file(directory / source, contents.file.path.parent_path() / ".");
    if (is_the_project || !holds(package, contents.python, chosen)) continue;
    json files = value_at(package, "/wheels");
    if (package.contains("archive")) files.push_back(package.at("archive"));
    const auto as_wanted = [&](const json& file) {
      const std::string hash = text_at(file, "/hashes/sha256");
      return WantedPackage{package.at("name"), text_at(package, "/version"), location_in(file, directory),
                           hash.empty() ? "" : "sha256=" + hash};
    };
    add_best_wheel(mapped(files, as_wanted), title_of(package), contents);
  }
}

}  // namespace cudashim::cli
