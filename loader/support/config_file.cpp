// Parses a cudashim.toml into the CUDASHIM_* variables that it stands for, so that settings.cpp checks files
// and the environment alike.
#include <toml++/toml.h>

#include "loader/support/settings.h"
#include "loader/support/text.h"

namespace cudashim {
namespace {

constexpr int kMostDotsOnOneLine = 16;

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

// toml++ recurses once for each part of a dotted name, with no limit, and a long one would overflow the
// application's stack. No setting has a dotted name. Returns the number of the first line with too many dots.
std::optional<long> line_with_too_many_dots(std::string_view whole) {
  std::string_view text = whole;
  int dots = 0;
  while (!text.empty() && dots <= kMostDotsOnOneLine) {
    const char next = text.front();
    if (next == '#' || next == '"' || next == '\'') {
      skip_comment_or_string(text);
      continue;
    }
    dots = next == '\n' ? 0 : dots + (next == '.');
    text.remove_prefix(1);
  }
  if (dots <= kMostDotsOnOneLine) return std::nullopt;
  return 1 + std::count(whole.begin(), text.begin(), '\n');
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
