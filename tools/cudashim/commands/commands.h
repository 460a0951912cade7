// The subcommands of `cudashim`, as functions from parsed options to an exit status. main.cpp defines the
// command line and calls them.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "loader/support/context.h"
#include "tools/cudashim/support/terminal.h"

namespace CLI {  // NOLINT(readability-identifier-naming): CLI11's name
class App;
}

namespace cudashim::cli {

inline constexpr int kFine = 0;
inline constexpr int kProblem = 1;
inline constexpr int kWrongUse = 2;

inline Path own_program() { return real_path("/proc/self/exe"); }

enum class Format : std::uint8_t { text, markdown, json };

int doctor(const Context& context, bool as_json, bool requires_gpu);
// With `words`, only the cases whose names hold one of them.
int selftest(const Context& context, const std::vector<std::string>& words, bool as_json);
// For the start-up hook of `enable`. Prints variables, with a NUL after each. The occasion is "start" or
// "import" for those that `run` would set, or "mode" to learn whether cudashim may change anything.
int python_variables(const Context& context, const std::string& python, const std::string& occasion);
int run(const Context& context, const std::vector<std::string>& command);
int env(const Context& context, const std::string& shell, bool unset);

struct CheckOptions {
  // With none, the active environment.
  std::vector<std::string> paths;
  std::vector<std::string> requirements;
  // An empty one stands for this node's.
  std::string driver;
  std::string gpu;
  std::string processor;
  bool as_json = false;
  bool is_verbose = false;
};

int check(const Context& context, const CheckOptions& options);

struct MatrixOptions {
  std::vector<std::string> paths;
  std::vector<std::string> requirements;
  std::string processor;
  std::vector<std::string> drivers{"470", "510", "525", "535", "550", "570", "580", "595"};
  std::vector<std::string> gpus{"K80", "V100", "T4", "A100", "L4", "H100", "B200"};
  Format format = Format::text;
  bool is_strict = false;
  // Each path is an application by itself.
  bool has_row_for_each = false;
};

int matrix(const Context& context, const MatrixOptions& options);

struct LowerOptions {
  std::string isa;
  // With none, the code for every GPU is lowered.
  std::vector<std::string> gpus;
  // Write forms that are unknown and that no compiler could be asked about.
  bool force = false;
};

int lower(const Context& context, const Path& input, const LowerOptions& options, const Path& output);
int patch(const Context& context, const Path& named, bool undo);
int bake(const Context& context, const Path& root, bool undo);

struct CompatOptions {
  std::string version;
  // An archive or a directory; with none, conda-forge.
  std::string source;
  std::string prefix;
  std::string driver;
  std::string gpu;
  bool as_json = false;
};

int install_compat(const Context& context, const CompatOptions& options);
int list_compat(const Context& context, const CompatOptions& options);
int remove_compat(const CompatOptions& options);

// An empty name stands for the active environment.
int enable(const Context& context, const std::string& name);
int disable(const Context& context, const std::string& name);

int cache(const Context& context, bool clear);

// manual.cpp
// From the definitions that parse the command line.
std::string help_page(const CLI::App& app);
std::string man_page(const CLI::App& app);
std::string bash_completion(const CLI::App& app);

}  // namespace cudashim::cli
