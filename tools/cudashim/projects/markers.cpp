// A marker is evaluated while it is parsed, by recursive descent. tests/e2e/test_lock_files.py compares the
// result with pip's own library.
#include "tools/cudashim/projects/markers.h"

#include <map>

#include "loader/environment/packages.h"
#include "loader/support/text.h"

namespace cudashim::cli {
namespace {

// "2.10.0+cu128" -> 2, 10, 0
std::vector<long> release_numbers(std::string_view version) {
  version = version.substr(0, version.find_first_not_of("0123456789."));
  return mapped(split(version, "."),
                [](std::string_view part) { return strtol(std::string(part).c_str(), nullptr, 10); });
}

bool meets(std::string_view version, std::string_view specifier) {
  const std::string_view relation = specifier.substr(0, specifier.find_first_not_of("<>=!~"));
  const std::string_view wanted = trim(specifier.substr(relation.size()));
  std::vector<long> own = release_numbers(version);
  std::vector<long> other = release_numbers(wanted);
  const std::size_t given = other.size();
  own.resize(std::max(own.size(), given));
  other.resize(own.size());
  const auto agree_in = [&](std::size_t count) {
    return std::equal(own.begin(), own.begin() + static_cast<long>(count), other.begin());
  };
  if (relation == "~=") return given > 0 && own >= other && agree_in(given - 1);
  const bool is_equal = agree_in(wanted.ends_with('*') ? given : own.size());
  if (relation == "!=") return !is_equal;
  return (is_equal && contains(relation, "=")) || (own < other && relation.starts_with('<')) ||
         (own > other && relation.starts_with('>'));
}

class MarkerReader {
 public:
  MarkerReader(std::string_view text, const PythonTarget& python, const std::set<std::string>& chosen)
      : rest_(text), python_(python), chosen_(chosen) {}

  std::optional<bool> read() {
    const bool holds = any_of_terms(0);
    return is_valid_ && trim(rest_).empty() ? std::optional(holds) : std::nullopt;
  }

 private:
  struct Operand {
    std::string text;
    // Empty for a string in quotes.
    std::string variable = {};
  };

  bool take(std::string_view word) {
    rest_ = trim(rest_);
    if (!rest_.starts_with(word)) return false;
    rest_.remove_prefix(word.size());
    return true;
  }

  std::string_view take_while(std::string_view characters) {
    rest_ = trim(rest_);
    const std::string_view word = rest_.substr(0, rest_.find_first_not_of(characters));
    take(word);
    return word;
  }

  bool any_of_terms(int depth) {
    bool any = false;
    do {
      bool all = term(depth);
      while (take("and")) all &= term(depth);
      any |= all;
    } while (take("or"));
    return any;
  }

  bool term(int depth) {
    constexpr int kDeepest = 64;
    if (depth > kDeepest || !take("(")) return comparison();
    const bool holds = any_of_terms(depth + 1);
    is_valid_ &= take(")");
    return holds;
  }

  Operand operand() {
    for (const std::string_view quote : {"'", "\""}) {
      if (!take(quote)) continue;
      const std::string text(rest_.substr(0, rest_.find(quote)));
      rest_.remove_prefix(text.size());
      is_valid_ &= take(quote);
      return {text};
    }
    const std::string name(take_while("abcdefghijklmnopqrstuvwxyz_"));
    const std::vector<long> numbers = release_numbers(python_.version);
    // Without a patch number, a late release is the likeliest.
    const std::string full_version = python_.version + (numbers.size() == 2 ? ".99" : "");
    const std::map<std::string, std::string> values{
        {"python_version", full_version.substr(0, full_version.rfind('.'))},
        {"python_full_version", full_version},
        {"implementation_version", full_version},
        {"implementation_name", "cpython"},
        {"platform_python_implementation", "CPython"},
        {"platform_machine", python_.processor},
        {"platform_system", "Linux"},
        {"sys_platform", "linux"},
        {"os_name", "posix"},
        {"platform_release", "6"},
        {"platform_version", ""}};
    is_valid_ &= values.contains(name) || is_set_of_names(name);
    return {values.contains(name) ? values.at(name) : "", name};
  }

  static bool is_set_of_names(std::string_view variable) {
    return variable == "extra" || variable == "extras" || variable == "dependency_groups";
  }

  bool comparison() {
    const Operand left = operand();
    std::string relation(take_while("<>=!~"));
    const bool is_negated = relation == "!=" || (relation.empty() && take("not"));
    if (relation.empty()) is_valid_ &= take("in");
    const Operand right = operand();
    if (is_set_of_names(left.variable) || is_set_of_names(right.variable))
      return chosen_.contains(comparable_name(left.text + right.text)) != is_negated;
    if (relation.empty()) return contains(right.text, left.text) != is_negated;
    if (!release_numbers(left.text).empty() && !release_numbers(right.text).empty())
      return meets(left.text, relation + right.text);
    return (left.text == right.text) != is_negated;
  }

  std::string_view rest_;
  const PythonTarget& python_;
  const std::set<std::string>& chosen_;
  bool is_valid_ = true;
};

}  // namespace

Requirement Requirement::parse(std::string_view text) {
  text = trim(text.substr(0, text.find(" --")));
  Requirement requirement{required_name(text), {}, {}, {}};
  const std::size_t semicolon = std::min(text.find(';'), text.size());
  requirement.marker = trim(text.substr(std::min(semicolon + 1, text.size())));
  std::string_view rest = trim(text.substr(0, semicolon).substr(requirement.name.size()));
  if (rest.starts_with('[')) {
    const std::string_view extras = rest.substr(0, rest.find(']'));
    for (const std::string_view extra : split(extras, "[, "))
      requirement.extras.insert(comparable_name(extra));
    rest.remove_prefix(std::min(rest.size(), extras.size() + 1));
  }
  if (!contains(rest, "@")) requirement.specifiers = rest;
  return requirement;
}

bool satisfies(std::string_view version, std::string_view specifiers) {
  return std::ranges::all_of(split(specifiers, ",()"), [&](std::string_view specifier) {
    return trim(specifier).empty() || meets(version, trim(specifier));
  });
}

std::optional<bool> marker_holds(std::string_view marker, const PythonTarget& python,
                                 const std::set<std::string>& chosen) {
  return marker.empty() ? true : MarkerReader(marker, python, chosen).read();
}

}  // namespace cudashim::cli
