// nlohmann's JSON library, for the code that runs inside an application.
//
// The library's destructor allocates a work list, so that deep nesting cannot overflow the stack. If that
// allocation fails, std::terminate ends the application. This header replaces that one function with another
// that neither allocates nor recurses.
#pragma once

#include <nlohmann/json.hpp>

namespace cudashim {

// Removes everything from an array or object, innermost first. On the way down, the slot that a child was
// taken from holds the way back up.
inline void dismantle(nlohmann::json& current) {
  const auto has_children = [](const nlohmann::json& value) {
    return value.is_structured() && !value.empty();
  };
  nlohmann::json way_back;
  while (has_children(current) || !way_back.is_null()) {
    if (!has_children(current)) {
      current = std::move(way_back);
      way_back = std::move(current.back());
    }
    if (has_children(current.back())) {
      nlohmann::json child = std::exchange(current.back(), std::move(way_back));
      way_back = std::exchange(current, std::move(child));
    } else {
      current.erase(std::prev(current.end()));
    }
  }
}

}  // namespace cudashim

template <>
inline void nlohmann::json::json_value::destroy(value_t type) {
  if (type == value_t::array && array) {
    for (auto& item : *array) cudashim::dismantle(item);
    delete array;
  } else if (type == value_t::object && object) {
    for (auto& [key, item] : *object) cudashim::dismantle(item);
    delete object;
  } else if (type == value_t::string) {
    delete string;
  } else if (type == value_t::binary) {
    delete binary;
  }
}
