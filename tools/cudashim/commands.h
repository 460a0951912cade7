#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "loader/support/context.h"

namespace cudashim::cli {

inline constexpr int kFine = 0;
inline constexpr int kProblem = 1;
inline constexpr int kWrongUse = 2;

// Exits with kWrongUse. Any other exception exits with kProblem.
struct WrongUse : std::runtime_error {
  using std::runtime_error::runtime_error;
};

int doctor(const Context& context, bool as_json);
int run(const Context& context, const std::vector<std::string>& command);
int lower(const Path& input, const std::string& isa, const Path& output);

}  // namespace cudashim::cli
