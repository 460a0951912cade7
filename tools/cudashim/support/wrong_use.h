#pragma once

#include <stdexcept>

namespace cudashim::cli {

// Exits with 2. Any other exception exits with 1.
struct WrongUse : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace cudashim::cli
