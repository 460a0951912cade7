// The command line of `cudashim`: every subcommand with its options, help and example, and the exit status
// for an exception. manual.cpp makes the man page and the bash completion from the same definitions.
#include <CLI/CLI.hpp>
#include <iostream>
#include <sstream>

#include "tools/cudashim/commands/commands.h"
#include "tools/cudashim/selftest/trial.h"
#include "tools/cudashim/support/temporary.h"

namespace cudashim::cli {
namespace {

// Adds the commands to a parser, and holds what it parses.
class Commands {
 public:
  Commands(CLI::App& app, const Context& context) : app_(app), context_(context) {
    add_try_and_fix();
    add_doctor_and_selftest();
    add_check();
    add_matrix();
    add_run_and_env();
    add_enable_and_disable();
    add_compat();
    add_lower();
    add_patch_and_bake();
    add_report();
    add_cache();
    // The build writes these two into the installation.
    app.add_subcommand("man-page")->group("")->callback([&] { std::cout << man_page(app); });
    app.add_subcommand("bash-completion")->group("")->callback([&] { std::cout << bash_completion(app); });
    app.footer("Examples:" + examples_);
  }

  int status() const { return status_; }

 private:
  static constexpr const char* kEnvironment =
      "A virtual environment, a conda environment or a Python interpreter (default: the active one)";

  CLI::App* add(CLI::App& parent, const std::string& name, const std::string& purpose,
                const std::string& example, const std::function<int()>& action) {
    examples_ += "\n  " + example;
    return parent.add_subcommand(name, purpose)->footer("Example:\n  " + example)->callback([this, action] {
      status_ = action();
    });
  }

  static void add_list(CLI::App* command, const char* name, std::vector<std::string>& list,
                       const std::string& purpose) {
    command->add_option(name, list, purpose + "; separate several with commas")
        ->delimiter(',')
        ->allow_extra_args(false);
  }

  static void add_machine(CLI::App* command, std::string& driver, std::string& gpu) {
    command->add_option("--driver", driver,
                        "The NVIDIA driver, such as 535 or 535.104.05, or its CUDA version, such as 12.2 "
                        "(default: this node's)");
    command->add_option("--gpu", gpu, "The GPU, such as T4, sm_75 or 7.5 (default: this node's)");
  }

  // After --driver and --gpu.
  static void add_nodes(CLI::App* command, std::string& nodes) {
    command
        ->add_option("--nodes", nodes,
                     "A file that lists your nodes, or - for standard input. It is the output of `kubectl "
                     "get nodes -o json`, of `nvidia-smi "
                     "--query-gpu=name,driver_version --format=csv`, or of `cudashim doctor --json`")
        ->excludes("--driver")
        ->excludes("--gpu");
  }

  static void add_sources(CLI::App* command, Sources& sources, std::string& processor) {
    command->add_option("PATH", sources.paths,
                        "An environment or another directory, a project or its lock, requirements or "
                        "environment file, a container image, a wheel, a conda "
                        "package, a program, a library or GPU code (default: the active environment)");
    CLI::Option* files =
        command->add_option("-r,--requirements", sources.requirements,
                            "A pip requirements file. Its wheels are downloaded, but not installed");
    files->check(CLI::ExistingFile)->allow_extra_args(false);
    const auto is_python_version = [](const std::string& text) {
      const bool is_valid = text.starts_with("3.") && !text.ends_with('.') &&
                            text.find_first_not_of("0123456789.") == std::string::npos;
      return is_valid ? "" : "write it like 3.12";
    };
    command
        ->add_option("--python-version", sources.python_version,
                     "The Python that a project's packages are for, such as 3.12 (default: the project's, or "
                     "else yours)")
        ->check(is_python_version);
    add_list(command, "--extra", sources.extras, "Also check these extras of a project");
    command->add_option("--processor", processor,
                        "The node's CPU, x86_64 or aarch64 (default: either, unless the GPU comes with one)");
  }

  CLI::Option* add_json(CLI::App* command) { return command->add_flag("--json", as_json_, "Print JSON"); }

  void add_try_and_fix() {
    CLI::App* mending =
        add(app_, "fix", "Try a Python environment, and apply the cheapest cure for what fails",
            "cudashim fix .venv", [&] { return fix(context_, fix_); });
    CLI::App* trying =
        add(app_, "try", "Run the packages of a Python environment that use CUDA, and say which work",
            "cudashim try .venv", [&] { return try_environment(context_, fix_, as_json_); });
    for (CLI::App* command : {mending, trying}) {
      command->add_option("ENV", fix_.environment, kEnvironment);
      add_machine(command, fix_.driver, fix_.gpu);
      command
          ->add_option("--time-limit", fix_.time_limit,
                       "The seconds that one package may take (default: 300)")
          ->check(CLI::Range(1, 86400));
    }
    add_json(trying);
    CLI::Option* yes = mending->add_flag("-y,--yes", fix_.is_agreed, "Carry out the plan without asking");
    mending->add_flag("--dry-run", fix_.is_dry_run, "Print the plan, and change nothing")->excludes(yes);
  }

  void add_doctor_and_selftest() {
    CLI::App* command = add(app_, "doctor", "Find out why CUDA does not work on this node, and what to do",
                            "cudashim doctor", [&] { return doctor(context_, as_json_, requires_gpu_); });
    add_json(command);
    command->add_flag("--require-gpu", requires_gpu_, "Exit with 1 if there is no usable GPU");

    command = add(app_, "selftest", "Test that cudashim works on this node's GPUs, by running small kernels",
                  "cudashim selftest", [&] { return selftest(context_, cases_, as_json_); });
    add_list(command, "--case", cases_, "Run only the cases whose names contain this word");
    add_json(command);
  }

  void add_check() {
    CLI::App* command =
        add(app_, "check", "Predict whether an environment or a program will run on a node",
            "cudashim check .venv --driver 535 --gpu T4", [&] { return check(context_, check_, as_json_); });
    add_sources(command, check_.sources, check_.processor);
    add_machine(command, check_.driver, check_.gpu);
    add_nodes(command, check_.nodes);
    command->add_flag("-v,--verbose", check_.is_verbose, "List every file that uses CUDA");
    add_json(command);
  }

  void add_matrix() {
    CLI::App* command = add(app_, "matrix", "Run `check` for several drivers and GPUs, and print a table",
                            "cudashim matrix rootfs/ --driver 470,535 --gpu T4,A100 --markdown",
                            [&] { return matrix(context_, matrix_, as_json_); });
    add_sources(command, matrix_.sources, matrix_.processor);
    add_list(command, "--driver", matrix_.drivers, "The NVIDIA drivers to compare");
    add_list(command, "--gpu", matrix_.gpus, "The GPUs to compare");
    add_nodes(command, matrix_.nodes);
    command->add_flag(
        "--each", matrix_.has_row_for_each,
        "Print a row for each path, and show what changing from the first driver breaks or fixes");
    command->add_flag("--strict", matrix_.is_strict, "Exit with 1 if any combination cannot run");
    command->add_flag("--markdown", matrix_.as_markdown, "Print Markdown")->excludes(add_json(command));
  }

  void add_run_and_env() {
    add(app_, "run", "Run a command with cudashim turned on", "cudashim run -- python train.py",
        [&] { return run(context_, {}); });
    CLI::App* command = add(app_, "env", "Print shell commands that turn cudashim on in this shell",
                            "eval \"$(cudashim env)\"", [&] { return env(context_, shell_, undo_); });
    command->add_option("--shell", shell_, "sh (the default), bash, zsh, fish, csh or tcsh");
    command->add_flag("--unset", undo_, "Print commands that turn it off again");
  }

  void add_enable_and_disable() {
    add(app_, "enable", "Turn cudashim on for a Python environment, including its Jupyter kernels",
        "cudashim enable .venv", [&] { return enable(context_, file_); })
        ->add_option("ENV", file_, kEnvironment);
    add(app_, "disable", "Turn cudashim off again for a Python environment", "cudashim disable .venv", [&] {
      return disable(context_, file_);
    })->add_option("ENV", file_, kEnvironment);
  }

  void add_compat() {
    CLI::App& compat = *app_.add_subcommand(
        "compat", "Manage compat packages, which run a newer CUDA on an older driver, without root");
    compat.require_subcommand(1);
    CLI::App* install =
        add(compat, "install", "Install the newest compat package that works with the driver and the GPU",
            "cudashim compat install", [&] { return install_compat(context_, compat_); });
    install->add_option("CUDA_VERSION", compat_.version,
                        "The CUDA version, such as 13 or 13.2 (default: the newest)");
    install->add_option("--from", compat_.source,
                        "Install from this .deb, .rpm, tar archive, conda package or directory (default: "
                        "download from conda-forge)");
    add_machine(install, compat_.driver, compat_.gpu);
    add_nodes(install, compat_.nodes);
    install
        ->add_option("--for", compat_.applications,
                     "With --nodes, take the package that `check` plans for this path (default: the active "
                     "environment)")
        ->needs("--nodes")
        ->allow_extra_args(false);
    CLI::App* list = add(compat, "list", "List the installed compat packages", "cudashim compat list",
                         [&] { return list_compat(context_, compat_, as_json_); });
    add_json(list);
    CLI::App* remove = add(compat, "remove", "Remove a compat package", "cudashim compat remove 13.2",
                           [&] { return remove_compat(compat_); });
    remove->add_option("CUDA_VERSION", compat_.version, "The CUDA version, such as 13 or 13.2")->required();
    for (CLI::App* command : {install, list, remove})
      command->add_option(
          "--prefix", compat_.prefix,
          "Keep the packages below this directory, for a site or a container image (default: ~/.local)");
  }

  void add_lower() {
    CLI::App* command =
        add(app_, "lower", "Write a copy of a file whose GPU code (PTX) an older driver can read",
            "cudashim lower ./solver --isa 7.4 -o solver-470",
            [&] { return lower(context_, file_, lowering_, output_); });
    command->add_option("IN", file_, "A PTX file, a fatbin, a program or a library")->required();
    command
        ->add_option("--isa", lowering_.isa,
                     "The newest PTX version that the driver reads, such as 8.2; `doctor` shows it")
        ->required();
    add_list(command, "--gpu", lowering_.gpus, "Change only the code for these GPUs");
    command->add_flag("--force", lowering_.force,
                      "Keep instructions that cudashim does not know, even if no compiler can check them");
    command->add_option("-o,--output", output_, "The file to write")->required();
  }

  void add_patch_and_bake() {
    CLI::App* command = add(app_, "patch", "Change a program so that it loads cudashim without LD_PRELOAD",
                            "cudashim patch ./solver", [&] { return patch(context_, file_, undo_); });
    command->add_option("BINARY", file_, "The program to change. This needs patchelf")->required();
    command->add_flag("--undo", undo_, "Restore the original");

    command = add(app_, "bake", "Turn cudashim on for every process in a container image",
                  "cudashim bake --root rootfs/", [&] { return bake(context_, root_, undo_); });
    command->add_option("--root", root_, "The root directory of the unpacked container image (default: /)");
    command->add_flag("--undo", undo_, "Take cudashim out again");
  }

  void add_report() {
    CLI::App* command = add(
        app_, "report", "Read the logs of many jobs, and say which of them cudashim helps",
        "cudashim report /var/log/cudashim", [&] { return report_on_logs(logs_, as_json_, as_markdown_); });
    command->add_option("LOG", logs_, "A log file, or a directory of them (default: standard input)");
    command->add_flag("--markdown", as_markdown_, "Print Markdown")->excludes(add_json(command));
  }

  void add_cache() {
    add(app_, "cache", "Show or clear the cache of compiled GPU code and driver tests",
        "cudashim cache clear", [&] { return cache(context_, action_ == "clear"); })
        ->add_option("ACTION", action_, "show (the default) or clear")
        ->check(CLI::IsMember({"show", "clear"}));
  }

  CLI::App& app_;
  const Context& context_;
  std::string examples_;
  int status_ = kFine;
  bool as_json_ = false;
  bool as_markdown_ = false;
  bool requires_gpu_ = false;
  bool undo_ = false;
  std::string root_ = "/";
  std::string shell_ = "sh";
  std::string file_, output_, action_;
  std::vector<std::string> cases_, logs_;
  FixOptions fix_;
  CheckOptions check_;
  MatrixOptions matrix_;
  CompatOptions compat_;
  LowerOptions lowering_;
};

// The wheel puts only this program into the environment's bin, and everything else into libexec/cudashim.
Installation own_installation() {
  const Path program = real_path("/proc/self/exe");
  Installation beside{program.parent_path().parent_path(), program};
  Installation of_wheel{beside.prefix / "libexec/cudashim", program};
  const bool is_wheel =
      beside.why_untrusted(beside.core()) && !of_wheel.why_untrusted(of_wheel.library_directory());
  return is_wheel ? of_wheel : beside;
}

int dispatch(int count, char** arguments) {
  const std::vector<std::string> words(arguments + 1, arguments + count);
  if (words.size() > 1 && words[0] == kCleanUpCommand) {
    clean_up(std::span(words).subspan(1));
    // Only process 1 of a container outlives the signal.
    return kProblem;
  }
  clean_up_on_signals();
  const Context context(own_installation());
  // The words after `run` belong to the user's command, and must not be parsed.
  if (words.size() > 1 && words[0] == "run" && (words[1] == "--" || !words[1].starts_with('-'))) {
    return run(context, {words.begin() + (words[1] == "--" ? 2 : 1), words.end()});
  }
  if (words.size() == 1 && words[0] == kTrialCommand) return serve_trial();
  if (words.size() == 3 && words[0] == "python-variables")
    return python_variables(context, words[2], words[1]);
  for (const std::string& warning : context.settings.warnings)
    std::cerr << "cudashim: " << printable(warning) << '\n';

  CLI::App app("Makes a CUDA program run on whatever node it lands on.", "cudashim");
  app.formatter_fn(
      [](const CLI::App* command, const std::string&, CLI::AppFormatMode) { return help_page(*command); });
  app.require_subcommand(1);
  app.set_version_flag("--version", "cudashim " CUDASHIM_VERSION);
  // A site that is only observing wants to know what cudashim will do once it is on. So that setting is
  // obeyed only by the commands that start a job, or describe jobs.
  const bool concerns_jobs =
      !words.empty() && (words[0] == "doctor" || words[0] == "env" || words[0] == "report");
  const Context effective = concerns_jobs ? context : context.without_observing();
  if (context.settings.mode == Mode::observe && !concerns_jobs) {
    setenv("CUDASHIM_OBSERVE", "0", 1);  // for the children of selftest
    std::cerr << "cudashim: CUDASHIM_OBSERVE is set, so jobs get no repairs yet. This command ignores that "
                 "setting.\n";
  }
  Commands commands(app, effective);
  try {
    app.parse(count, arguments);
  } catch (const CLI::ParseError& error) {
    std::ostringstream complaint;
    const int status = app.exit(error, std::cout, complaint);
    const std::string lines = complaint.str();
    for (const std::string_view line : split(lines, "\n")) std::cerr << printable(line) << '\n';
    return status == 0 ? kFine : kWrongUse;
  }
  return commands.status();
}

}  // namespace
}  // namespace cudashim::cli

int main(int count, char** arguments) {
  using namespace cudashim::cli;
  try {
    const int status = dispatch(count, arguments);
    if (!std::cout.flush())
      throw std::system_error(errno, std::generic_category(), "cannot write the output");
    return status;
  } catch (const std::exception& error) {
    std::cerr << "cudashim: " << cudashim::printable(error.what()) << '\n';
    return dynamic_cast<const WrongUse*>(&error) ? kWrongUse : kProblem;
  }
}
