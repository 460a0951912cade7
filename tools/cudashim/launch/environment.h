#pragma once

#include <map>
#include <string>

#include "loader/support/context.h"

namespace cudashim::cli {

using Variables = std::map<std::string, std::string>;

// The variables that turn the shim on, and serve what preloading cannot reach. They keep whatever the user
// has set, and with them in place this gives the same again. Those of Triton and XLA take the
// longest to choose.
Variables shim_environment(const Context& context, const std::string& program = {},
                           bool with_frameworks = true);

// The entries that preload the shim, each for the end of its variable.
Variables preload_additions(const Installation& installation);

// Each variable that holds something of cudashim's, without that. An empty one is to be unset.
Variables environment_without_shim();

}  // namespace cudashim::cli
