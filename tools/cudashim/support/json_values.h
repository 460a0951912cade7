// Reads values from a JSON document that may lack them.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

namespace cudashim::cli {

// The value at a JSON pointer such as "/project/name"; null if there is none. A slash in a key is written
// "~1".
const nlohmann::json& value_at(const nlohmann::json& document, std::string_view pointer);
// Empty unless that value is a string.
std::string text_at(const nlohmann::json& document, std::string_view pointer);

}  // namespace cudashim::cli
