// Chooses the files to read in a project's directory and the Python to read them for, and hands each format
// to its reader.
#include "tools/cudashim/projects/project.h"

#include <nlohmann/json.hpp>

#include "loader/support/text.h"
#include "loader/support/toml_reader.h"
#include "tools/cudashim/deployed/input_kind.h"
#include "tools/cudashim/projects/python_installer.h"
#include "tools/cudashim/support/json_values.h"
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

// The one that was asked for, or that the project is pinned to, or the user's own, or the oldest that the
// project allows.
std::string python_for_project(const Path& directory, const std::string& allowed,
                               const std::string& asked_for) {
  const std::string pin = plain_text(read_file(directory / ".python-version").value_or(""));
  const std::size_t at = std::min(pin.find("3."), pin.size());
  std::vector<std::string> versions{asked_for};
  if (asked_for.empty())
    versions = {pin.substr(at, pin.find_first_not_of("0123456789.", at) - at), users_python_version()};
  for (int minor = 8; minor < 30 && asked_for.empty() && !allowed.empty(); ++minor)
    versions.push_back(fmt::format("3.{}", minor));
  for (const std::string& version : versions) {
    for (int patch = 0; patch < 30 && !version.empty(); ++patch) {
      if (satisfies(fmt::format("{}.{}", version, patch), allowed) || satisfies(version, allowed))
        return version;
    }
  }
  if (allowed.empty()) return "";
  throw std::runtime_error("it has requires-python = \"" + allowed +
                           "\". Name such a Python with --python-version");
}

// The lock file that says what `uv sync` installs for a pyproject.toml: the one beside it, or its
// workspace's.
std::optional<Path> uv_lock_for(const Path& pyproject) {
  const Path directory = real_path(std::filesystem::absolute(pyproject).parent_path());
  if (is_present(directory / "uv.lock")) return pyproject.parent_path() / "uv.lock";
  for (Path above = directory; above.has_relative_path();) {
    if (!is_present((above = above.parent_path()) / "uv.lock")) continue;
    const std::string member = fmt::format(R"( = "{}" }})", directory.lexically_relative(above).string());
    if (contains(read_saved_text(above / "uv.lock"), member)) return above / "uv.lock";
  }
  return std::nullopt;
}

// `directory` is the project's, which for a member of a workspace is not the lock file's.
void read_python_project(const Path& directory, const ProjectRequest& request, ProjectContents& contents) {
  const Path path = contents.file.path;
  const ProjectFormat format = contents.file.format;
  const json document = read_toml_file(path);
  const std::string allowed =
      text_at(document, format == ProjectFormat::pyproject ? "/project/requires-python" : "/requires-python");
  contents.python.version = python_for_project(directory, allowed, request.python.version);
  if (format == ProjectFormat::pyproject) return resolve_pyproject(document, request, contents);
  if (format == ProjectFormat::uv_lock) {
    read_uv_lock(document, directory, request, contents);
  } else {
    if (const Path pyproject = directory / "pyproject.toml"; is_present(pyproject))
      Pyproject(pyproject, read_toml_file(pyproject)).declare(request.extras, contents);
    read_pylock(document, directory, request, contents);
  }
  contents.fetch_wheels = wheel_fetcher({.uv_project = format == ProjectFormat::uv_lock ? path : Path()},
                                        request, contents.python);
}

}  // namespace

json read_toml_file(const Path& path) { return toml_as_json(read_saved_text(path)); }

void ProjectContents::add_unbuilt(const std::string& package) {
  unread.emplace_back(
      file.path / package,
      fmt::format("this package has no wheel for Python {} on {}, so it must be built from source, and "
                  "cudashim runs no package's code. To check it, build a wheel of it, and give that to "
                  "`cudashim check`",
                  python.version, python.processor));
}

ProjectFiles project_files_in(const Path& directory) {
  const bool has_exported_list =
      is_present(directory / "requirements.txt") || is_present(directory / "environment.yml");
  // Only the files of the best rank are read.
  const auto rank_of = [&](const ProjectFile& file) {
    const std::string stem = lowercase(file.path.stem().native());
    const bool has_usual_name = stem == "requirements" || stem == "environment" || stem == "pylock";
    using enum ProjectFormat;
    if (file.format == uv_lock) return 0;
    if (file.format == pyproject) return describes_project(file.path) ? 2 : 5;
    if (file.format == dockerfile) return 4;
    // A lock file of another tool may pin other versions than its pyproject.toml would get.
    if (file.format == other)
      return contains(file.path.filename().native(), "lock") && !has_exported_list ? 2 : 3;
    if (!has_usual_name) return 3;
    return file.format == pylock ? 1 : 2;
  };
  std::multimap<int, ProjectFile> ranked;
  for (const std::string& name : list_directory(directory)) {
    const ProjectFile file{directory / name, project_format_of(name).value_or(ProjectFormat::other)};
    if (kind_of_input(file.path, false, Origin::found) == InputKind::project_file && !is_directory(file.path))
      ranked.emplace(rank_of(file), file);
  }
  for (const std::string& name : list_directory(directory / "requirements")) {
    if (name.ends_with(".txt")) ranked.emplace(3, ProjectFile{directory / "requirements" / name});
  }
  ProjectFiles files;
  for (const auto& [rank, file] : ranked) {
    if (rank == ranked.begin()->first) {
      files.to_read.push_back(file);
    } else if (file.format != ProjectFormat::pyproject) {
      files.left_out.push_back(file.path);
    }
  }
  return files;
}

ProjectContents read_project(const ProjectFile& file, const ProjectRequest& request) {
  ProjectContents contents{file, request.python};
  if (const auto lock = file.format == ProjectFormat::pyproject ? uv_lock_for(file.path) : std::nullopt)
    contents.file = {*lock, ProjectFormat::uv_lock};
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
      contents.python.version = python_for_project(file.path.parent_path(), "", request.python.version);
      resolve_requirements(filter_requirements_file(file.path, contents), request, contents);
    } else {
      read_python_project(file.path.parent_path(), request, contents);
    }
  } catch (const json::exception& error) {
    throw std::runtime_error(fmt::format("a value in it is missing or of the wrong kind ({})", error.what()));
  }
  return contents;
}

}  // namespace cudashim::cli
