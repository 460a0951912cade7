// `cudashim enable` and `disable`. A start-up hook turns the shim on in the environment's Python, however
// that is started. Lines in the activation scripts turn it on for other programs. Each of our lines and files
// has a mark, so `disable` can restore the environment even after a command was killed half way.
#include <unistd.h>

#include <iostream>
#include <ranges>
#include <set>

#include "loader/support/child.h"
#include "loader/support/text.h"
#include "tools/cudashim/commands/commands.h"
#include "tools/cudashim/doctor/node_report.h"
#include "tools/cudashim/launch/environment.h"
#include "tools/cudashim/support/changes.h"

namespace cudashim::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kMark = " # by `cudashim enable`";
constexpr std::string_view kMadeDirectory = "# It made ";
// Python runs these in alphabetical order, and the hook must come early. Both names are in released
// environments. From 3.15 on, Python calls what a .start file names, and ignores the code in its .pth file
// (PEP 829).
constexpr std::array kStartUpFiles{"cudashim.pth", "cudashim.start", "0-cudashim.pth", "0-cudashim.start"};
constexpr std::array kCondaDirectories{"etc", "etc/conda", "etc/conda/activate.d", "etc/conda/deactivate.d"};

// Takes a module's source on descriptor 3, and answers there with the .pyc file, a slash and that file's
// name. Python must not write the file itself: on a full disk it leaves half a file, and then fails at every
// start. Flags 3 make it check the file by the source's hash, and not by its time (PEP 552).
constexpr const char* kCompileScript = R"(
import importlib.util as util, marshal, sys
source, path = open(3, "rb", closefd=False).read(), sys.argv[1]
header = util.MAGIC_NUMBER + (3).to_bytes(4, "little") + util.source_hash(source)
name = "/" + util.cache_from_source(path).rpartition("/")[2]
with open(3, "wb") as reply:
    reply.write(header + marshal.dumps(compile(source, path, "exec")) + name.encode())
)";

// The lines for one shell; {0} stands for the command. They do nothing if the shim was on already.
//
// Only `cudashim env --unset` knows how to take the variables back. But cudashim may be uninstalled before
// the shell is deactivated, and a missing preload makes every program complain. So its output is also saved
// beforehand.
struct Shell {
  const char* suffix;
  const char* venv_script;
  // How the function `deactivate` begins in that script.
  std::string_view deactivate;
  std::string_view turn_on;
  std::string_view turn_off;
};

constexpr Shell kShells[] = {
    {"sh", "activate", "deactivate ()",
     R"sh(if [ -z "${{CUDASHIM_ADDED_LD_PRELOAD-}}" ] && [ -x {0} ]; then eval "$({0} env)"; )sh"
     R"sh(export CUDASHIM_ACTIVATED=1; _cudashim_undo="$({0} env --unset)"; fi)sh",
     R"sh(if [ -z "${{CUDASHIM_ACTIVATED-}}" ]; then :; elif [ -x {0} ]; then eval "$({0} env --unset)"; )sh"
     R"sh(else eval "${{_cudashim_undo-}}"; fi; unset _cudashim_undo)sh"},
    {"fish", "activate.fish", "function deactivate",
     "if not set -q CUDASHIM_ADDED_LD_PRELOAD; and test -x {0}; {0} env --shell fish | source; "
     "set -gx CUDASHIM_ACTIVATED 1; set -g _cudashim_undo ({0} env --shell fish --unset); end",
     "if not set -q CUDASHIM_ACTIVATED; else if test -x {0}; {0} env --shell fish --unset | source; "
     R"(else; printf '%s\n' $_cudashim_undo | source; end; set -e _cudashim_undo; true)"},
    {"csh", "activate.csh", "",
     R"(test $?CUDASHIM_ADDED_LD_PRELOAD = 0 -a -x {0} && eval "`{0} env --shell csh`" && setenv CUDASHIM_ACTIVATED 1 || true)",
     R"(test $?CUDASHIM_ACTIVATED = 1 -a -x {0} && eval "`{0} env --shell csh --unset`" || true)"},
};

// The path must stay one word on one line, in all three shells.
std::string command_word(const Path& program) {
  if (program.native().find_first_of("'\"`$!\\\n") != std::string::npos) {
    throw std::runtime_error(
        fmt::format("the path {} has a quote, $, ! or backslash, which activation scripts cannot contain. "
                    "Move cudashim to another directory",
                    program.string()));
  }
  return shell_word(program.native());
}

std::string python_bytes(std::string_view text) {
  std::string literal = "b'";
  for (const char c : text) {
    const bool is_plain = c >= ' ' && c <= '~' && c != '\'' && c != '\\';
    literal += is_plain ? std::string(1, c) : fmt::format("\\x{:02x}", static_cast<unsigned char>(c));
  }
  return literal + '\'';
}

std::string shell_line(std::string_view pattern, const std::string& command) {
  return fmt::format(fmt::runtime(pattern), command) + std::string(kMark);
}

// The names and contents of the files for site-packages. Each comes after the files that it needs.
std::vector<std::pair<Path, std::string>> python_files(const Installation& installation) {
  const std::string mark = fmt::format("#{}; `cudashim disable` removes it.\n", kMark.substr(2));
  const auto source = [&](const char* name) {
    return mark + std::string(InputFile(installation.prefix / "share/cudashim/python" / name).bytes());
  };
  std::string start =
      source("start.py") + fmt::format("COMMAND = {}\nSHIM = {}\nADDITIONS = {{",
                                       python_bytes((installation.prefix / "bin/cudashim").native()),
                                       python_bytes(installation.deferring_front().native()));
  for (const auto& [variable, entry] : preload_additions(installation))
    start += fmt::format("{}: {}, ", python_bytes(variable), python_bytes(entry));
  std::vector<std::pair<Path, std::string>> files{{"_cudashim/loads.py", source("loads.py")},
                                                  {"_cudashim/__init__.py", start + "}\n"}};
  for (const Path name : kStartUpFiles)
    files.emplace_back(name, mark + (name.extension() == ".pth" ? "import _cudashim; _cudashim.start()\n"
                                                                : "_cudashim:start\n"));
  return files;
}

// Each line is removed with the line break before it. That also restores a script that has no final line
// break.
std::string without_our_lines(std::string text) {
  for (std::size_t mark = 0; (mark = text.find(kMark)) != std::string::npos;) {
    const std::size_t before = text.rfind('\n', mark);
    const std::size_t start = before == std::string::npos ? 0 : before;
    text.erase(start, mark + kMark.size() - start);
  }
  return text;
}

std::string with_our_lines(std::string text, const Shell& shell, const std::string& command) {
  text.insert(text.size() - (text.ends_with('\n') ? 1 : 0), '\n' + shell_line(shell.turn_on, command));
  const std::size_t function =
      shell.deactivate.empty() ? std::string::npos : text.find('\n' + std::string(shell.deactivate));
  if (function != std::string::npos)
    text.insert(text.find('\n', function + 1), '\n' + shell_line(shell.turn_off, command));
  return text;
}

class PythonEnvironment {
 public:
  // `name` is a prefix or an interpreter.
  PythonEnvironment(const std::string& name, const Installation& installation) {
    // pip may have installed cudashim for a Python that is never activated.
    const bool is_wheel = installation.prefix.parent_path().filename() == "libexec";
    prefix_ = name.empty() && !active_environment() && is_wheel ? installation.prefix / "../.."
                                                                : Path(named_or_active_environment(name));
    if (fs::is_regular_file(prefix_)) use_interpreter(fs::absolute(prefix_));
    prefix_ = real_path(prefix_);
    if (!can_be_activated() && sites().empty()) {
      throw WrongUse(
          fmt::format("{} is not a Python environment: it has no pyvenv.cfg, conda-meta or site-packages",
                      prefix_.string()));
    }
    // The tasks of one job may all run this at once, on several nodes. Only a lock on a file reaches those.
    const Path file = prefix_ / (is_venv() ? "pyvenv.cfg" : "conda-meta/history");
    turn_ = take_turn(fs::is_regular_file(file) ? file : prefix_);
  }

  const Path& prefix() const { return prefix_; }
  bool can_be_activated() const { return is_venv() || is_conda(); }

  bool has_python() const { return !sites().empty(); }

  void enable(const Installation& installation) const {
    const std::string command = command_word(installation.prefix / "bin/cudashim");
    FileChanges changes;
    for (const Path& site : sites()) {
      for (const auto& [name, text] : python_files(installation)) {
        add_own(changes, site / name, text);
        if (name.extension() == ".py") add_compiled(changes, site, name, text);
      }
    }
    if (is_conda()) add_conda_hooks(changes, command);
    for (const Shell& shell : kShells) {
      if (const auto text = script(shell))
        changes.add(script_path(shell), with_our_lines(without_our_lines(*text), shell, command));
    }
    const bool was_enabled =
        is_own(conda_hook("activate", kShells[0])) ||
        std::ranges::any_of(sites(), [](const Path& site) { return is_own(site / kStartUpFiles[0]); });
    const SignalsHeld held;
    try {
      changes.commit();
    } catch (const std::exception&) {
      if (!was_enabled) disable();
      throw;
    }
  }

  // False if there was nothing to take out. This works on a full disk.
  bool disable() const {
    const SignalsHeld held;
    bool was_enabled = false;
    const std::string record = read_file(conda_hook("activate", kShells[0])).value_or("");
    for (const Path& site : sites()) {
      for (const char* name : kStartUpFiles) was_enabled |= remove_own(site / name);
      // This includes what Python has compiled there.
      if (!is_present(site / "_cudashim/__init__.py") || is_own(site / "_cudashim/__init__.py"))
        fs::remove_all(site / "_cudashim");
    }
    for (const char* event : {"deactivate", "activate"}) {
      for (const Shell& shell : kShells | std::views::reverse)
        was_enabled |= remove_own(conda_hook(event, shell));
    }
    for (const char* directory : kCondaDirectories | std::views::reverse) {
      if (contains(record, fmt::format("{}{}\n", kMadeDirectory, directory)))
        rmdir((prefix_ / directory).c_str());
    }
    for (const Shell& shell : kShells) {
      OutputFile::discard_leftover(script_path(shell));
      const auto text = script(shell);
      if (!text || !contains(*text, kMark)) continue;
      shorten_file(script_path(shell), without_our_lines(*text));
      was_enabled = true;
    }
    return was_enabled;
  }

 private:
  bool is_venv() const { return is_present(prefix_ / "pyvenv.cfg"); }
  bool is_conda() const { return is_conda_prefix(prefix_); }
  bool is_inside(const Path& path) const {
    return real_path(path).native().starts_with((prefix_ / "").native());
  }

  void use_interpreter(const Path& program) {
    python_ = Python::at(program);
    if (python_.version.empty())
      throw WrongUse(program.string() + " is neither a Python interpreter nor an environment");
    prefix_ = program.parent_path().parent_path();
    if (!is_venv()) prefix_ = real_path(program).parent_path().parent_path();
    // The system's Python keeps /usr for the distribution, and pip installs into /usr/local.
    if (prefix_ == "/usr" && !python_.sites_in("/usr/local").empty()) prefix_ = "/usr/local";
  }

  std::set<Path> sites() const {
    std::set<Path> found;
    for (const Path& site : python_.sites_in(prefix_)) {
      if (site.parent_path().filename() != "python3" && is_inside(site)) found.insert(real_path(site));
    }
    return found;
  }

  // Python may have no right to store what it compiles, and would then spend 4 ms on it at every start.
  void add_compiled(FileChanges& changes, const Path& site, const Path& name,
                    const std::string& source) const {
    // It would be unsafe to run another user's interpreter.
    if (struct stat status{}; stat(prefix_.c_str(), &status) != 0 || status.st_uid != geteuid()) return;
    const Path python = prefix_ / "bin" / site.parent_path().filename();
    const std::string reply =
        run_child({python, "-BISc", kCompileScript, site / name}, {}, std::chrono::seconds(20), source).reply;
    if (!reply.ends_with(".pyc")) return;
    const std::size_t end = reply.rfind('/');
    changes.add(site / name.parent_path() / "__pycache__" / reply.substr(end + 1), reply.substr(0, end));
  }

  Path script_path(const Shell& shell) const { return prefix_ / "bin" / shell.venv_script; }

  // Conda's own bin/activate is not to be edited, and a link may lead to a script that others share.
  std::optional<std::string> script(const Shell& shell) const {
    const Path path = script_path(shell);
    return is_venv() && is_inside(path) && !is_symlink(path) ? read_file(path) : std::nullopt;
  }

  Path conda_hook(const char* event, const Shell& shell) const {
    return prefix_ / fmt::format("etc/conda/{}.d/cudashim.{}", event, shell.suffix);
  }

  void add_conda_hooks(FileChanges& changes, const std::string& command) const {
    const std::string earlier = read_file(conda_hook("activate", kShells[0])).value_or("");
    std::string record;
    for (const char* directory : kCondaDirectories) {
      const std::string line = fmt::format("{}{}\n", kMadeDirectory, directory);
      if (changes.directories.make(prefix_ / directory) || contains(earlier, line)) record += line;
      if (!is_inside(prefix_ / directory))
        throw std::runtime_error(
            (prefix_ / directory).string() +
            " is a link that leads out of the environment, and cudashim writes nothing outside it");
    }
    for (const Shell& shell : kShells) {
      add_own(changes, conda_hook("activate", shell),
              shell_line(shell.turn_on, command) + '\n' + std::exchange(record, ""));
      add_own(changes, conda_hook("deactivate", shell), shell_line(shell.turn_off, command) + '\n');
    }
  }

  static bool is_own(const Path& path) { return contains(read_file(path).value_or(""), kMark.substr(2)); }

  static bool remove_own(const Path& path) {
    OutputFile::discard_leftover(path);
    return is_own(path) && fs::remove(path);
  }

  static void add_own(FileChanges& changes, const Path& path, const std::string& text) {
    if (is_present(path) && !is_own(path)) {
      throw std::runtime_error(
          path.string() + " exists, and `cudashim enable` did not write it. Move it away, and try again");
    }
    changes.add(path, text);
  }

  Path prefix_;
  Python python_;
  Fd turn_;
};

}  // namespace

int enable(const Context& context, const std::string& name) {
  const Installation& installation = context.installation;
  for (const Path& part : {installation.preload(), installation.deferring_front()}) {
    if (const auto problem = installation.why_unusable(part)) throw std::runtime_error(*problem);
  }
  // Whoever can run the environment's Python must be able to read its hook.
  umask(022);
  const PythonEnvironment environment(name, context.installation);
  environment.enable(installation);
  std::cout << "cudashim is on in " << printable(environment.prefix().native()) << ".\n";
  if (environment.has_python())
    std::cout << "Its Python uses cudashim from now on. Restart any Jupyter kernel that is running.\n";
  if (environment.can_be_activated())
    std::cout << "Other programs use cudashim after you activate the environment again.\n";
  return kFine;
}

int disable(const Context& context, const std::string& name) {
  const PythonEnvironment environment(name, context.installation);
  std::cout << (environment.disable() ? "cudashim is off in " : "cudashim was not on in ")
            << printable(environment.prefix().native()) << ".\n";
  if (cudashim::environment("CUDASHIM_ACTIVATED"))
    std::cout
        << "It is still on in this shell. To turn it off here too, run: eval \"$(cudashim env --unset)\"\n";
  return kFine;
}

}  // namespace cudashim::cli
