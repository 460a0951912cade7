// The commands that change an environment's packages, for pip, uv, a uv project and conda. None removes a
// package before its replacement has been downloaded.
#include <algorithm>

#include "loader/advice/advice.h"
#include "loader/support/json.h"
#include "loader/support/text.h"
#include "loader/support/toml_reader.h"

namespace cudashim {
namespace {

std::string shell_words(const std::vector<std::string>& words) {
  return join(mapped(words, shell_word), " ");
}

// The names in the list `dependencies` of a pyproject.toml.
std::vector<std::string> dependencies_of_project(const Path& project) {
  try {
    const nlohmann::json document = toml_as_json(read_file(project / "pyproject.toml").value_or(""));
    return mapped(document.at("project").at("dependencies").get<std::vector<std::string>>(), required_name);
  } catch (const std::exception&) {
    // uv will say what is wrong with the file.
    return {};
  }
}

// `uv sync` would undo a change to the environment alone. So the project's own files change first.
std::string command_for_project(const Path& project, const PackageChange& change) {
  const std::string uv = "uv --directory " + shell_word(project.native());
  const std::string steps = command_for_uv_files(project, dependencies_of_project(project), change);
  // Without --inexact, uv would also remove the project's extras, and whatever was installed by hand.
  if (change.removes.empty()) return steps + fmt::format(" && {} sync --inexact", uv);
  return fmt::format(
      R"({0} && new=$(mktemp -d) && UV_PROJECT_ENVIRONMENT="$new" {1} sync --no-install-project && rm -r "$new" && )"
      R"({1} pip uninstall {2} && ({1} sync --inexact || {1} sync --inexact --offline))",
      steps, uv, shell_words(change.removes));
}

// The order is download, uninstall, install. Installing first would not work: the wheels for two CUDA
// versions have files of the same names, so uninstalling the old ones would then delete the new files.
std::string command_for_pip(bool uses_uv, const PackageChange& change) {
  constexpr std::string_view kWithPip =
      R"(new=$(mktemp -d) && pip wheel -w "$new" {0}{1} && pip uninstall -y {2} && )"
      R"(pip install --no-index -f "$new" {0} && rm -r "$new")";
  // uv has no command that only downloads, but installing somewhere else fills its cache. The last step tries
  // the index before the cache, because a user may have turned the cache off.
  constexpr std::string_view kWithUv =
      R"(new=$(mktemp -d) && uv pip install --target "$new" {0}{1} && rm -r "$new" && )"
      R"(uv pip uninstall {2} && (uv pip install {0}{1} || uv pip install --offline {0}{1}))";
  const std::string wanted = (change.is_exact ? "--no-deps " : "") + shell_words(change.installs);
  const std::string index = change.index.empty() ? "" : " --index-url " + shell_word(change.index);
  const char* uv = uses_uv ? "uv " : "";
  if (change.removes.empty()) return fmt::format("{}pip install {}{}", uv, wanted, index);
  if (change.installs.empty())
    return fmt::format("{}pip uninstall {}{}", uv, uses_uv ? "" : "-y ", shell_words(change.removes));
  return fmt::format(fmt::runtime(uses_uv ? kWithUv : kWithPip), wanted, index, shell_words(change.removes));
}

}  // namespace

std::optional<Path> uv_project_of(const Package& package) {
  // PROJECT/.venv/lib/python3.X/site-packages
  const Path prefix = package.home.parent_path().parent_path().parent_path();
  const Path project = prefix.parent_path();
  const bool is_projects = package.installer == "uv" && prefix.filename() == ".venv" &&
                           is_present(project / "uv.lock") && is_present(project / "pyproject.toml");
  return is_projects ? std::optional(project) : std::nullopt;
}

std::string command_for_uv_files(const Path& project, std::vector<std::string> declared,
                                 const PackageChange& change) {
  const std::string uv = "uv --directory " + shell_word(project.native());
  const std::string index =
      change.index.empty()
          ? ""
          : " --index " + shell_word(Path(change.index).filename().string() + '=' + change.index);
  const std::string add = fmt::format("{} add --no-sync {}{}", uv, shell_words(change.installs), index);
  std::vector<std::string> steps{add};
  std::vector<std::string> dropped = std::move(declared);
  std::erase_if(dropped, [&](const std::string& name) {
    // `uv add` replaces a requirement of the same name, but it keeps that one's extras.
    const auto added = std::ranges::find(change.installs, name, required_name);
    return added == change.installs.end() ? std::ranges::count(change.removes, name) == 0
                                          : !contains(*added, "[");
  });
  // The first `add` has shown that the index is there, so the second will not fail after the removal.
  if (!dropped.empty())
    steps.insert(steps.end(), {fmt::format("{} remove --frozen {}", uv, shell_words(dropped)), add});
  return join(steps, " && ");
}

Cure package_cure(std::string text, const Package& beside, PackageChange change) {
  std::string command;
  if (beside.manager == Package::Manager::conda) {
    // Where conda sees no driver, as on a login node, it takes CPU builds and refuses the others.
    if (change.driver) command = fmt::format("CONDA_OVERRIDE_CUDA={} ", change.driver->str());
    command += "conda install " + shell_words(change.installs);
  } else if (const auto project = change.is_exact ? std::nullopt : uv_project_of(beside)) {
    command = command_for_project(*project, change);
  } else {
    command = command_for_pip(beside.installer == "uv", change);
  }
  return {std::move(text), std::move(command), Cure::Kind::packages, std::move(change)};
}

}  // namespace cudashim
