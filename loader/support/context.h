#pragma once

#include <utility>

#include "loader/support/host.h"
#include "loader/support/log.h"
#include "loader/support/settings.h"

namespace cudashim {

// What the shim and the command both know before they decide anything.
struct Context {
  explicit Context(Installation where)
      : installation(std::move(where)), settings(load_settings(installation)), log(settings) {}

  Installation installation;
  Settings settings;
  Log log;
};

}  // namespace cudashim
