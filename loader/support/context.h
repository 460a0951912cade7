// The installation, the settings and the log, passed around as one value.
#pragma once

#include <utility>

#include "loader/support/host.h"
#include "loader/support/log.h"
#include "loader/support/settings.h"

namespace cudashim {

// What the shim and the command both know before they decide anything.
struct Context {
  explicit Context(Installation where, const StandardError& standard_error = {})
      : installation(std::move(where)),
        settings(load_settings(installation)),
        log(settings, standard_error) {}

  // For deciding what cudashim would do. The log stays as it is, and marks what it is told as not done.
  Context without_observing() const {
    Context on = *this;
    if (on.settings.mode == Mode::observe) on.settings.mode = Mode::on;
    return on;
  }

  Installation installation;
  Settings settings;
  Log log;
};

}  // namespace cudashim
