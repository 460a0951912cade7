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
    add_doctor();
    add_selftest();
    add_check();
    add_matrix();
    add_run_and_env();
    add_enable_and_disable();
    add_compat();
    add_lower();
    add_patch_and_bake();
    add_cache();
    // The build writes these two into the installation.
    app.add_subcommand("man-page")->group("")->callback([&] { std::cout << man_page(app); });
    app.add_subcommand("bash-completion")->group("")->callback([&] { std::cout << bash_completion(app); });
    app.footer("Examples:" + examples_);
  }

  int status() const { return status_; }

 private:
  static constexpr const char* kPaths =
      "Directories, images, requirements files, wheels, conda packages, programs, libraries or GPU code; the "
      "active environment by default";
  static constexpr const char* kEnvironment =
      "A virtual or conda environment, or an interpreter; the active one by default";

  CLI::App* add(CLI::App& parent, const std::string& name, const std::string& purpose,
                const std::string& example, const std::function<int()>& action) {
    examples_ += "\n  " + example;
    return parent.add_subcommand(name, purpose)->footer("Example:\n  " + example)->callback([this, action] {
      status_ = action();
    });
  }

  static void add_list(CLI::App* command, const char* name, std::vector<std::string>& list,
                       const std::string& purpose) {
    command->add_option(name, list, purpose + ", with commas between them")
        ->delimiter(',')
        ->allow_extra_args(false);
  }

  static void add_machine(CLI::App* command, std::string& driver, std::string& gpu) {
    command->add_option("--driver", driver, "535, 535.104.05 or 12.2; this node's by default");
    command->add_option("--gpu", gpu, "T4, sm_75 or 7.5; this node's by default");
  }

  static void add_requirements_and_processor(CLI::App* command, std::vector<std::string>& files,
                                             std::string& processor) {
    command
        ->add_option("-r,--requirements", files,
                     "A pip requirements file; it is resolved with wheels alone, and not installed")
        ->check(CLI::ExistingFile)
        ->allow_extra_args(false);
    command->add_option("--processor", processor,
                        "x86_64 or aarch64; open by default, unless the GPU implies it");
  }

  void add_doctor() {
    CLI::App* command =
        add(app_, "doctor", "Say what this node has, what cudashim chooses, why, and what to do",
            "cudashim doctor", [&] { return doctor(context_, as_json_, requires_gpu_); });
    command->add_flag("--json", as_json_, "Print JSON");
    command->add_flag("--require-gpu", requires_gpu_, "Exit with 1 if there is no usable GPU");
  }

  void add_selftest() {
    CLI::App* command =
        add(app_, "selftest", "Run kernels on each GPU, repaired ones among them, and check their numbers",
            "cudashim selftest", [&] { return selftest(context_, cases_, as_json_); });
    add_list(command, "--case", cases_, "Run only the cases whose names have one of these words");
    command->add_flag("--json", as_json_, "Print JSON");
  }

  void add_check() {
    CLI::App* command =
        add(app_, "check", "Say whether an environment or a program runs on a node, and what to do if not",
            "cudashim check .venv --driver 535 --gpu T4", [&] { return check(context_, check_); });
    command->add_option("PATH", check_.paths, kPaths);
    add_machine(command, check_.driver, check_.gpu);
    add_requirements_and_processor(command, check_.requirements, check_.processor);
    command->add_flag("-v,--verbose", check_.is_verbose, "List every file");
    command->add_flag("--json", check_.as_json, "Print JSON");
  }

  void add_matrix() {
    CLI::App* command = add(app_, "matrix", "Give the verdicts of `check` as a table of drivers by GPUs",
                            "cudashim matrix rootfs/ --driver 470,535 --gpu T4,A100 --markdown",
                            [&] { return matrix(context_, matrix_); });
    command->add_option("PATH", matrix_.paths, kPaths);
    add_list(command, "--driver", matrix_.drivers, "The drivers");
    add_list(command, "--gpu", matrix_.gpus, "The GPUs");
    add_requirements_and_processor(command, matrix_.requirements, matrix_.processor);
    command->add_flag(
        "--each", matrix_.has_row_for_each,
        "Give a row for each path, and say which a change from the first driver breaks or mends");
    command->add_flag("--strict", matrix_.is_strict, "Exit with 1 if it fails in any cell");
    CLI::Option* json = command->add_flag_callback(
        "--json", [&] { matrix_.format = Format::json; }, "Print JSON");
    command
        ->add_flag_callback(
            "--markdown", [&] { matrix_.format = Format::markdown; }, "Print Markdown")
        ->excludes(json);
  }

  void add_run_and_env() {
    add(app_, "run", "Run a command with cudashim", "cudashim run -- python train.py",
        [&] { return run(context_, {}); });
    CLI::App* command = add(app_, "env", "Print the environment of `run`, for a shell to evaluate",
                            "eval \"$(cudashim env)\"", [&] { return env(context_, shell_, undo_); });
    command->add_option("--shell", shell_, "sh (the default), bash, zsh, fish, csh or tcsh");
    command->add_flag("--unset", undo_, "Print what takes it back");
  }

  void add_enable_and_disable() {
    add(app_, "enable", "Turn cudashim on for a Python environment, activated or not",
        "cudashim enable .venv", [&] { return enable(context_, file_); })
        ->add_option("ENV", file_, kEnvironment);
    add(app_, "disable", "Undo `enable`", "cudashim disable .venv", [&] {
      return disable(context_, file_);
    })->add_option("ENV", file_, kEnvironment);
  }

  void add_compat() {
    CLI::App& compat =
        *app_.add_subcommand("compat", "Manage compat packages: newer driver libraries that need no root");
    compat.require_subcommand(1);
    CLI::App* install = add(compat, "install", "Install the newest compat package that fits",
                            "cudashim compat install", [&] { return install_compat(context_, compat_); });
    install->add_option("CUDA_VERSION", compat_.version, "13 or 13.2; any by default");
    install->add_option(
        "--from", compat_.source,
        "NVIDIA's .deb, .rpm or tar archive, a conda package, or a directory; conda-forge by default");
    add_machine(install, compat_.driver, compat_.gpu);
    CLI::App* list = add(compat, "list", "List the installed compat packages", "cudashim compat list",
                         [&] { return list_compat(context_, compat_); });
    list->add_flag("--json", compat_.as_json, "Print JSON");
    CLI::App* remove = add(compat, "remove", "Remove a compat package", "cudashim compat remove 13.2",
                           [&] { return remove_compat(compat_); });
    remove->add_option("CUDA_VERSION", compat_.version, "13 or 13.2")->required();
    for (CLI::App* command : {install, list, remove})
      command->add_option("--prefix", compat_.prefix,
                          "A site's or an image's prefix; your own data directory by default");
  }

  void add_lower() {
    CLI::App* command = add(app_, "lower", "Repair a PTX file, fatbin, executable or library ahead of time",
                            "cudashim lower ./solver --isa 7.4 -o solver-470",
                            [&] { return lower(context_, file_, lowering_, output_); });
    command->add_option("IN", file_, "The file to read")->required();
    command->add_option("--isa", lowering_.isa, "The PTX version to lower to, such as 8.2")->required();
    add_list(command, "--gpu", lowering_.gpus, "Lower only the code for these GPUs");
    command->add_flag("--force", lowering_.force,
                      "Keep unknown forms even if no compiler can be asked about them");
    command->add_option("-o,--output", output_, "The file to write")->required();
  }

  void add_patch_and_bake() {
    CLI::App* command = add(app_, "patch", "Bind a program to cudashim, for launchers that drop LD_PRELOAD",
                            "cudashim patch ./solver", [&] { return patch(context_, file_, undo_); });
    command->add_option("BINARY", file_, "The program to change, with patchelf")->required();
    command->add_flag("--undo", undo_, "Restore the original");

    command = add(app_, "bake", "Turn cudashim on for every process of an image",
                  "cudashim bake --root rootfs/", [&] { return bake(context_, root_, undo_); });
    command->add_option("--root", root_, "The image's root directory; / by default");
    command->add_flag("--undo", undo_, "Take cudashim out again");
  }

  void add_cache() {
    add(app_, "cache", "Show or clear the cache", "cudashim cache clear",
        [&] { return cache(context_, action_ == "clear"); })
        ->add_option("ACTION", action_, "show (the default) or clear")
        ->check(CLI::IsMember({"show", "clear"}));
  }

  CLI::App& app_;
  const Context& context_;
  std::string examples_;
  int status_ = kFine;
  bool as_json_ = false;
  bool requires_gpu_ = false;
  bool undo_ = false;
  std::string root_ = "/";
  std::string shell_ = "sh";
  std::string file_, output_, action_;
  std::vector<std::string> cases_;
  CheckOptions check_;
  MatrixOptions matrix_;
  CompatOptions compat_;
  LowerOptions lowering_;
};

// The wheel keeps all but this program out of the environment's own directories.
Installation own_installation() {
  const Path program = own_program();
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
  // What follows `run` is the command's own, and must not be parsed.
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
  // A site that observes wants to know what cudashim will do once it is on. Only what starts a job, or
  // describes one's start, keeps to that setting.
  const bool concerns_jobs = !words.empty() && (words[0] == "doctor" || words[0] == "env");
  const Context effective = concerns_jobs ? context : context.without_observing();
  if (context.settings.mode == Mode::observe && !concerns_jobs) {
    setenv("CUDASHIM_OBSERVE", "0", 1);  // for the children of selftest
    std::cerr << "cudashim: CUDASHIM_OBSERVE is set, so jobs get no repairs yet; this command goes on as if "
                 "it were not\n";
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
