// Parses a cudashim.toml into the CUDASHIM_* variables that it stands for, so that settings.cpp checks files
// and the environment alike. A mistake in the file is a warning, never an error.
#include <toml++/toml.h>

#include "loader/support/settings.h"
#include "loader/support/text.h"

namespace cudashim {
namespace {

std::string variable_for(std::string_view key) {
  std::string name(trim(key));
  for (char& c : name) {
    if (c >= 'a' && c <= 'z') c = static_cast<char>(c - 'a' + 'A');
    if (c == '-') c = '_';
  }
  return name.starts_with("CUDASHIM_") ? name : "CUDASHIM_" + name;
}

std::optional<std::string> scalar_text(const toml::node& node) {
  if (const auto* text = node.as_string()) return text->get();
  if (const auto* flag = node.as_boolean()) return flag->get() ? "true" : "false";
  if (const auto* number = node.as_integer()) return std::to_string(number->get());
  return std::nullopt;
}

std::optional<std::string> value_text(const toml::node& node) {
  if (!node.is_array()) return scalar_text(node);
  std::vector<std::string> items;
  for (const toml::node& item : *node.as_array()) {
    const auto text = scalar_text(item);
    if (!text) return std::nullopt;
    items.push_back(*text);
  }
  return join(items, ":");
}

// Removes the comment or string that starts the text.
void skip_comment_or_string(std::string_view& text) {
  const char opener = text.front();
  const bool is_multiline = opener != '#' && text.starts_with(std::string(3, opener));
  const std::string closer = opener == '#' ? "\n" : std::string(is_multiline ? 3 : 1, opener);
  text.remove_prefix(closer.size());
  while (!text.empty() && !text.starts_with(closer))
    text.remove_prefix(opener == '"' && text.front() == '\\' && text.size() > 1 ? 2 : 1);
  if (opener == '#' || text.empty()) return;
  // A multiline string may end in quotes of its own.
  text.remove_prefix(is_multiline ? std::min(text.find_first_not_of(opener), text.size()) : 1);
}

// The parser uses a stack frame for each part of a dotted name, on the application's stack. No setting has
// one.
bool has_too_many_dots(std::string_view text) {
  constexpr int kMostOnOneLine = 16;
  int dots = 0;
  while (!text.empty() && dots <= kMostOnOneLine) {
    const char next = text.front();
    if (next == '#' || next == '"' || next == '\'') {
      skip_comment_or_string(text);
      continue;
    }
    dots = next == '\n' ? 0 : dots + (next == '.');
    text.remove_prefix(1);
  }
  return dots > kMostOnOneLine;
}

}  // namespace

std::map<std::string, std::string> config_variables(const ConfigFile& file,
                                                    std::vector<std::string>& warnings) {
  std::map<std::string, std::string> variables;
  if (has_too_many_dots(file.text)) {
    warnings.push_back("ignoring " + file.path.string() + ": a line has more than 16 dots outside quotes");
    return variables;
  }
  try {
    for (const auto& [key, node] : toml::parse(file.text)) {
      const std::string where = fmt::format("{}:{}: ", file.path.string(), node.source().begin.line);
      const auto text = value_text(node);
      if (!text) {
        warnings.push_back(where + "ignoring '" + std::string(key.str()) +
                           "': settings are strings, whole numbers, booleans or lists, outside any [table]");
      } else if (!variables.emplace(variable_for(key.str()), trim(*text)).second) {
        warnings.push_back(where + "ignoring '" + std::string(key.str()) + "': it is set twice");
      }
    }
  } catch (const toml::parse_error& error) {
    warnings.push_back(
        fmt::format("{}:{}: ignoring the file, which is not valid TOML (write key = \"value\"): {}",
                    file.path.string(), error.source().begin.line, error.description()));
  }
  return variables;
}

}  // namespace cudashim
