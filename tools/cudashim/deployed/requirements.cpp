// `--only-binary` does not keep pip from building a directory or a checkout. So such lines are set aside
// first, and pip then runs unable to start a build at all, since a wheel's own requirements may name one too.
#include "tools/cudashim/deployed/requirements.h"

#include <set>

#include "loader/environment/environment.h"
#include "loader/support/child.h"
#include "loader/support/host.h"
#include "loader/support/text.h"
#include "tools/cudashim/support/output_file.h"

namespace cudashim::cli {
namespace {

// The working directory is often the project's, so it leaves the path before anything is imported.
constexpr std::string_view kSafeStart = "import sys; sys.path[:] = filter(None, sys.path)";
constexpr const char* kPipWithoutBuilds = R"(
import os, runpy
def forbid_builds(event, arguments):
    if event == "subprocess.Popen" and os.path.basename(arguments[1][0]) not in ("keyring", "lsb_release", "uname"):
        raise PermissionError("cudashim lets pip run no other program")
sys.addaudithook(forbid_builds)
runpy.run_module("pip", run_name="__main__", alter_sys=True)
)";

struct Line {
  std::size_t number;
  std::string text;
};

// With continued lines joined, and without comments. PowerShell's `pip freeze >` writes UTF-16.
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

// Nothing if a wheel is all that it can lead to.
std::optional<std::string> why_unsafe(std::string_view line) {
  if (value_of(line, "-e", "--editable")) return "it is editable";
  if (contains(line, "--no-binary")) return "it asks for a build from source";
  if (line.starts_with('-'))
    return is_harmless_option(line) ? std::nullopt
                                    : std::optional("it has an option that cudashim does not know");
  // Without its markers, hashes and extras.
  std::string_view what = trim(line.substr(0, std::min(line.find(';'), line.find(" --"))));
  for (const std::string_view system : {"git+", "hg+", "svn+", "bzr+"}) {
    if (contains(lowercase(what), system) && contains(what, ":")) return "it is a checkout";
  }
  what = what.substr(0, what.find_first_of("#?"));
  if (what.ends_with(']')) what = what.substr(0, what.rfind('['));
  const std::string lower = lowercase(what);
  if (lower.ends_with(".whl")) return std::nullopt;
  for (const std::string_view ending :
       {".zip", ".tar", ".gz", ".tgz", ".bz2", ".tbz", ".xz", ".txz", ".lz", ".tlz", ".lzma"}) {
    if (lower.ends_with(ending)) return "it is a source archive";
  }
  if (lower.starts_with('.') || lower.find_first_of("/@$") != std::string::npos)
    return "it is a directory, or a link to source";
  return std::nullopt;
}

// Gathers a file and those that it includes into one list of requirements, and one of constraints.
class Sifter {
 public:
  explicit Sifter(FetchedRequirements& result) : result_(result) {}

  std::string requirements;
  std::string constraints;

  void read(const Path& file, std::string& kept) {
    if (!seen_.emplace(real_path(file), &kept).second) return;
    constexpr std::size_t kLongestFile = std::size_t{16} << 20;
    const auto text = read_file(file, kLongestFile);
    if (!text) result_.unread.push_back({file, "it is no readable file of at most 16 MiB"});
    for (const auto& [number, line] : logical_lines(text.value_or(""))) {
      if (const auto included = value_of(line, "-r", "--requirement")) {
        read(file.parent_path() / *included, kept);
      } else if (const auto constraining = value_of(line, "-c", "--constraint")) {
        read(file.parent_path() / *constraining, constraints);
      } else if (const auto why = why_unsafe(line)) {
        result_.unread.push_back(
            {fmt::format("{}:{}", file.string(), number), fmt::format("{} (`{}`)", *why, line)});
      } else if (line.starts_with('-')) {
        add_options(line, file.parent_path(), kept);
      } else {
        kept += line + '\n';
        has_package |= &kept == &requirements;
        has_marker |= contains(line, ";");
      }
    }
  }

  bool has_package = false;
  bool has_marker = false;

 private:
  // Each on a line of its own. pip takes a place to find links in as relative to the file, which is copied.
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

  FetchedRequirements& result_;
  std::set<std::pair<Path, const std::string*>> seen_;
};

Path written(const Path& path, std::string_view text) {
  OutputFile(path, {}, text).commit();
  return path;
}

// The start of a command that takes pip's options and ends with a directory.
std::vector<std::string> fetcher(const Path& scratch) {
  std::vector<Path> pythons;
  if (const auto active = active_environment()) pythons.push_back(Path(*active) / "bin/python");
  const std::vector<Path> uv = find_on_path("uv");
  // An environment that uv has made has no pip, and the system's may have other settings.
  for (const char* name : {"python3", "python"}) {
    if (pythons.empty() || uv.empty()) std::ranges::move(find_on_path(name), std::back_inserter(pythons));
  }
  for (const Path& python : pythons) {
    const std::string has_pip =
        fmt::format("{}; import importlib.util as u; sys.exit(not u.find_spec('pip'))", kSafeStart);
    if (is_present(python) && run_to_end({python, "-c", has_pip}, scratch / "output"))
      return {python,
              "-c",
              std::string(kSafeStart) + kPipWithoutBuilds,
              "download",
              "--quiet",
              "--disable-pip-version-check",
              "--only-binary=:all:",
              "--dest"};
  }
  if (!uv.empty()) return {uv.front(), "pip", "install", "--quiet", "--no-build", "--target"};
  throw std::runtime_error("there is no pip or uv on the PATH to resolve it with");
}

}  // namespace

bool is_named_like_requirements(const Path& path) {
  const std::string name = lowercase(path.filename().native());
  return name.starts_with("requirements") && name.ends_with(".txt");
}

FetchedRequirements fetch_requirements(const Path& file, const Path& scratch) {
  FetchedRequirements result{scratch / "packages", {}};
  std::filesystem::create_directory(result.directory);
  Sifter sifter(result);
  sifter.read(file, sifter.requirements);
  if (!sifter.has_package) return result;
  std::vector<std::string> command = fetcher(scratch);
  if (sifter.has_marker)
    result.note = fmt::format("the markers in {} were taken for this machine and the Python of {}",
                              file.string(), command.front());
  // What would be installed has dependencies, whatever the user's settings say.
  setenv("PIP_NO_DEPS", "0", 1);
  command.insert(command.end(),
                 {result.directory, "-r", written(scratch / "requirements.txt", sifter.requirements)});
  if (!sifter.constraints.empty())
    command.insert(command.end(), {"-c", written(scratch / "constraints.txt", sifter.constraints)});
  if (!run_in_scratch(command, scratch))
    throw std::runtime_error("it cannot be met with wheels alone; the installer's own words are above");
  return result;
}

}  // namespace cudashim::cli
