#include <CLI/CLI.hpp>
#include <iostream>

#include "tools/cudashim/commands.h"

namespace cudashim::cli {
namespace {

int dispatch(int count, char** arguments) {
  const Context context({real_path("/proc/self/exe").parent_path().parent_path()});
  int status = kFine;

  CLI::App app("Makes a CUDA program run on whatever node it lands on.", "cudashim");
  app.require_subcommand(1);
  app.set_version_flag("--version", "cudashim " CUDASHIM_VERSION);

  bool as_json = false;
  CLI::App* command = app.add_subcommand("doctor", "Say what this node has, what the shim chooses, and why");
  command->add_flag("--json", as_json, "Print JSON");
  command->callback([&] { status = doctor(context, as_json); });

  app.add_subcommand("run", "Run a command under the shim: cudashim run -- CMD...")->callback([&] {
    status = run(context, {});
  });

  std::string input;
  std::string isa;
  std::string output;
  command = app.add_subcommand("lower", "Repair a PTX file, fatbin, executable or library ahead of time");
  command->add_option("IN", input, "The file to read")->required();
  command->add_option("--isa", isa, "The PTX version to lower to, such as 8.2")->required();
  command->add_option("-o,--output", output, "The file to write")->required();
  command->callback([&] { status = lower(input, isa, output); });

  // What follows `run` is the command's own, and must not be parsed.
  const std::vector<std::string> words(arguments + 1, arguments + count);
  if (words.size() > 1 && words[0] == "run" && (words[1] == "--" || !words[1].starts_with('-'))) {
    return run(context, {words.begin() + (words[1] == "--" ? 2 : 1), words.end()});
  }
  for (const std::string& warning : context.settings.warnings) std::cerr << "cudashim: " << warning << '\n';
  try {
    app.parse(count, arguments);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? kFine : kWrongUse;
  }
  return status;
}

}  // namespace
}  // namespace cudashim::cli

int main(int count, char** arguments) {
  using namespace cudashim::cli;
  try {
    return dispatch(count, arguments);
  } catch (const std::exception& error) {
    std::cerr << "cudashim: " << error.what() << '\n';
    return dynamic_cast<const WrongUse*>(&error) ? kWrongUse : kProblem;
  }
}
