// A missing value and a value of the wrong kind read alike, so that callers need not test for either.
#include "tools/cudashim/support/json_values.h"

#include <nlohmann/json.hpp>

namespace cudashim::cli {

using nlohmann::json;

const json& value_at(const json& document, std::string_view pointer) {
  static const json nothing;
  const json::json_pointer place{std::string(pointer)};
  return document.contains(place) ? document.at(place) : nothing;
}

std::string text_at(const json& document, std::string_view pointer) {
  const json& value = value_at(document, pointer);
  return value.is_string() ? value.get<std::string>() : "";
}

}  // namespace cudashim::cli
