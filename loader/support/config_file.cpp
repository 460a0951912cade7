#include "loader/support/config_file.h"

#include <toml++/toml.h>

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

}  // namespace

std::map<std::string, std::string> config_variables(const ConfigFile& file,
                                                    std::vector<std::string>& warnings) {
  std::map<std::string, std::string> variables;
  try {
    for (const auto& [key, node] : toml::parse(file.text)) {
      const std::string where = file.path.string() + ':' + std::to_string(node.source().begin.line) + ": ";
      const auto text = value_text(node);
      if (!text) {
        warnings.push_back(where + "ignoring '" + std::string(key.str()) +
                           "': settings are strings, whole numbers, booleans or lists, outside any [table]");
      } else if (!variables.emplace(variable_for(key.str()), trim(*text)).second) {
        warnings.push_back(where + "ignoring '" + std::string(key.str()) + "': it is set twice");
      }
    }
  } catch (const toml::parse_error& error) {
    warnings.push_back(file.path.string() + ':' + std::to_string(error.source().begin.line) +
                       ": ignoring the file, which is not valid TOML (write key = \"value\"): " +
                       std::string(error.description()));
  }
  return variables;
}

}  // namespace cudashim
