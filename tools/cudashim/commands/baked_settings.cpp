// A setting is copied only if it is listed here, so a new one stays out of images until somebody decides.
#include "tools/cudashim/commands/baked_settings.h"

#include <nlohmann/json.hpp>
#include <set>

#include "loader/support/text.h"

namespace cudashim::cli {

BakedSettings settings_for_container(const ConfigFile& site, const ContainerRoot& root) {
  // require_gpu is not among them, since it would stop the later steps of the image's build.
  const std::set<std::string> policies{"cache_size", "compat", "libraries", "probe", "ptx", "retarget"};
  const std::set<std::string> paths{"compiler", "driver", "search_path"};
  std::vector<std::string> carried;
  std::vector<std::string> left_out;
  for (const Settings::Given& given :
       parse_settings([](const char*) { return std::nullopt; }, {site}).given) {
    const std::string key = lowercase(given.variable.substr(given.variable.find('_') + 1));
    std::vector<std::string> kept;
    std::vector<std::string> dropped;
    for (const std::string_view entry : split(given.value, key == "search_path" ? ":" : "")) {
      const bool is_in_container =
          paths.contains(key) && entry.starts_with('/') && is_present(root.resolve(entry));
      (policies.contains(key) || is_in_container ? kept : dropped).emplace_back(entry);
    }
    // A JSON string is a TOML string too.
    if (!kept.empty()) carried.push_back(key + " = " + nlohmann::json(join(kept, ":")).dump());
    if (!dropped.empty()) left_out.push_back(key + " = " + nlohmann::json(join(dropped, ":")).dump());
  }
  const auto lines = [](const std::vector<std::string>& settings, const char* indent) {
    return join(mapped(settings, [&](const std::string& one) { return indent + printable(one) + '\n'; }), "");
  };
  std::string report = carried.empty() ? "The image gets no settings from this installation.\n"
                                       : "The image gets these settings:\n" + lines(carried, "  ");
  if (!left_out.empty()) {
    report += fmt::format(
        "These settings of {} were left out, because they are about this site and its paths:\n{}"
        "If the image needs one of them, write it into the image's /etc/cudashim.toml.\n",
        printable(site.path.native()), lines(left_out, "  "));
  }
  return {carried.empty() ? "" : join(carried, "\n") + '\n', report};
}

}  // namespace cudashim::cli
