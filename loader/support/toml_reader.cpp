// The guard before the TOML parser, and the conversion of its result.
#include "loader/support/toml_reader.h"

#include <toml++/toml.h>

#include "loader/support/json.h"
#include "loader/support/text.h"

namespace cudashim {
namespace {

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

nlohmann::json as_json(const toml::node& node) {
  nlohmann::json value;
  if (const auto* table = node.as_table()) {
    value = nlohmann::json::object();
    for (const auto& [key, item] : *table) value[std::string(key.str())] = as_json(item);
  } else if (const auto* array = node.as_array()) {
    value = nlohmann::json::array();
    for (const toml::node& item : *array) value.push_back(as_json(item));
  } else if (const auto* text = node.as_string()) {
    value = text->get();
  }
  return value;
}

}  // namespace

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

nlohmann::json toml_as_json(std::string_view text) {
  if (const auto line = line_with_too_many_dots(text))
    throw std::runtime_error(
        fmt::format("line {} has more than {} dots outside quotes", *line, kMostDotsOnOneLine));
  const toml::parse_result parsed = toml::parse(text);
  if (!parsed)
    throw std::runtime_error(fmt::format("line {} is not valid TOML ({})", parsed.error().source().begin.line,
                                         parsed.error().description()));
  return as_json(parsed.table());
}

}  // namespace cudashim
