// Writes --help, the man page and the bash completion by walking the parser's definitions, so that none can
// drift from the others. CLI11's own layout of --help changes from release to release.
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

// A subcommand without a group is hidden.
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

// "--gpu VALUE", or a positional's name.
std::string term_of(const CLI::Option& option) {
  if (!option.nonpositional()) return option.get_name() + (option.get_expected_max() > 1 ? "..." : "");
  return join(names_of(option), ", ") + (option.get_expected_min() > 0 ? " VALUE" : "");
}

// Two columns. The second is wrapped, so that no line is longer than 100 characters.
std::string help_entry(const std::string& term, const std::string& text) {
  constexpr std::size_t kIndent = 28;
  constexpr std::size_t kWidth = 100;
  std::string done;
  std::string line = fmt::format("  {:<{}}", term, kIndent - 3);
  for (const std::string_view word : split(text, " ")) {
    if (line.size() + word.size() >= kWidth)
      done += std::exchange(line, std::string(kIndent - 1, ' ')) + '\n';
    line.append(" ").append(word);
  }
  return done + line + '\n';
}

std::string roff(std::string_view text) { return "\\&" + escaped(text, "-\\"); }

std::string man_entry(const std::string& term, const std::string& text) {
  return fmt::format(".TP\n\\fB{}\\fR\n{}\n", roff(term), roff(text));
}

std::string man_section(const Command& command) {
  const CLI::App& app = *command.app;
  std::string text = fmt::format(".SS {}\n{}.\n", command.words, roff(app.get_description()));
  for (const CLI::Option* option : app.get_options()) {
    if (option != app.get_help_ptr()) text += man_entry(term_of(*option), option->get_description());
  }
  const std::string footer = app.get_footer();
  for (const std::string_view line : split(footer, "\n")) text += fmt::format(".PP\n{}\n", roff(line));
  return text;
}

}  // namespace

std::string help_page(const CLI::App& app) {
  std::string usage = app.get_name();
  for (const CLI::App* above = app.get_parent(); above; above = above->get_parent())
    usage.insert(0, above->get_name() + ' ');
  std::string options;
  usage += " [OPTIONS]";
  for (const CLI::Option* option : app.get_options()) {
    options += help_entry(term_of(*option), option->get_description());
    if (option->nonpositional()) continue;
    usage += option->get_required() ? ' ' + term_of(*option) : " [" + term_of(*option) + ']';
  }
  std::string commands;
  for (const CLI::App* below : shown_below(app))
    commands += help_entry(below->get_name(), below->get_description());
  std::string page = fmt::format("{}\n\nUsage: {}{}\n\nOptions:\n{}", app.get_description(), usage,
                                 commands.empty() ? "" : " COMMAND", options);
  if (!commands.empty()) page += "\nCommands:\n" + commands;
  if (!app.get_footer().empty()) page += '\n' + app.get_footer() + '\n';
  if (app.get_parent()) return page;
  page += "\nVariables:\n";
  for (const SettingHelp& setting : setting_help())
    page += help_entry(setting.variable, fmt::format("{} ({})", setting.purpose, setting.values));
  return page;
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
         ".SH EXIT STATUS\n0 if all is well, 1 if a problem was found, and 2 if the arguments are wrong.\n"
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
