#include <CLI/CLI.hpp>

#include "loader/support/settings.h"
#include "loader/support/text.h"
#include "tools/cudashim/commands/commands.h"

namespace cudashim::cli {
namespace {

struct Command {
  // "compat install"; empty for the program itself.
  std::string words;
  const CLI::App* app;
};

// Those without a group are hidden from --help too.
std::vector<const CLI::App*> shown_below(const CLI::App& app) {
  return app.get_subcommands([](const CLI::App* command) { return !command->get_group().empty(); });
}

std::vector<Command> commands_from(const CLI::App& app, const std::string& words = {}) {
  std::vector<Command> commands{{words, &app}};
  for (const CLI::App* below : shown_below(app)) {
    const std::vector<Command> more =
        commands_from(*below, (words.empty() ? "" : words + ' ') + below->get_name());
    commands.insert(commands.end(), more.begin(), more.end());
  }
  return commands;
}

std::vector<std::string> names_of(const CLI::Option& option) {
  std::vector<std::string> names =
      mapped(option.get_snames(), [](const std::string& name) { return '-' + name; });
  for (const std::string& name : option.get_lnames()) names.push_back("--" + name);
  return names;
}

std::string roff(std::string_view text) { return "\\&" + escaped(text, "-\\"); }

std::string man_entry(const std::string& term, const std::string& text) {
  return fmt::format(".TP\n\\fB{}\\fR\n{}\n", roff(term), roff(text));
}

std::string man_section(const Command& command) {
  const CLI::App& app = *command.app;
  std::string text = fmt::format(".SS {}\n{}.\n", command.words, roff(app.get_description()));
  for (const CLI::Option* option : app.get_options()) {
    if (option == app.get_help_ptr()) continue;
    const std::string value = option->get_expected_min() > 0 ? " VALUE" : "";
    text += man_entry(option->nonpositional() ? join(names_of(*option), ", ") + value : option->get_name(),
                      option->get_description());
  }
  const std::string footer = app.get_footer();
  for (const std::string_view line : split(footer, "\n")) text += fmt::format(".PP\n{}\n", roff(line));
  return text;
}

}  // namespace

std::string variables_help() {
  std::string text = "Variables:";
  for (const SettingHelp& setting : setting_help())
    text += fmt::format("\n  {:<22}{} ({})", setting.variable, setting.purpose, setting.values);
  return text;
}

std::string man_page(const CLI::App& app) {
  std::string page = fmt::format(".TH CUDASHIM 1 \"\" \"cudashim " CUDASHIM_VERSION
                                 "\"\n.SH NAME\ncudashim \\- {}\n"
                                 ".SH SYNOPSIS\n.B cudashim\nCOMMAND [OPTIONS]\n.SH COMMANDS\n",
                                 roff(app.get_description()));
  for (const Command& command : commands_from(app)) {
    if (!command.words.empty()) page += man_section(command);
  }
  page += ".SH ENVIRONMENT\n";
  for (const SettingHelp& setting : setting_help())
    page += man_entry(setting.variable, fmt::format("{} ({})", setting.purpose, setting.values));
  return page +
         ".SH EXIT STATUS\n0 for fine, 1 for a problem that was found, and 2 for wrong use.\n"
         ".SH SEE ALSO\nThe manual, in share/doc/cudashim of the installation.\n";
}

std::string bash_completion(const CLI::App& app) {
  std::string cases;
  const std::vector<Command> commands = commands_from(app);
  // The longer ones first, since the first pattern that matches wins.
  for (auto command = commands.rbegin(); command != commands.rend(); ++command) {
    std::vector<std::string> words;
    std::vector<std::string> options;
    for (const CLI::App* below : shown_below(*command->app)) words.push_back(below->get_name());
    for (const CLI::Option* option : command->app->get_options())
      options.push_back(join(names_of(*option), " "));
    cases +=
        fmt::format("    '{}'*) words='{}' options='{}' ;;\n",
                    command->words.empty() ? "" : command->words + ' ', join(words, " "), join(options, " "));
  }
  return fmt::format(R"(_cudashim() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} words options
  case "${{COMP_WORDS[*]:1:COMP_CWORD-1}} " in
{}  esac
  [[ $word != -* ]] || words=$options
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}}
complete -o default -F _cudashim cudashim
)",
                     cases);
}

}  // namespace cudashim::cli
