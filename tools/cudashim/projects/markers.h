// Python's rules for requirements: version specifiers (PEP 440) and environment markers (PEP 508).
//
// Resolving is left to the user's installer. These rules are needed where none takes part: in a lock file,
// and in the records of installed packages.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace cudashim::cli {

// CPython on Linux.
struct PythonTarget {
  // "3.11" or "3.11.4".
  std::string version;
  // "x86_64" or "aarch64".
  std::string processor;
};

// "jax[cuda12]>=0.4; python_version > '3.9'"
struct Requirement {
  // It and the extras are in the form of comparable_name.
  std::string name;
  std::set<std::string> extras;
  std::string specifiers;
  std::string marker;

  static Requirement parse(std::string_view text);
};

// Whether a version meets all of "<3,>=2.1". Pre-releases are taken as the release that they lead to.
bool satisfies(std::string_view version, std::string_view specifiers);

// `chosen` has the extras and the dependency groups that are wanted. An empty marker holds. Nothing if the
// marker is malformed.
std::optional<bool> marker_holds(std::string_view marker, const PythonTarget& python,
                                 const std::set<std::string>& chosen = {});

}  // namespace cudashim::cli
