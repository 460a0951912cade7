// The cures are those that `try` prints. Turning cudashim on is the cheapest. A compat package is a download
// of 40 MB that changes no package, and another build is often gigabytes.
#include "tools/cudashim/fix/plan.h"

#include <unistd.h>

#include <iostream>

#include "tools/cudashim/support/conda.h"

namespace cudashim::cli {
namespace {

// Shell functions that give the word `pip` its meaning for one Python.
constexpr const char* kOwnPip = R"(pip() {{ {} -m pip "$@"; }})";
constexpr const char* kOtherPip = R"(pip() {{ command pip --python {} "$@"; }})";

// The one that made the environment, if that is still there.
std::optional<Path> conda_of(const Path& prefix) {
  constexpr std::string_view kLead = "# cmd: ";
  const std::string history = read_part(open_regular((prefix / "conda-meta/history").c_str()), 0, 4096);
  const std::size_t line = history.find(kLead);
  if (line == std::string::npos) return conda_program();
  const Path program =
      history.substr(line + kLead.size(), history.find(' ', line + kLead.size()) - line - kLead.size());
  const bool is_conda = program.filename() == "conda" || program.filename().native().ends_with("mamba");
  return is_conda && program.is_absolute() && access(program.c_str(), X_OK) == 0 ? program : conda_program();
}

bool can_run(const Cure& cure, const Package& package, const Path& prefix) {
  if (cure.kind == Cure::Kind::compat) return conda_program().has_value();
  const bool is_inside = (package.home / "").native().starts_with((real_path(prefix) / "").native());
  const bool has_installer = package.manager == Package::Manager::conda
                                 ? conda_of(prefix).has_value()
                                 : package.installer != "uv" || !find_on_path("uv").empty();
  return cure.kind == Cure::Kind::packages && may_change(prefix) && is_inside && has_installer;
}

// The packages of one manager in `these` that `those` lacks in that version.
std::vector<const Package*> only_in(const TriedEnvironment& these, const TriedEnvironment& those,
                                    Package::Manager manager) {
  std::vector<const Package*> found;
  for (const Package& package : these.packages) {
    const auto is_the_same = [&](const Package& other) {
      return other.name == package.name && other.version == package.version && other.build == package.build;
    };
    if (package.manager == manager && std::ranges::none_of(those.packages, is_the_same))
      found.push_back(&package);
  }
  return found;
}

}  // namespace

// The files of /usr are the distribution's.
bool may_change(const Path& prefix) {
  return prefix != "/usr" && prefix != "/" && access(prefix.c_str(), W_OK) == 0;
}

FixPlan plan_fix(const Tryout& tryout, const std::set<std::string>& tried) {
  const Path& prefix = tryout.environment->prefix;
  FixPlan plan;
  for (const Cure::Kind kind : {Cure::Kind::compat, Cure::Kind::packages}) {
    for (const TriedPackage& package : tryout.packages) {
      const auto cure = std::ranges::find_if(package.cures, [&](const Cure& one) {
        return one.kind == kind && !tried.contains(one.command) &&
               can_run(one, *package.attempts.subject.package, prefix);
      });
      if (cure != package.cures.end() && std::ranges::count(plan.cures, cure->command, &Cure::command) == 0)
        plan.cures.push_back(*cure);
    }
    if (!plan.cures.empty()) break;
  }
  const bool needs_compat = std::ranges::count(plan.cures, Cure::Kind::compat, &Cure::kind) > 0;
  plan.enables = (tryout.needs_enabling() || needs_compat) && !tryout.was_enabled && may_change(prefix);
  return plan;
}

void print_plan(const FixPlan& plan, const Tryout& tryout, const std::string& command) {
  const Path& prefix = tryout.environment->prefix;
  const auto print_line = [](const char* label, const std::string& text) {
    if (!text.empty()) std::cout << "     " << padded(label, 11) << printable(text) << '\n';
  };
  int number = 0;
  std::cout << "\nThe plan for " << printable(prefix.native()) << ":\n";
  for (const Cure& cure : plan.cures) {
    std::cout << "  " << ++number << ". " << printable(cure.text) << '\n';
    const bool is_compat = cure.kind == Cure::Kind::compat;
    print_line("downloads", is_compat
                                ? "NVIDIA's compat package from conda-forge, about 40 MB"
                                : join(cure.change.installs, ", ") + ", and the packages that this requires");
    print_line("removes", cure.change.removes.empty()
                              ? (is_compat ? "nothing" : "only the other versions of those")
                              : join(cure.change.removes, ", "));
    print_line("runs", cure.command);
  }
  if (!plan.enables) return;
  std::cout << "  " << ++number
            << ". turn cudashim on for this environment, which downloads and removes nothing\n";
  print_line("runs", command + " enable " + tryout.environment->as_argument());
}

std::vector<std::string> in_environment(const Cure& cure, const TriedEnvironment& environment) {
  const std::string python = shell_word(environment.python.native());
  std::string script = fmt::format("export UV_PYTHON={} CONDA_OVERRIDE_CUDA\n", python);
  // An environment without pip needs another one's. An old pip refuses --python, but would ignore PIP_PYTHON.
  const bool has_pip = std::ranges::count(environment.packages, "pip", &Package::name) > 0;
  script += fmt::format(fmt::runtime(has_pip ? kOwnPip : kOtherPip), python) + '\n';
  if (const auto conda = conda_of(environment.prefix))
    script += fmt::format("conda() {{ {} \"$@\" --yes --prefix {}; }}\n", shell_word(conda->native()),
                          shell_word(environment.prefix.native()));
  return {"/bin/sh", "-c", script + cure.command};
}

std::vector<std::string> installed_entries(const Path& prefix) {
  // A virtual environment's directory may hold the user's own files too.
  std::set<std::string> names{"bin", "etc", "include", "lib", "lib64", "share"};
  if (is_conda_prefix(prefix)) {
    names.insert({"nvvm", "targets"});
    for (const std::string& name : list_directory(prefix)) {
      if (name != "pkgs" && name != "envs" && !name.starts_with('.')) names.insert(name);
    }
  }
  return {names.begin(), names.end()};
}

std::optional<Path> uv_project_of(const TriedEnvironment& environment) {
  const auto by_uv = std::ranges::find(environment.packages, "uv", &Package::installer);
  return by_uv == environment.packages.end() ? std::nullopt : cudashim::uv_project_of(*by_uv);
}

std::size_t conda_revision(const Path& prefix) {
  const MappedFile history(prefix / "conda-meta/history");
  const auto count = std::ranges::count_if(split(history.bytes(), "\n"),
                                           [](std::string_view line) { return line.starts_with("==>"); });
  return static_cast<std::size_t>(std::max<std::ptrdiff_t>(count - 1, 0));
}

std::vector<std::string> commands_to_go_back(const TriedEnvironment& before, std::size_t revision,
                                             const TriedEnvironment& after) {
  using enum Package::Manager;
  const std::string prefix = shell_word(after.prefix.native());
  std::vector<std::string> commands;
  const std::string install = fmt::format(
      "{} install --yes --prefix {}", shell_word(conda_of(after.prefix).value_or("conda").native()), prefix);
  if (!only_in(after, before, conda).empty())
    commands.push_back(fmt::format("{} --revision {}", install, revision));
  // micromamba's revisions do not tell two builds of one version apart.
  for (const Package* old : only_in(before, after, conda)) {
    const auto now = std::ranges::find(after.packages, old->name, &Package::name);
    if (now != after.packages.end() && now->version == old->version)
      commands.back() += fmt::format("{} {}", contains(commands.back(), " && ") ? "" : " && " + install,
                                     shell_word(old->name + '=' + old->version + '=' + old->build));
  }
  const std::vector<const Package*> added = only_in(after, before, pip);
  if (added.empty()) return commands;
  if (const auto project = uv_project_of(after)) {
    std::string command = "(cd " + shell_word(project->native());
    for (const char* name : kProjectFiles) command += fmt::format(" && mv {0}{1} {0}", name, kEarlierSuffix);
    const std::vector<std::string> names =
        mapped(added, [](const Package* package) { return shell_word(package->name); });
    commands.push_back(fmt::format("{} && uv pip uninstall --python .venv {} && uv sync --inexact)", command,
                                   join(names, " ")));
    return commands;
  }
  PackageChange change{.installs = {}, .removes = mapped(added, &Package::name), .is_exact = true};
  for (const Package* package : only_in(before, after, pip)) {
    change.installs.push_back(package->name + "==" + package->version);
    // torch 2.5.1+cpu is only on PyTorch's own index, which has its requirements too.
    if (package->name == "torch" && contains(package->version, "+"))
      change.index = kTorchIndexes + package->version.substr(package->version.find('+') + 1);
  }
  const bool has_pip = std::ranges::count(after.packages, "pip", &Package::name) > 0;
  const char* aim =
      added.front()->installer == "uv" ? "export UV_PYTHON={}" : (has_pip ? kOwnPip : kOtherPip);
  commands.push_back(fmt::format("({}; {})",
                                 fmt::format(fmt::runtime(aim), shell_word(after.python.native())),
                                 package_cure({}, *added.front(), change).command));
  return commands;
}

}  // namespace cudashim::cli
