// Reads uv.lock and pylock.toml (PEP 751). A lock file lists the packages for every platform, so what is left
// to do is to evaluate its markers, and to choose each package's wheel by its tags.
#include <map>
#include <nlohmann/json.hpp>

#include "loader/environment/packages.h"
#include "loader/support/text.h"
#include "tools/cudashim/projects/project.h"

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

  void read(const json& default_groups, const std::set<std::string>& extras) {
    std::vector<const json*> roots;
    for (const auto& [name, package] : by_name_) {
      if (own_directory_of(*package) == ".") roots.push_back(package);
    }
    // A workspace may have only members.
    for (const std::string member : roots.empty() ? value_at(lock_, "/manifest/members") : json())
      roots.push_back(&package_for({{"name", member}}));
    if (roots.empty()) throw std::runtime_error("it does not lock a project. Make it again with `uv lock`");
    std::vector<const json*> lists;
    for (const json* root : roots) {
      const std::string name = root->at("name");
      const auto choose = [&](std::string_view kind, const std::string& which, const json& list) {
        // This is how uv's markers name an extra or a group that conflicts with another.
        chosen_.insert(fmt::format("{}-{}-{}-{}", kind, name.size(), name, which));
        lists.push_back(&list);
      };
      for (const auto& [extra, list] : value_at(*root, "/optional-dependencies").items()) {
        if (extras.contains(extra)) choose("extra", extra, list);
      }
      for (const auto& [group, list] : value_at(*root, "/dev-dependencies").items()) {
        if (default_groups == "all" || std::count(default_groups.begin(), default_groups.end(), group) > 0)
          choose("group", group, list);
      }
      lists.push_back(&value_at(*root, "/dependencies"));
    }
    seen_.insert(roots.begin(), roots.end());
    for (const json* list : lists) follow(*list);
  }

  // `uv sync` would lock again, and install something else.
  void check_is_current() const {
    for (const auto& [file, text] : contents_.file.declared) {
      const Requirement wanted = Requirement::parse(text);
      const auto is_it = [&](const json* package) {
        const std::string version = text_at(*package, "/version");
        const json& overrides = value_at(lock_, "/manifest/overrides");
        const auto is_overridden = [&](const json& entry) { return text_at(entry, "/name") == wanted.name; };
        return package->at("name") == wanted.name &&
               (version.empty() || satisfies(version, wanted.specifiers) ||
                std::any_of(overrides.begin(), overrides.end(), is_overridden));
      };
      if (marker_holds(wanted.marker, contents_.python) == true && std::ranges::none_of(seen_, is_it))
        contents_.unread.emplace_back(
            file, fmt::format("it asks for `{}`, which uv.lock does not have. Run `uv lock`", text));
    }
  }

 private:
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
      if (agrees_in("version") && agrees_in("source")) return *entry->second;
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
      for (const std::string extra : value_at(dependency, "/extra")) {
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

void read_uv_lock(const json& lock, const json& pyproject, const ProjectRequest& request,
                  ProjectContents& contents) {
  const json& groups = value_at(pyproject, "/tool/uv/default-groups");
  UvLockReader reader(lock, contents);
  reader.read(groups.is_null() ? json::array({"dev"}) : groups, request.extras);
  reader.check_is_current();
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
