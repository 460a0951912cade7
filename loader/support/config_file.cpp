// Parses a cudashim.toml into the CUDASHIM_* variables that it stands for, so that settings.cpp checks files
// and the environment alike.
#include <toml++/toml.h>

#include "loader/support/settings.h"
#include "loader/support/text.h"
#include "loader/support/toml_reader.h"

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

void add_entries(const toml::table& table, bool is_outermost, const Path& file,
                 std::vector<ConfigEntry>& entries) {
  for (const auto& [key, node] : table) {
    if (node.is_table() && !node.as_table()->empty()) {
      add_entries(*node.as_table(), false, file, entries);
      continue;
    }
    const auto text = value_text(node);
    ConfigEntry entry{variable_for(key.str()),
                      std::string(trim(text.value_or(""))),
                      fmt::format("{}:{}", file.string(), node.source().begin.line),
                      {}};
    if (!text || !is_outermost) {
      entry.fault = "a setting must be a string, a whole number, a boolean or a list, outside any [table]";
    } else if (std::ranges::count(entries, entry.variable, &ConfigEntry::variable) > 0) {
      entry.fault = "it is set twice";
    }
    entries.push_back(std::move(entry));
  }
}

}  // namespace

std::vector<ConfigEntry> read_config(const ConfigFile& file) {
  const std::string name = file.path;
  if (!file.text)
    throw BadConfigFile(
        name +
        ": it cannot be read. It must be an ordinary file of at most 1 MiB that you are allowed to read");
  if (const auto line = line_with_too_many_dots(*file.text))
    throw BadConfigFile(
        fmt::format("{}:{}: the line has more than {} dots outside quotes", name, *line, kMostDotsOnOneLine));
  const toml::parse_result parsed = toml::parse(*file.text);
  if (!parsed)
    throw BadConfigFile(
        fmt::format("{}:{}: this is not valid TOML. Each setting must stand only once, and text needs "
                    "quotes, as in log = \"info\" (the parser says: {})",
                    name, parsed.error().source().begin.line, parsed.error().description()));
  std::vector<ConfigEntry> entries;
  add_entries(parsed.table(), true, file.path, entries);
  return entries;
}

}  // namespace cudashim
