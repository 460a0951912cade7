// Which of a site's settings `bake` copies into a container image. The image lives on, and runs on other
// machines, so it must not get the state of the site's rollout, its logging, or paths of the host.
#pragma once

#include <string>

#include "loader/support/settings.h"
#include "tools/cudashim/support/container_root.h"

namespace cudashim::cli {

struct BakedSettings {
  // For the image's cudashim.toml.
  std::string toml;
  // Tells the user what the image gets, and what it does not.
  std::string report;
};

BakedSettings settings_for_container(const ConfigFile& site, const ContainerRoot& root);

}  // namespace cudashim::cli
