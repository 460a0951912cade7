// pip resolves with `install --dry-run --report`, and uv with `pip compile`, which writes a pylock.toml.
#include "tools/cudashim/projects/python_installer.h"

#include <iostream>
#include <map>
#include <nlohmann/json.hpp>

#include "loader/environment/environment.h"
#include "loader/environment/packages.h"
#include "loader/support/text.h"
#include "tables/directories.h"
#include "tools/cudashim/support/json_values.h"
#include "tools/cudashim/support/output_file.h"
#include "tools/cudashim/support/saved_text.h"
#include "tools/cudashim/support/temporary.h"

namespace cudashim::cli {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using Words = std::vector<std::string>;

// A line of a .pth file runs whenever that Python starts. This one lets only uv's question about the Python
// through.
constexpr std::string_view kRefusesToRun =
    "import os, sys; (sys.flags.isolated and b'get_interpreter_info' in open('/proc/self/cmdline', "
    "'rb').read()) or "
    "os._exit(1)\n";

// The active environment's comes first.
std::vector<Path> users_pythons() {
  std::vector<Path> pythons;
  if (const auto active = active_environment()) pythons.push_back(Path(*active) / "bin/python");
  for (const char* name : {"python3", "python"})
    std::ranges::move(find_on_path(name), std::back_inserter(pythons));
  std::erase_if(pythons, [](const Path& python) { return !file_id(python); });
  return pythons;
}

std::string write_lines(const Path& path, const Words& lines) {
  OutputFile(path, {}, join(lines, "\n") + '\n').commit();
  return path;
}

// The word that follows one of these phrases in an installer's message; empty if there is none.
std::string word_after(std::string_view message, std::initializer_list<std::string_view> phrases) {
  const std::string flowed =
      join(mapped(split(message, " \n"), [](std::string_view word) { return std::string(word); }), " ");
  for (const std::string_view phrase : phrases) {
    if (const std::size_t at = flowed.find(phrase); at != std::string::npos)
      return flowed.substr(at + phrase.size(),
                           flowed.find_first_of(" `,", at + phrase.size()) - at - phrase.size());
  }
  return "";
}

class Installer {
 public:
  // `must_resolve` rules out a pip that cannot answer for the wanted Python and processor.
  Installer(RequirementList list, const ProjectRequest& request, PythonTarget python, bool must_resolve)
      : list_(std::move(list)),
        request_(request),
        python_(std::move(python)),
        scratch_(request.scratch / "installer") {
    fs::create_directories(scratch_);
    // The verdict must cover the dependencies, and nothing is installed, whatever the user's settings say.
    setenv("PIP_NO_DEPS", "0", 1);
    setenv("PIP_REQUIRE_VIRTUALENV", "0", 1);
    // Nobody could answer its question for a password.
    setenv("PIP_NO_INPUT", "1", 1);
    const std::vector<Path> uv = find_on_path("uv");
    const bool needs_uv = must_resolve && (python_.processor != CUDASHIM_MACHINE || list_.has_uv_sources);
    std::vector<Path> pythons =
        needs_uv || (!uv.empty() && !list_.uv_project.empty()) ? std::vector<Path>() : users_pythons();
    // An environment made by uv has no pip. uv is then the better choice, as the system's pip has other
    // settings.
    if (!uv.empty() && active_environment()) pythons.resize(std::min<std::size_t>(pythons.size(), 1));
    for (const Path& candidate : pythons) {
      if (program_.empty() && has_fitting_pip(candidate, must_resolve)) program_ = candidate;
    }
    is_uv_ = program_.empty() && !uv.empty();
    if (is_uv_) {
      program_ = uv.front();
      make_refusing_python();
    }
    if (!program_.empty()) return;
    throw std::runtime_error(
        needs_uv
            ? fmt::format(
                  "only uv can resolve it for {}, but uv is not on the PATH. Install uv",
                  list_.has_uv_sources ? "its [tool.uv.sources]" : "another processor than this machine's")
            : fmt::format(
                  "this needs uv, or pip 22.2 or later for Python {}, but neither is on the PATH. Install uv",
                  python_.version.empty() ? "3" : python_.version));
  }

  void resolve(ProjectContents& contents) {
    contents.python = python_;
    while (!(is_uv_ ? resolve_with_uv(contents) : resolve_with_pip(contents))) leave_out_the_cause(contents);
    contents.notes.push_back(fmt::format("{} was resolved by {}, for Python {} on {}",
                                         contents.file.path.string(), is_uv_ ? "uv" : "pip", python_.version,
                                         python_.processor));
  }

  std::vector<FetchedPackage> fetch(const std::vector<WantedPackage>& wheels) {
    std::vector<FetchedPackage> fetched;
    if (!is_uv_ && wheels.size() > 1) download_with_pip(wheels);
    for (const WantedPackage& wheel : wheels) {
      const Path place = scratch_ / "wheels" / wheel.file_name();
      // One wheel that fails makes pip give up on all, so each that is still missing gets its own try.
      if (!is_present(place) && !(is_uv_ ? unpack_with_uv(wheel, place) : download_with_pip({wheel}))) {
        show_errors();
        fetched.push_back({{}, "it could not be downloaded; see the installer's message above"});
      } else {
        fetched.push_back({place});
      }
    }
    return fetched;
  }

 private:
  bool run(Words words, const Path& output = {}) const {
    const Words pip{program_, request_.guarded_pip, scratch_};
    if (is_uv_ && !list_.uv_project.empty() && words.front() == "pip")
      words.insert(words.end(), {"--project", fs::absolute(list_.uv_project).parent_path()});
    words.insert(words.begin(), pip.begin(), is_uv_ ? pip.begin() + 1 : pip.end());
    words.emplace_back("--quiet");
    return run_in_scratch(words, scratch_, output, scratch_ / "errors");
  }

  std::string errors() const { return read_file(scratch_ / "errors").value_or(""); }

  void show_errors() const {
    for (const std::string text = errors(); const std::string_view line : lines_of(text))
      std::cerr << printable(line) << '\n';
  }

  bool has_fitting_pip(const Path& python, bool must_resolve) {
    if (!run_in_scratch({python, request_.guarded_pip}, scratch_, scratch_ / "versions", scratch_ / "errors"))
      return false;
    const std::string answer = read_file(scratch_ / "versions").value_or("");
    const std::vector<std::string_view> versions = split(answer, " \n");
    if (versions.size() < 2) return false;
    if (!must_resolve) return true;
    if (!satisfies(versions[1], ">=22.2") ||
        !(python_.version.empty() || satisfies(python_.version, fmt::format("=={}.*", versions[0]))))
      return false;
    python_.version = versions[0];
    return true;
  }

  // In another directory, so that a project's .python-version does not make uv download a Python.
  void make_refusing_python() {
    const Path prefix = scratch_ / "python";
    const bool is_made = run({"venv", "--no-project", "--allow-existing", "--directory", scratch_, prefix});
    const std::vector<Path> sites = Python{}.sites_in(prefix);
    if (!is_made || sites.empty()) {
      show_errors();
      throw std::runtime_error("uv needs a Python to resolve it; see its message above");
    }
    OutputFile(sites.front() / "0-cudashim.pth", {}, kRefusesToRun).commit();
    if (python_.version.empty()) python_.version = Python::at(prefix / "bin/python").version;
  }

  Words input_files() const {
    Words lines = list_.options;
    for (const ProjectFile::Line& line : list_.requirements) lines.push_back(line.text);
    Words words{write_lines(scratch_ / "input.txt", lines)};
    if (!list_.constraints.empty())
      words.insert(words.end(), {"-c", write_lines(scratch_ / "constraints.txt", list_.constraints)});
    return words;
  }

  bool resolve_with_pip(ProjectContents& contents) const {
    std::string withheld;
    // An unknown version must meet whatever other packages ask for, and most ask for a minimum.
    for (const auto& [name, version] : list_.withheld)
      withheld += name + ' ' + (version.empty() ? "999" : version) + '\n';
    OutputFile(scratch_ / "withheld", {}, withheld).commit();
    fs::remove(scratch_ / "unbuilt");
    // pip before 25.3 downloads the wheels even for a dry run. --no-clean leaves them for us.
    Words words{"install",
                "--dry-run",
                "--ignore-installed",
                "--no-clean",
                "--disable-pip-version-check",
                "--report",
                scratch_ / "report.json",
                "-r"};
    std::ranges::move(input_files(), std::back_inserter(words));
    const bool is_resolved = run(words) && !is_present(scratch_ / "unbuilt");
    fs::remove(scratch_ / "withheld");
    if (!is_resolved) return false;
    std::map<std::string, Path> downloaded;
    for (const auto& entry : fs::recursive_directory_iterator(scratch_))
      downloaded[entry.path().filename()] = entry.path();
    const json report = json::parse(read_saved_text(scratch_ / "report.json"));
    for (const json& entry : report.at("install")) {
      WantedPackage wheel{text_at(entry, "/metadata/name"), text_at(entry, "/metadata/version"),
                          location_of(text_at(entry, "/download_info/url")),
                          text_at(entry, "/download_info/archive_info/hash")};
      if (wheel.is_local() && same_file(Path(wheel.location).parent_path(), scratch_)) continue;
      if (!wheel.is_local() && downloaded.contains(wheel.file_name()))
        wheel.location = fs::absolute(downloaded.at(wheel.file_name()));
      if (wheel.file_name().ends_with(".whl")) {
        contents.packages.push_back(wheel);
      } else {
        contents.add_unbuilt(wheel.name + "==" + wheel.version);
      }
    }
    return true;
  }

  Words uv_target(bool names_platform) const {
    Words words{"--python-version", python_.version};
    if (names_platform)
      words.insert(words.end(), {"--python-platform", python_.processor + "-manylinux_2_39"});
    return words;
  }

  bool resolve_with_uv(ProjectContents& contents) const {
    const Path lock = scratch_ / "pylock.toml";
    Words words{"pip",
                "compile",
                "--format",
                "pylock.toml",
                "-o",
                lock,
                "--no-build-isolation",
                "--python",
                scratch_ / "python/bin/python"};
    std::ranges::move(uv_target(python_.processor != CUDASHIM_MACHINE), std::back_inserter(words));
    std::ranges::move(list_.has_uv_sources ? Words{list_.uv_project} : input_files(),
                      std::back_inserter(words));
    for (const std::string& extra : list_.has_uv_sources ? request_.extras : std::set<std::string>())
      words.insert(words.end(), {"--extra", extra});
    for (const std::string& group : list_.has_uv_sources ? list_.uv_groups : std::set<std::string>())
      words.insert(words.end(), {"--group", list_.uv_project.string() + ':' + group});
    // An override whose marker never holds takes a package out.
    const auto overrides =
        mapped(list_.withheld, [](const auto& package) { return package.first + "; python_version < '0'"; });
    if (!overrides.empty())
      words.insert(words.end(), {"--override", write_lines(scratch_ / "overrides.txt", overrides)});
    if (!run(words)) return false;
    read_pylock(read_toml_file(lock), scratch_, request_, contents);
    return true;
  }

  // After a failure. Throws unless one package is the cause.
  void leave_out_the_cause(ProjectContents& contents) {
    const std::string message = errors();
    const std::string unbuilt =
        is_uv_ ? word_after(message, {"build `"}) : read_file(scratch_ / "unbuilt").value_or("");
    const std::string name = required_name(unbuilt);
    if (!name.empty() &&
        std::ranges::count(list_.withheld, name, [](const auto& one) { return one.first; }) == 0) {
      const std::string version =
          unbuilt.substr(std::min(unbuilt.find_first_not_of(" =", name.size()), unbuilt.size()));
      list_.withheld.emplace_back(name, version);
      return contents.add_unbuilt(version.empty() ? name : name + "==" + version);
    }
    show_errors();
    const std::string absent =
        required_name(word_after(message, {"No matching distribution found for ", "you require "}));
    const auto line = std::ranges::find(list_.requirements, absent,
                                        [](const auto& one) { return required_name(one.text); });
    if (line == list_.requirements.end() || list_.has_uv_sources)
      throw std::runtime_error(
          "its requirements cannot be met with wheels alone; see the installer's message above. Install them "
          "into an environment, and check that");
    contents.unread.emplace_back(
        line->file,
        fmt::format("only the line `{}` was skipped: no release fits it; see the installer's message above",
                    line->text));
    list_.requirements.erase(line);
  }

  // The options are there for the passwords and certificates of the indexes.
  std::string list_of(const std::vector<WantedPackage>& wheels) const {
    Words lines = list_.options;
    std::erase(lines, "--require-hashes");
    for (const WantedPackage& wheel : wheels) {
      // The user's own line has the password that the installer leaves out of its answer.
      const auto own = std::ranges::find_if(list_.requirements, [&](const ProjectFile::Line& line) {
        return contains(line.text, '/' + wheel.file_name());
      });
      lines.push_back(own != list_.requirements.end()
                          ? own->text.substr(0, own->text.find(" ;"))
                          : fmt::format("{} @ {}{}{}", wheel.name, wheel.location,
                                        wheel.hash.empty() ? "" : "#", wheel.hash));
    }
    return write_lines(scratch_ / "wheels.txt", lines);
  }

  bool download_with_pip(const std::vector<WantedPackage>& wheels) const {
    Words words{"download",
                "--no-deps",
                "--only-binary=:all:",
                "--ignore-requires-python",
                "--disable-pip-version-check",
                "--python-version",
                python_.version,
                "-d",
                scratch_ / "wheels",
                "-r",
                list_of(wheels)};
    std::set<std::string> platforms;
    for (const WantedPackage& wheel : wheels) {
      const std::string file = wheel.file_name();
      platforms.emplace(split(split(file, "-").back(), ".").front());
    }
    for (const std::string& platform : platforms) words.insert(words.end(), {"--platform", platform});
    return run(words);
  }

  // uv has no command that only downloads. Unlike `install`, `sync` ignores the project's overrides.
  bool unpack_with_uv(const WantedPackage& wheel, const Path& place) const {
    Words words{"pip",           "sync", "--no-build", "--no-compile-bytecode",
                "--target",      place,  "--python",   scratch_ / "python/bin/python",
                list_of({wheel})};
    std::ranges::move(uv_target(true), std::back_inserter(words));
    return run(words);
  }

  RequirementList list_;
  const ProjectRequest& request_;
  PythonTarget python_;
  Path scratch_;
  // uv, or the Python that has pip.
  Path program_;
  bool is_uv_ = false;
};

}  // namespace

std::string users_python_version() {
  const std::vector<Path> pythons = users_pythons();
  if (pythons.empty()) return "";
  if (std::string version = Python::at(pythons.front()).version; !version.empty()) return version;
  // It may be a script, as pyenv's is.
  const Temporary scratch = scratch_directory();
  run_in_scratch({pythons.front(), "-Ic", "import sys; print('%d.%d' % sys.version_info[:2])"},
                 scratch.path(), scratch.path() / "version");
  return std::string(trim(read_file(scratch.path() / "version").value_or("")));
}

void resolve_requirements(RequirementList list, const ProjectRequest& request, ProjectContents& contents) {
  if (list.requirements.empty()) return;
  const auto installer = std::make_shared<Installer>(std::move(list), request, contents.python, true);
  installer->resolve(contents);
  contents.fetch_wheels = [installer](const std::vector<WantedPackage>& wheels) {
    return installer->fetch(wheels);
  };
}

FetchPackages wheel_fetcher(const RequirementList& list, const ProjectRequest& request,
                            const PythonTarget& python) {
  return [list, &request, python](const std::vector<WantedPackage>& wheels) {
    return Installer(list, request, python, false).fetch(wheels);
  };
}

}  // namespace cudashim::cli
