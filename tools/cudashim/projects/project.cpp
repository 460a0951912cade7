// Chooses the files to read in a project's directory and the Python to read them for, and hands each format
// to its reader. It reads pyproject.toml itself.
#include "tools/cudashim/projects/project.h"

#include <nlohmann/json.hpp>

#include "loader/environment/packages.h"
#include "loader/support/text.h"
#include "loader/support/toml_reader.h"
#include "tools/cudashim/deployed/input_kind.h"
#include "tools/cudashim/projects/python_installer.h"
#include "tools/cudashim/support/saved_text.h"

namespace cudashim::cli {
namespace {

using nlohmann::json;

// Many projects have a pyproject.toml only for the settings of their tools.
bool describes_project(const Path& pyproject) {
  try {
    const json document = read_toml_file(pyproject);
    return document.contains("project") || !value_at(document, "/tool/poetry").is_null();
  } catch (const std::runtime_error&) {
    return true;
  }
}

// The one that the project is pinned to, or else the user's own, or else the oldest that the project allows.
std::string python_for_project(const Path& directory, const std::string& allowed) {
  const std::string pin = plain_text(read_file(directory / ".python-version").value_or(""));
  const std::size_t at = std::min(pin.find("3."), pin.size());
  std::vector<std::string> versions{pin.substr(at, pin.find_first_not_of("0123456789.", at) - at),
                                    users_python_version()};
  for (int minor = 8; minor < 30; ++minor) versions.push_back(fmt::format("3.{}", minor));
  for (const std::string& version : versions) {
    for (int patch = 0; patch < 30 && !version.empty(); ++patch) {
      if (satisfies(fmt::format("{}.{}", version, patch), allowed) || satisfies(version, allowed))
        return version;
    }
  }
  throw std::runtime_error("no Python fits its requires-python = \"" + allowed +
                           "\". Name one with --python-version");
}

// The static dependencies, with those of the extras that the user has asked for.
void add_declared(const json& pyproject, const Path& path, const ProjectRequest& request,
                  ProjectContents& contents) {
  for (const std::string text : value_at(pyproject, "/project/dependencies"))
    contents.file.declared.push_back({path, text});
  std::vector<std::string> left_out;
  for (const auto& [extra, texts] : value_at(pyproject, "/project/optional-dependencies").items()) {
    if (!request.extras.contains(comparable_name(extra))) {
      left_out.push_back(extra);
      continue;
    }
    for (const std::string text : texts) contents.file.declared.push_back({path, text});
  }
  if (!left_out.empty())
    contents.notes.push_back(
        fmt::format("these extras of {} were left out: {}. To check one, name it with --extra", path.string(),
                    join(left_out, ", ")));
}

void resolve_pyproject(const json& pyproject, const ProjectRequest& request, ProjectContents& contents) {
  const json& dynamic = value_at(pyproject, "/project/dynamic");
  const auto is_dynamic = [&](const char* field) {
    return std::count(dynamic.begin(), dynamic.end(), field) > 0;
  };
  if (!pyproject.contains("project") || is_dynamic("dependencies") ||
      (is_dynamic("optional-dependencies") && !request.extras.empty()) ||
      !value_at(pyproject, "/tool/poetry/dependencies").is_null())
    throw std::runtime_error(
        "its dependencies are dynamic, or are not in its table [project], so only running the project's "
        "build code "
        "would show them. Check its lock file, its requirements file or its installed environment");
  RequirementList list = filter_requirements(std::exchange(contents.file.declared, {}), contents);
  const json& uv_settings = value_at(pyproject, "/tool/uv");
  if (!uv_settings.is_null()) list.uv_project = contents.file.path;
  list.has_uv_sources = uv_settings.contains("sources");
  resolve_requirements(std::move(list), request, contents);
}

void read_python_project(const ProjectRequest& request, ProjectContents& contents) {
  const Path path = contents.file.path;
  const ProjectFormat format = contents.file.format;
  const json document = read_toml_file(path);
  const Path pyproject_path =
      format == ProjectFormat::pyproject ? path : path.parent_path() / "pyproject.toml";
  json pyproject;
  try {
    if (is_present(pyproject_path)) pyproject = read_toml_file(pyproject_path);
  } catch (const std::runtime_error& problem) {
    contents.unread.emplace_back(pyproject_path, problem.what());
  }
  if (contents.python.version.empty())
    contents.python.version = python_for_project(
        path.parent_path(), text_at(document, format == ProjectFormat::pyproject ? "/project/requires-python"
                                                                                 : "/requires-python"));
  add_declared(pyproject, pyproject_path, request, contents);
  if (format == ProjectFormat::pyproject) return resolve_pyproject(pyproject, request, contents);
  if (format == ProjectFormat::uv_lock) {
    read_uv_lock(document, pyproject, request, contents);
  } else {
    read_pylock(document, path.parent_path(), request, contents);
  }
  contents.fetch_wheels = wheel_fetcher({.uv_project = format == ProjectFormat::uv_lock ? path : Path()},
                                        request, contents.python);
}

}  // namespace

json read_toml_file(const Path& path) { return toml_as_json(read_saved_text(path)); }

const json& value_at(const json& document, std::string_view pointer) {
  static const json nothing;
  const json::json_pointer place{std::string(pointer)};
  return document.contains(place) ? document.at(place) : nothing;
}

std::string text_at(const json& document, std::string_view pointer) {
  const json& value = value_at(document, pointer);
  return value.is_string() ? value.get<std::string>() : "";
}

void ProjectContents::add_unbuilt(const std::string& package) {
  unread.emplace_back(
      file.path / package,
      fmt::format("this package has no wheel for Python {} on {}, so it must be built from source, and "
                  "cudashim runs no package's code. To check it, build a wheel of it, and give that to "
                  "`cudashim check`",
                  python.version, python.processor));
}

ProjectFiles project_files_in(const Path& directory) {
  // Only the files of the best rank are read.
  const auto rank_of = [](const ProjectFile& file) {
    const std::string stem = lowercase(file.path.stem().native());
    const bool has_usual_name = stem == "requirements" || stem == "environment" || stem == "pylock";
    using enum ProjectFormat;
    if (file.format == uv_lock) return 0;
    if (file.format == pyproject) return describes_project(file.path) ? 2 : 5;
    if (file.format == dockerfile || file.format == other) return 4;
    if (!has_usual_name) return 3;
    return file.format == pylock ? 1 : 2;
  };
  std::multimap<int, ProjectFile> ranked;
  for (const std::string& name : list_directory(directory)) {
    const ProjectFile file{directory / name, project_format_of(name).value_or(ProjectFormat::other)};
    if (kind_of_input(file.path, false, Origin::found) == InputKind::project_file && !is_directory(file.path))
      ranked.emplace(rank_of(file), file);
  }
  ProjectFiles files;
  for (const auto& [rank, file] : ranked) {
    if (rank == ranked.begin()->first) {
      files.to_read.push_back(file);
    } else if (file.format != ProjectFormat::pyproject && file.format != ProjectFormat::other) {
      files.left_out.push_back(file.path);
    }
  }
  return files;
}

ProjectContents read_project(const ProjectFile& file, const ProjectRequest& request) {
  ProjectContents contents{file, request.python};
  // The lock file says what `uv sync` installs for this pyproject.toml.
  if (const Path lock = file.path.parent_path() / "uv.lock";
      file.format == ProjectFormat::pyproject && is_present(lock))
    contents.file = {lock, ProjectFormat::uv_lock};
  if (file.format == ProjectFormat::other)
    throw std::runtime_error(
        "cudashim does not know this format. Export it as requirements.txt or pylock.toml, or check the "
        "installed environment");
  if (file.format == ProjectFormat::dockerfile)
    throw std::runtime_error(
        fmt::format("only building it shows what it installs. Check the image, with `docker build -t "
                    "cudashim-check -f {} {} && "
                    "docker save -o image.tar cudashim-check && cudashim check image.tar`",
                    shell_word(file.path.native()),
                    shell_word(file.path.has_parent_path() ? file.path.parent_path().native() : ".")));
  try {
    if (file.format == ProjectFormat::conda_environment) {
      read_conda_environment(request, contents);
    } else if (file.format == ProjectFormat::requirements) {
      if (contents.python.version.empty()) contents.python.version = users_python_version();
      resolve_requirements(filter_requirements_file(file.path, contents), request, contents);
    } else {
      read_python_project(request, contents);
    }
  } catch (const json::exception& error) {
    throw std::runtime_error(fmt::format("a value in it is missing or of the wrong kind ({})", error.what()));
  }
  return contents;
}

}  // namespace cudashim::cli
