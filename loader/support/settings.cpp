// One table, kDefinitions, gives each setting its variable, its help and its parser. The environment wins
// over the user's file, that over the installation's, and that over /etc/cudashim.toml.
#include "loader/support/settings.h"

#include <algorithm>
#include <charconv>
#include <initializer_list>
#include <set>

#include "loader/support/text.h"

namespace cudashim {
namespace {

template <class Value>
bool set_word(Value& field, std::string_view text,
              std::initializer_list<std::pair<std::string_view, Value>> words) {
  const std::string given = lowercase(text);
  for (const auto& [word, value] : words) {
    if (word != given) continue;
    field = value;
    return true;
  }
  return false;
}

bool set_flag(bool& field, std::string_view text) {
  return set_word(field, text, {{"0", false}, {"false", false}, {"no", false}, {"off", false}}) ||
         set_word(field, text, {{"1", true}, {"true", true}, {"yes", true}, {"on", true}});
}

// CUDASHIM_DISABLE wins over CUDASHIM_OBSERVE, in whichever order they are read.
bool set_switch(Settings& settings, std::string_view text, Mode meaning) {
  bool is_set = false;
  const bool is_valid = set_flag(is_set, text);
  if (is_set && settings.mode != Mode::off) settings.mode = meaning;
  return is_valid;
}

bool set_compat(Settings& settings, std::string_view text) {
  using enum CompatPolicy;
  return set_word(settings.compat, text, {{"auto", automatic}, {"prefer", prefer}, {"off", off}});
}

bool set_ptx(Settings& settings, std::string_view text) {
  using enum PtxPolicy;
  return set_word(settings.ptx, text,
                  {{"auto", automatic}, {"lower", lower}, {"compile", compile}, {"off", off}});
}

bool set_retarget(Settings& settings, std::string_view text) {
  using enum RetargetPolicy;
  return set_word(settings.retarget, text, {{"auto", automatic}, {"older", older}, {"off", off}});
}

bool set_libraries(Settings& settings, std::string_view text) {
  using enum LibraryPolicy;
  return set_word(settings.libraries, text, {{"auto", automatic}, {"own", own}, {"off", off}});
}

bool set_log_level(Settings& settings, std::string_view text) {
  using enum LogLevel;
  return set_word(settings.log, text,
                  {{"off", off},
                   {"error", error},
                   {"warn", warn},
                   {"repairs", repairs},
                   {"info", info},
                   {"debug", debug}});
}

bool set_log_format(Settings& settings, std::string_view text) {
  return set_word(settings.log_format, text, {{"text", LogFormat::text}, {"json", LogFormat::json}});
}

// No shell has expanded a tilde that stands in a config file or after a colon.
Path user_path(std::string_view text) {
  const auto home = text.starts_with("~/") ? environment("HOME") : std::nullopt;
  return home ? Path(*home) / text.substr(2) : Path(text);
}

template <class Field>
bool set_path(Field& field, std::string_view text) {
  field = user_path(text);
  return true;
}

bool set_paths(std::vector<Path>& field, std::string_view text) {
  for (const std::string_view item : split(text, ":")) {
    if (!trim(item).empty()) field.push_back(user_path(trim(item)));
  }
  return true;
}

bool set_size(std::uint64_t& field, std::string_view text) {
  double number = 0;
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, number, std::chars_format::fixed);
  std::string unit = lowercase(trim({stop, end}));
  if (unit.ends_with('b')) unit.resize(unit.size() - (unit.size() == 3 && unit[1] == 'i' ? 2 : 1));
  int power = 0;
  if (error != std::errc{} || !set_word(power, unit, {{"", 0}, {"k", 1}, {"m", 2}, {"g", 3}, {"t", 4}}))
    return false;
  number *= static_cast<double>(std::uint64_t{1} << (10 * power));
  const bool fits = number >= 0 && number < 0x1p62;
  if (fits) field = static_cast<std::uint64_t>(number);
  return fits;
}

struct Definition {
  SettingHelp help;
  bool (*set)(Settings&, std::string_view);
};

using Text = std::string_view;

constexpr std::size_t kConfigSizeLimit = std::size_t{1} << 20;

constexpr Definition kDefinitions[] = {
    {{"CUDASHIM_DISABLE", "0 or 1", "turn cudashim off"},
     [](Settings& s, Text v) { return set_switch(s, v, Mode::off); }},
    {{"CUDASHIM_OBSERVE", "0 or 1", "change nothing, and log what would have been done"},
     [](Settings& s, Text v) { return set_switch(s, v, Mode::observe); }},
    {{"CUDASHIM_DRIVER", "a path", "use this driver library"},
     [](Settings& s, Text v) { return set_path(s.driver, v); }},
    {{"CUDASHIM_SEARCH_PATH", "directories", "more places for drivers and libraries"},
     [](Settings& s, Text v) { return set_paths(s.search_path, v); }},
    {{"CUDASHIM_COMPAT", "auto, prefer or off", "when to use a compat package"}, set_compat},
    {{"CUDASHIM_PROBE", "auto or off", "whether to try a driver in a child process"},
     [](Settings& s, Text v) { return lowercase(v) == "auto" || set_flag(s.probe, v); }},
    {{"CUDASHIM_PTX", "auto, lower, compile or off", "which repairs of GPU code are allowed"}, set_ptx},
    {{"CUDASHIM_RETARGET", "auto, older or off", "which PTX may serve a GPU that it does not name"},
     set_retarget},
    {{"CUDASHIM_COMPILER", "a path", "the only PTX compiler to use"},
     [](Settings& s, Text v) { return set_path(s.compiler, v); }},
    {{"CUDASHIM_LIBRARIES", "auto, own or off", "which copies of CUDA's libraries to load"}, set_libraries},
    {{"CUDASHIM_REQUIRE_GPU", "0 or 1", "stop a program that gets no GPU"},
     [](Settings& s, Text v) { return set_flag(s.require_gpu, v); }},
    {{"CUDASHIM_CACHE_DIR", "a path", "where the cache is"},
     [](Settings& s, Text v) { return set_path(s.cache_dir, v); }},
    {{"CUDASHIM_CACHE_SIZE", "a size such as 500M or 2G", "how large the cache may grow"},
     [](Settings& s, Text v) { return set_size(s.cache_size, v); }},
    {{"CUDASHIM_LOG", "off, error, warn, repairs, info or debug", "how much to say"}, set_log_level},
    {{"CUDASHIM_LOG_FILE", "a path", "where to log; takes %h, %j, %p and %r"},
     [](Settings& s, Text v) { return set_path(s.log_file, v); }},
    {{"CUDASHIM_LOG_FORMAT", "text or json", "the form of the log's lines"}, set_log_format},
    {{"CUDASHIM_LOG_LABEL", "any text", "a name for this job or team, in each JSON line"},
     [](Settings& s, Text v) { return !(s.log_label = v).empty(); }},
    {{"CUDASHIM_LOG_SYSLOG", "0 or 1", "also log to the system log"},
     [](Settings& s, Text v) { return set_flag(s.log_syslog, v); }},
};

// The entries of the environment and of the files, in the order in which they win.
std::vector<ConfigEntry> entries_in(const Environment& variables, const std::vector<ConfigFile>& files,
                                    std::string& switch_fault) {
  std::vector<ConfigEntry> entries;
  for (const Definition& definition : kDefinitions) {
    if (const auto value = variables(definition.help.variable))
      entries.push_back({definition.help.variable, std::string(trim(*value)), "the environment", {}});
  }
  for (const ConfigFile& file : files) {
    try {
      std::ranges::move(read_config(file), std::back_inserter(entries));
    } catch (const BadConfigFile& bad) {
      if (switch_fault.empty()) switch_fault = bad.what();
    }
  }
  return entries;
}

// Returns why it could not be set, or nothing.
std::string apply(const ConfigEntry& entry, Settings& settings) {
  const auto* definition = std::ranges::find(kDefinitions, entry.variable,
                                             [](const Definition& one) { return one.help.variable; });
  if (definition == std::end(kDefinitions))
    return "there is no such setting. `cudashim --help` lists the settings";
  if (!definition->set(settings, entry.value))
    return fmt::format("the value must be {}", definition->help.values);
  // The JSON of `doctor` names the file without the line.
  settings.given.push_back({entry.variable, entry.value, entry.place.substr(0, entry.place.rfind(':'))});
  return {};
}

}  // namespace

std::vector<SettingHelp> setting_help() { return mapped(kDefinitions, &Definition::help); }

Settings parse_settings(const Environment& variables, const std::vector<ConfigFile>& files) {
  Settings settings;
  std::set<std::string> seen;
  for (const ConfigEntry& entry : entries_in(variables, files, settings.switch_fault)) {
    const bool is_in_force =
        entry.fault.empty() && !entry.value.empty() && seen.insert(entry.variable).second;
    const std::string fault = is_in_force ? apply(entry, settings) : entry.fault;
    if (fault.empty()) continue;
    if (entry.variable != "CUDASHIM_DISABLE" && entry.variable != "CUDASHIM_OBSERVE") {
      settings.warnings.push_back(
          fmt::format("ignoring {}='{}' from {}: {}", entry.variable, entry.value, entry.place, fault));
    } else if (settings.switch_fault.empty()) {
      settings.switch_fault = fmt::format("{}: {}='{}': {}", entry.place, entry.variable, entry.value, fault);
    }
  }
  std::ranges::sort(settings.given, {}, &Settings::Given::variable);
  if (!settings.switch_fault.empty()) {
    settings.mode = Mode::off;
    settings.warnings = {settings.switch_fault + ". cudashim is turned off until this is corrected."};
  }
  return settings;
}

Settings load_settings(const Installation& installation) {
  // The off switch must work where reading a file hangs.
  if (Settings from_variables = parse_settings(environment, {}); from_variables.mode == Mode::off)
    return from_variables;

  std::vector<Path> paths{installation.site_config()};
  if (paths.front() != "/etc/cudashim.toml") paths.emplace_back("/etc/cudashim.toml");
  if (const auto user = xdg_directory("XDG_CONFIG_HOME", ".config")) {
    paths.insert(paths.begin(), *user / "cudashim/cudashim.toml");
  }

  std::vector<ConfigFile> files;
  std::vector<std::string> ignored;
  for (const Path& path : paths) {
    if (!is_present(path)) continue;
    const Fd file = open_regular(path.c_str());
    // One that cannot be read may hold the off switch, so it still matters whose it is.
    const Fd unreadable(file ? -1 : open(path.c_str(), O_PATH | O_CLOEXEC));
    const auto distrust =
        file || unreadable ? installation.why_not_users_own(path, file ? file : unreadable) : std::nullopt;
    if (distrust) {
      ignored.push_back("ignoring " + path.string() + ": " + *distrust);
    } else {
      files.push_back({path, read_all(file, kConfigSizeLimit)});
    }
  }
  Settings settings = parse_settings(environment, files);
  settings.warnings.insert(settings.warnings.end(), ignored.begin(), ignored.end());
  return settings;
}

}  // namespace cudashim
