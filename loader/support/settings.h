// The CUDASHIM_* settings, from the environment and from cudashim.toml files; docs/settings.md describes
// each. They are read inside other people's programs, so a bad value is only ignored, with a warning. But
// where a mistake leaves it open whether cudashim is meant to be on, it is off.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "loader/support/files.h"
#include "loader/support/host.h"
#include "loader/support/installation.h"
#include "loader/support/mode.h"

namespace cudashim {

enum class CompatPolicy : std::uint8_t { automatic, prefer, off };
enum class PtxPolicy : std::uint8_t { automatic, lower, compile, off };
enum class RetargetPolicy : std::uint8_t { automatic, older, off };
enum class LibraryPolicy : std::uint8_t { automatic, own, off };
enum class LogFormat : std::uint8_t { text, json };
enum class LogLevel : std::uint8_t { off, error, warn, repairs, info, debug };

struct Settings {
  // From CUDASHIM_DISABLE and CUDASHIM_OBSERVE.
  Mode mode = Mode::on;
  // The mistake that has turned it off, with its file and line; empty if there is none.
  std::string switch_fault;
  Path driver;
  std::vector<Path> search_path;
  CompatPolicy compat = CompatPolicy::automatic;
  bool probe = true;
  PtxPolicy ptx = PtxPolicy::automatic;
  RetargetPolicy retarget = RetargetPolicy::automatic;
  Path compiler;
  LibraryPolicy libraries = LibraryPolicy::automatic;
  bool require_gpu = false;
  Path cache_dir;
  std::uint64_t cache_size = std::uint64_t{1} << 30;
  LogLevel log = LogLevel::warn;
  LogFormat log_format = LogFormat::text;
  std::string log_file;
  std::string log_label;
  bool log_syslog = false;

  struct Given {
    std::string variable;
    std::string value;
    std::string source;
  };
  std::vector<Given> given;
  // Kept for later because the log's own settings are among these.
  std::vector<std::string> warnings;

  LibraryPolicy libraries_in_force() const { return mode == Mode::on ? libraries : LibraryPolicy::off; }
  // False is for sandboxes that kill whoever starts one.
  bool may_start_processes() const {
    return probe || ptx == PtxPolicy::automatic || ptx == PtxPolicy::compile;
  }
};

// For `--help` and the man page.
struct SettingHelp {
  const char* variable;
  const char* values;
  const char* purpose;
};
std::vector<SettingHelp> setting_help();

struct ConfigFile {
  Path path;
  // Nothing if it could not be read.
  std::optional<std::string> text;
};

using Environment = std::function<std::optional<std::string>(const char*)>;

// The environment wins, then the files in their order.
Settings parse_settings(const Environment& variables, const std::vector<ConfigFile>& files);
Settings load_settings(const Installation& installation);

// config_file.cpp
// One line of a cudashim.toml, as the environment variable that it stands for.
struct ConfigEntry {
  std::string variable;
  std::string value;
  // "/etc/cudashim.toml:3"
  std::string place;
  // Why it cannot be used, whatever the variable is; empty for most.
  std::string fault;
};

// Its message names the file, the line and the fault.
struct BadConfigFile : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Throws BadConfigFile.
std::vector<ConfigEntry> read_config(const ConfigFile& file);

}  // namespace cudashim
