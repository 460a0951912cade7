#pragma once

#include <map>
#include <string>

#include "loader/support/context.h"

namespace cudashim::cli {

using Variables = std::map<std::string, std::string>;

// The variables that turn the shim on, and serve what preloading cannot reach. They keep whatever the user
// has set, and with them in place this gives the same again.
Variables shim_environment(const Context& context, const std::string& program = {});

}  // namespace cudashim::cli
