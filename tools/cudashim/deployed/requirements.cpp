// Building a package runs its code, and `--only-binary` does not stop pip from building a directory or a
// checkout. So such lines are taken out first. A wheel may require one too, so pip is also forbidden to start
// programs.
#include "tools/cudashim/deployed/requirements.h"

#include <set>

#include "loader/environment/environment.h"
#include "loader/support/child.h"
#include "loader/support/host.h"
#include "loader/support/text.h"
#include "tools/cudashim/support/output_file.h"

namespace cudashim::cli {
namespace {

// Takes the working directory off sys.path, so that none of the project's own modules is imported.
constexpr std::string_view kSafeStart = "import sys; sys.path[:] = filter(None, sys.path)";
constexpr const char* kPipWithoutBuilds = R"(
import os, runpy
def forbid_builds(event, arguments):
    if event == "subprocess.Popen" and os.path.basename(arguments[1][0]) not in ("keyring", "lsb_release", "uname"):
        raise PermissionError("cudashim does not let pip build packages or run other programs")
sys.addaudithook(forbid_builds)
runpy.run_module("pip", run_name="__main__", alter_sys=True)
)";

struct Line {
  std::size_t number;
  std::string text;
};

// Joins continued lines, and drops comments. It reads UTF-16 too, which `pip freeze >` writes in PowerShell.
std::vector<Line> logical_lines(std::string text) {
  for (const std::string_view mark : {"\xef\xbb\xbf", "\xff\xfe"}) {
    if (text.starts_with(mark)) text.erase(0, mark.size());
  }
  std::erase(text, '\0');
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\r' && text[at + 1] != '\n') text[at] = '\n';
  }
  std::erase(text, '\r');
  std::vector<Line> lines;
  bool continues = false;
  std::size_t number = 0;
  for (std::string_view rest = text; !rest.empty();) {
    std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(rest.size(), line.size() + 1));
    if (++number; !continues) lines.push_back({number, ""});
    continues = line.ends_with('\\') && !trim(line).starts_with('#');
    lines.back().text += line.substr(0, line.size() - continues);
  }
  for (Line& line : lines) {
    const std::string spaced = ' ' + line.text;
    line.text = trim(std::string_view(spaced).substr(0, std::min(spaced.find(" #"), spaced.find("\t#"))));
  }
  std::erase_if(lines, [](const Line& line) { return line.text.empty(); });
  return lines;
}

// The value of an option in any of its spellings: `-r x`, `-rx`, `--requirement x` and `--requirement=x`.
std::optional<std::string> value_of(std::string_view line, std::string_view letter, std::string_view name) {
  const std::string_view word = line.substr(0, line.find_first_of(" \t="));
  const bool is_short = !letter.empty() && line.starts_with(letter);
  if (!is_short && word != name) return std::nullopt;
  std::string value(trim(line.substr(std::min(line.size(), is_short ? letter.size() : word.size() + 1))));
  std::erase_if(value, [](char c) { return c == '"' || c == '\''; });
  return value;
}

bool is_harmless_option(std::string_view line) {
  const std::vector<std::string_view> words = split(line, " \t=");
  return std::ranges::all_of(words, [](std::string_view word) {
    const auto known =
        std::array{"--index-url", "--extra-index-url", "--no-index",    "--find-links",    "--trusted-host",
                   "--pre",       "--prefer-binary",   "--only-binary", "--require-hashes"};
    return !word.starts_with('-') || word.starts_with("-i") || word.starts_with("-f") ||
           std::ranges::count(known, word) > 0;
  });
}

// Why following this line might run a package's code; nothing if it can only lead to a wheel.
std::optional<std::string> why_unsafe(std::string_view line) {
  if (value_of(line, "-e", "--editable")) return "an editable package must be built";
  if (contains(line, "--no-binary")) return "it asks for a build from source";
  if (line.starts_with('-'))
    return is_harmless_option(line) ? std::nullopt
                                    : std::optional("it has an option that cudashim does not know");
  // Without its markers, hashes and extras.
  std::string_view what = trim(line.substr(0, std::min(line.find(';'), line.find(" --"))));
  for (const std::string_view system : {"git+", "hg+", "svn+", "bzr+"}) {
    if (contains(lowercase(what), system) && contains(what, ":"))
      return "a version control checkout must be built";
  }
  what = what.substr(0, what.find_first_of("#?"));
  if (what.ends_with(']')) what = what.substr(0, what.rfind('['));
  const std::string lower = lowercase(what);
  if (lower.ends_with(".whl")) return std::nullopt;
  for (const std::string_view ending :
       {".zip", ".tar", ".gz", ".tgz", ".bz2", ".tbz", ".xz", ".txz", ".lz", ".tlz", ".lzma"}) {
    if (lower.ends_with(ending)) return "a source archive must be built";
  }
  if (lower.starts_with('.') || lower.find_first_of("/@$") != std::string::npos)
    return "a directory or a link to source code must be built";
  return std::nullopt;
}

// Gathers a file and those that it includes into one list of requirements, and one of constraints.
struct Sifter {
  void read(const Path& file, std::string& kept) {
    if (!seen.emplace(real_path(file), &kept).second) return;
    constexpr std::size_t kLongestFile = std::size_t{16} << 20;
    const auto text = read_file(file, kLongestFile);
    if (!text) result.unread.emplace_back(file, "it is missing, unreadable, or larger than 16 MiB");
    for (const auto& [number, line] : logical_lines(text.value_or(""))) {
      if (const auto included = value_of(line, "-r", "--requirement")) {
        read(file.parent_path() / *included, kept);
      } else if (const auto constraining = value_of(line, "-c", "--constraint")) {
        read(file.parent_path() / *constraining, constraints);
      } else if (const auto why = why_unsafe(line)) {
        result.unread.emplace_back(fmt::format("{}:{}", file.string(), number),
                                   fmt::format("only the line `{}` was skipped: {}. To check it, build a "
                                               "wheel of it, and give that to `cudashim check`",
                                               line, *why));
      } else if (line.starts_with('-')) {
        add_options(line, file.parent_path(), kept);
      } else {
        kept += line + '\n';
        has_package |= &kept == &requirements;
        has_marker |= contains(line, ";");
      }
    }
  }

  // pip reads a copy of the file, so a --find-links path that is relative to the original is made absolute.
  static void add_options(std::string_view line, const Path& directory, std::string& kept) {
    while (!line.empty()) {
      const std::string_view option = line.substr(0, line.find(" -"));
      line = trim(line.substr(option.size()));
      const auto links = value_of(option, "-f", "--find-links");
      const bool is_beside = links && is_present(directory / *links);
      kept += is_beside ? "--find-links " + shell_word(std::filesystem::absolute(directory / *links).native())
                        : std::string(option);
      kept += '\n';
    }
  }

  FetchedRequirements& result;
  std::string requirements = {};
  std::string constraints = {};
  bool has_package = false;
  bool has_marker = false;
  std::set<std::pair<Path, const std::string*>> seen = {};
};

// The command that downloads. The caller adds the directory, and then the files.
std::vector<std::string> fetcher(const Path& scratch) {
  std::vector<Path> pythons;
  if (const auto active = active_environment()) pythons.push_back(Path(*active) / "bin/python");
  const std::vector<Path> uv = find_on_path("uv");
  // An environment made by uv has no pip. uv is then the better choice, as the system's pip has other
  // settings.
  for (const char* name : {"python3", "python"}) {
    if (pythons.empty() || uv.empty()) std::ranges::move(find_on_path(name), std::back_inserter(pythons));
  }
  const std::string has_pip =
      fmt::format("{}; import importlib.util as u; sys.exit(not u.find_spec('pip'))", kSafeStart);
  const std::string pip = std::string(kSafeStart) + kPipWithoutBuilds;
  for (const Path& python : pythons) {
    if (is_present(python) && run_to_end({python, "-c", has_pip}, scratch / "output"))
      return {
          python, "-c", pip, "download", "-q", "--disable-pip-version-check", "--only-binary=:all:", "-d"};
  }
  if (!uv.empty()) return {uv.front(), "pip", "install", "--quiet", "--no-build", "--target"};
  throw std::runtime_error("pip or uv is needed to download its packages, but neither is on the PATH");
}

}  // namespace

FetchedRequirements fetch_requirements(const Path& file, const Path& scratch) {
  FetchedRequirements result{scratch / "packages", {}};
  std::filesystem::create_directory(result.directory);
  Sifter sifter{result};
  sifter.read(file, sifter.requirements);
  if (!sifter.has_package) return result;
  std::vector<std::string> command = fetcher(scratch);
  if (sifter.has_marker)
    result.note = fmt::format("the markers in {} were evaluated for this machine and for {}", file.string(),
                              command.front());
  // The verdict must cover the dependencies, even if the user's settings leave them out.
  setenv("PIP_NO_DEPS", "0", 1);
  command.push_back(result.directory);
  for (const auto& [option, text] : {std::pair("-r", sifter.requirements), {"-c", sifter.constraints}}) {
    if (text.empty()) continue;
    command.insert(command.end(), {option, scratch / fmt::format("input{}.txt", option)});
    OutputFile(command.back(), {}, text).commit();
  }
  if (!run_in_scratch(command, scratch))
    throw std::runtime_error(
        "its requirements cannot be met with wheels alone; see the installer's message above. Install them "
        "into an environment, and check that");
  return result;
}

}  // namespace cudashim::cli
