// Tries an environment, and says for each package whether it works, and what would cure it.
//
// The programs decide wherever they can. What they cannot see, such as the GPU code of a package that has no
// program of its own, is predicted from its files as `check` does it.
#pragma once

#include <memory>

#include "tools/cudashim/predict/machine.h"
#include "tools/cudashim/support/terminal.h"
#include "tools/cudashim/tryout/attempts.h"

namespace cudashim::cli {

struct TryOptions {
  std::string environment;
  // Where these are empty, this node's are used.
  std::string driver;
  std::string gpu;
  int time_limit = 300;
};

struct TriedPackage {
  Attempts attempts;
  bool needs_cudashim = false;
  // What its files show, if that is a failure or a repair.
  std::string predicted = {};
  bool is_predicted_to_fail = false;
  // Alternatives. The remedy is for a fault that has none.
  std::vector<Cure> cures = {};
  std::string remedy = {};

  // The attempt that counts.
  const Attempt& attempt() const {
    return needs_cudashim && attempts.with_cudashim ? *attempts.with_cudashim : attempts.bare;
  }
  bool fails() const { return attempt().has_failed() || is_predicted_to_fail; }
};

struct Tryout {
  // The packages point into it.
  std::shared_ptr<const TriedEnvironment> environment;
  // Nothing if no GPU is known.
  std::optional<Machine> machine = {};
  bool is_driver_assumed = false;
  bool has_computed = false;
  bool was_enabled = false;
  std::vector<TriedPackage> packages = {};

  std::size_t failures() const;
  // Something works only with cudashim, which is not on for the environment.
  bool needs_enabling() const;
};

Tryout try_out(const Context& context, const TryOptions& options);

// output.cpp
void print_tryout(const Tryout& tryout, const std::string& command, bool with_advice);
Json tryout_json(const Tryout& tryout);

}  // namespace cudashim::cli
