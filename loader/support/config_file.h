#pragma once

#include <map>
#include <string>
#include <vector>

#include "loader/support/settings.h"

namespace cudashim {

// A cudashim.toml as the environment variables that it stands for: CUDASHIM_COMPAT -> "off".
std::map<std::string, std::string> config_variables(const ConfigFile& file,
                                                    std::vector<std::string>& warnings);

}  // namespace cudashim
