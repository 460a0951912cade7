// The subcommands of `cudashim`, as functions from parsed options to an exit status. main.cpp defines the
// command line and calls them.
#pragma once

#include <string>
#include <vector>

#include "loader/support/context.h"
#include "tools/cudashim/compat/wanted.h"
#include "tools/cudashim/predict/inventory.h"
#include "tools/cudashim/support/terminal.h"
#include "tools/cudashim/tryout/tryout.h"

namespace CLI {  // NOLINT(readability-identifier-naming): CLI11's name
class App;
}

namespace cudashim::cli {

inline constexpr int kFine = 0;
inline constexpr int kProblem = 1;
inline constexpr int kWrongUse = 2;

int doctor(const Context& context, bool as_json, bool requires_gpu);
Json doctor_json(const Context& context);

struct FixOptions : TryOptions {
  bool is_agreed = false;
  bool is_dry_run = false;
};

int try_environment(const Context& context, const TryOptions& options, bool as_json);
int fix(const Context& context, FixOptions options);

// If there are `words`, it runs only the cases whose names contain one of them.
int selftest(const Context& context, const std::vector<std::string>& words, bool as_json);
// For the start-up hook of `enable`. Prints variables, with a NUL after each. The occasion is "start" or
// "import" for those that `run` would set, or "mode" to learn whether cudashim may change anything.
int python_variables(const Context& context, const std::string& python, const std::string& occasion);
int run(const Context& context, const std::vector<std::string>& command);
int env(const Context& context, const std::string& shell, bool unset);

struct CheckOptions {
  Sources sources;
  // Where these are empty, this node's are used.
  std::string driver;
  std::string gpu;
  std::string processor;
  // A file that lists a fleet's nodes. It takes the place of the driver and the GPU.
  std::string nodes;
  bool is_verbose = false;
};

int check(const Context& context, const CheckOptions& options, bool as_json);
int check_fleet(const Context& context, const CheckOptions& options, bool as_json);

struct MatrixOptions {
  Sources sources;
  std::string processor;
  std::string nodes;
  std::vector<std::string> drivers{"470", "510", "525", "535", "550", "570", "580", "595"};
  std::vector<std::string> gpus{"K80", "V100", "T4", "A100", "L4", "H100", "B200"};
  bool as_markdown = false;
  bool is_strict = false;
  // Each path is a separate application.
  bool has_row_for_each = false;
};

int matrix(const Context& context, const MatrixOptions& options, bool as_json);

struct LowerOptions {
  std::string isa;
  // If this is empty, the code for every GPU is lowered.
  std::vector<std::string> gpus;
  // Keep instructions that cudashim does not know, even if no compiler can confirm them.
  bool force = false;
};

int lower(const Context& context, const Path& input, const LowerOptions& options, const Path& output);
int patch(const Context& context, const Path& named, bool undo);
int bake(const Context& context, const Path& root, bool undo);

int install_compat(const Context& context, const CompatOptions& options);
int list_compat(const Context& context, const CompatOptions& options, bool as_json);
int remove_compat(const CompatOptions& options);

// An empty name stands for the active environment.
int enable(const Context& context, const std::string& name);
int disable(const Context& context, const std::string& name);

// With no paths, it reads standard input.
int report_on_logs(std::vector<std::string> paths, bool as_json, bool as_markdown);

int cache(const Context& context, bool clear);

// manual.cpp
std::string help_page(const CLI::App& app);
std::string man_page(const CLI::App& app);
std::string bash_completion(const CLI::App& app);

}  // namespace cudashim::cli
