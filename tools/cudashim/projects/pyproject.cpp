// Reads the static dependencies of a pyproject.toml. Declared in project.h.
#include <nlohmann/json.hpp>

#include "loader/environment/packages.h"
#include "loader/support/text.h"
#include "tools/cudashim/projects/python_installer.h"
#include "tools/cudashim/support/json_values.h"

namespace cudashim::cli {
namespace {

using nlohmann::json;

// A group may include others.
void add_group(const json& groups, const std::string& name, std::vector<std::string>& texts, int depth = 0) {
  for (const json& entry : groups.contains(name) && depth < 8 ? groups.at(name) : json()) {
    if (entry.is_string()) texts.push_back(entry);
    if (entry.contains("include-group")) add_group(groups, entry.at("include-group"), texts, depth + 1);
  }
}

// An extra may ask for the project's other extras, as in all = ["ours[gpu]"].
std::set<std::string> with_included_extras(const Pyproject& project, std::set<std::string> extras) {
  for (std::size_t before = 0; std::exchange(before, extras.size()) != extras.size();) {
    for (const Pyproject::Dependency& dependency : project.dependencies) {
      if (extras.contains(dependency.extra) && required_name(dependency.text) == project.name)
        extras.merge(Requirement::parse(dependency.text).extras);
    }
  }
  return extras;
}

}  // namespace

Pyproject::Pyproject(Path file, const json& document)
    : path(std::move(file)), name(comparable_name(text_at(document, "/project/name"))) {
  for (const std::string text : value_at(document, "/project/dependencies")) dependencies.push_back({text});
  for (const auto& [extra, texts] : value_at(document, "/project/optional-dependencies").items()) {
    extras.insert(comparable_name(extra));
    for (const std::string text : texts) dependencies.push_back({text, comparable_name(extra)});
  }
  for (const std::string text : value_at(document, "/tool/uv/dev-dependencies"))
    dependencies.push_back({text, "", "dev"});
  const json& groups = value_at(document, "/dependency-groups");
  const json& defaults = value_at(document, "/tool/uv/default-groups");
  if (defaults.is_null() || defaults == "all") default_groups.emplace("dev");
  for (const auto& [group, unused] : groups.items()) {
    std::vector<std::string> texts;
    add_group(groups, group, texts);
    for (const std::string& text : texts) dependencies.push_back({text, "", comparable_name(group)});
    if (defaults == "all" || std::count(defaults.begin(), defaults.end(), group) > 0)
      default_groups.insert(comparable_name(group));
  }
  for (const auto& [package, sources] : value_at(document, "/tool/uv/sources").items()) {
    std::set<std::string>& urls = indexes_of[comparable_name(package)];
    for (const json& source : sources.is_array() ? sources : json::array({sources})) {
      for (const json& index : value_at(document, "/tool/uv/index")) {
        if (source.contains("index") && text_at(index, "/name") == text_at(source, "/index"))
          urls.insert(text_at(index, "/url"));
      }
    }
  }
}

void Pyproject::declare(const std::set<std::string>& wanted_extras, ProjectContents& contents) const {
  const std::set<std::string> chosen = with_included_extras(*this, wanted_extras);
  for (const auto& [text, extra, group] : dependencies) {
    if (required_name(text) == name) continue;
    if (group.empty() && (extra.empty() || chosen.contains(extra)))
      contents.file.declared.push_back({path, text});
    if (!extra.empty() || !group.empty()) contents.file.elsewhere.push_back({path, text});
  }
  for (const auto& [package, urls] : indexes_of) contents.file.with_source.push_back(package);
  std::vector<std::string> left_out;
  std::ranges::set_difference(extras, chosen, std::back_inserter(left_out));
  if (!left_out.empty())
    contents.notes.push_back(
        fmt::format("these extras of {} were left out: {}. To check one, name it with --extra", path.string(),
                    join(left_out, ", ")));
}

void require_extras(const std::set<std::string>& wanted, const std::set<std::string>& offered) {
  for (const std::string& extra : wanted) {
    if (!offered.contains(extra))
      throw std::runtime_error(fmt::format("it has no extra named {}; it has [{}]", extra,
                                           join({offered.begin(), offered.end()}, ", ")));
  }
}

void resolve_pyproject(const json& document, const ProjectRequest& request, ProjectContents& contents) {
  const json& dynamic = value_at(document, "/project/dynamic");
  const auto is_dynamic = [&](const char* field) {
    return std::count(dynamic.begin(), dynamic.end(), field) > 0;
  };
  if (!document.contains("project") || is_dynamic("dependencies") ||
      (is_dynamic("optional-dependencies") && !request.extras.empty()) ||
      !value_at(document, "/tool/poetry/dependencies").is_null())
    throw std::runtime_error(
        "its dependencies are dynamic, or are not in its table [project], so only running the project's "
        "build code "
        "would show them. Check its lock file, its requirements file or its installed environment");
  const Pyproject project(contents.file.path, document);
  require_extras(request.extras, project.extras);
  project.declare(request.extras, contents);
  std::vector<ProjectFile::Line> lines = std::exchange(contents.file.declared, {});
  // pip installs no group by default, but `uv sync` does.
  const json& uv_settings = value_at(document, "/tool/uv");
  std::set<std::string> groups, left_out;
  for (const auto& [text, extra, group] : project.dependencies) {
    if (group.empty() || required_name(text) == project.name) continue;
    const bool is_taken = !uv_settings.is_null() && project.default_groups.contains(group);
    (is_taken ? groups : left_out).insert(group);
    if (is_taken) lines.push_back({project.path, text});
  }
  if (!left_out.empty())
    contents.notes.push_back(fmt::format("these dependency groups of {} were left out: {}",
                                         project.path.string(),
                                         join({left_out.begin(), left_out.end()}, ", ")));
  RequirementList list = filter_requirements(lines, contents);
  if (!uv_settings.is_null()) list.uv_project = contents.file.path;
  list.has_uv_sources = uv_settings.contains("sources");
  list.uv_groups = std::move(groups);
  resolve_requirements(std::move(list), request, contents);
}

}  // namespace cudashim::cli
