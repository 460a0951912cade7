// Runs the programs of cudashim_try/ side by side, each in a process of its own and with a time limit.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <deque>
#include <map>

#include "loader/advice/advice.h"
#include "tools/cudashim/support/temporary.h"
#include "tools/cudashim/tryout/subjects.h"

namespace cudashim::cli {

// What one run of a program has reported.
struct Attempt {
  std::vector<std::string> passed_steps;
  // Why it stopped before the GPU's steps. Empty if it did them, or has failed.
  std::string stopped_because;
  std::string failed_step;
  std::string error;
  std::string traceback;
  // About extension modules that the import does not load.
  std::vector<std::string> warnings;
  // For each warning, the library that is missing, or nothing.
  std::vector<std::string> missing_libraries;
  std::map<std::string, std::string> versions;
  std::vector<std::string> loaded_libraries;
  // The end of what it printed.
  std::string output;
  // From cudashim's log.
  std::vector<std::string> complaints, repairs;

  // What the program knows about the cure.
  bool needs_other_build = false;
  std::vector<WantedLibrary> wanted_libraries;
  // A requirement with which the framework installs those itself.
  std::string pip_requirement;
  Path unloadable_file;

  bool has_failed() const { return !error.empty(); }
};

struct AttemptOptions {
  std::optional<Arch> gpu;
  // This node has the GPU.
  bool computes = false;
  std::chrono::seconds time_limit;
};

struct Attempts {
  Subject subject;
  // The second is made only if the first has failed, or has a warning that cudashim may cure.
  Attempt bare = {};
  std::optional<Attempt> with_cudashim = {};
};

class AttemptRunner {
 public:
  AttemptRunner(const Context& context, const TriedEnvironment& environment, AttemptOptions options);

  void start(const std::vector<Subject>& subjects);
  // In the order in which they were started.
  std::vector<Attempts> finish();

 private:
  struct Child {
    std::size_t index;
    bool has_cudashim;
    pid_t id = 0;
    std::chrono::steady_clock::time_point deadline = {};
  };

  Path directory_of(const Child& child) const;
  void start_waiting();
  void spawn(Child& child) const;
  bool may_be_cured(const Attempt& bare) const;
  bool collect(const Child& child);

  const Context& context_;
  const TriedEnvironment& environment_;
  AttemptOptions options_;
  Temporary scratch_ = scratch_directory();
  std::vector<Attempts> results_;
  std::deque<Child> waiting_;
  std::vector<Child> running_;
};

}  // namespace cudashim::cli
