// `cudashim report`: prints what a site's logs say about its jobs, as text, Markdown or JSON.
#include <unistd.h>

#include <iostream>
#include <nlohmann/json.hpp>
#include <span>

#include "tools/cudashim/commands/commands.h"
#include "tools/cudashim/logs/log_lines.h"
#include "tools/cudashim/logs/tally.h"

namespace cudashim::cli {
namespace {

struct ResultNames {
  JobResult result;
  const char* in_json;
  const char* heading;
};

constexpr ResultNames kResults[] = {
    {JobResult::would_rescue, "would_rescue", "Turning cudashim on would cure this in"},
    {JobResult::would_change, "would_change", "Turning cudashim on would change"},
    {JobResult::cannot_help, "cannot_help", "cudashim cannot help"},
    {JobResult::repaired, "repaired", "cudashim has repaired"}};

const ResultNames& names_of(JobResult result) {
  return *std::ranges::find(kResults, result, &ResultNames::result);
}

Json report_as_json(const Tally& tally, const LineCounts& lines) {
  Json groups = Json::array();
  for (const CauseGroup& group : tally.groups()) {
    const Cause& cause = group.cause;
    Json& json = groups.emplace_back(
        Json{{"result", names_of(cause.result).in_json},
             {"jobs", group.jobs},
             {"event", cause.event},
             {"subject", cause.subject.empty() ? Json() : Json(cause.subject)},
             {"error", cause.error.empty() ? Json() : Json(strtol(cause.error.c_str(), nullptr, 10))},
             {"message", group.message},
             {"cure", cause.cure}});
    for (std::size_t index = 0; index < kBreakdowns.size(); ++index) {
      json[kBreakdowns[index]] = mapped(group.breakdowns[index], [](const auto& entry) {
        return Json{{"name", entry.first}, {"jobs", entry.second}};
      });
    }
  }
  Json jobs{{"all", tally.jobs()}};
  for (const ResultNames& names : kResults) jobs[names.in_json] = tally.jobs_with(names.result);
  return {{"format", 1},
          {"groups", groups},
          {"lines", {{"read", lines.read}, {"cut", lines.cut}, {"text", lines.text}, {"other", lines.other}}},
          {"unreadable", lines.unread_files},
          {"jobs", jobs}};
}

std::string in_words(const std::vector<std::pair<std::string, std::size_t>>& values) {
  constexpr std::size_t kMostShown = 5;
  const auto shown = std::span(values).first(std::min(values.size(), kMostShown));
  const std::string more = values.size() > kMostShown
                               ? fmt::format(", and {} more that --json lists", values.size() - kMostShown)
                               : "";
  return join(mapped(shown,
                     [](const auto& entry) { return fmt::format("{} ({})", entry.first, entry.second); }),
              ", ") +
         more;
}

void print_group(const CauseGroup& group, bool as_markdown) {
  const auto print_item = [&](std::string_view name, const std::string& text) {
    if (text.empty()) return;
    if (as_markdown) {
      std::cout << "- **" << name << ":** " << markdown_text(text) << '\n';
    } else {
      std::cout << "  " << padded(name, 14) << printable(text) << '\n';
    }
  };
  std::cout << (as_markdown ? "## " : "") << names_of(group.cause.result).heading << ' '
            << counted(group.jobs, "job") << (as_markdown ? "\n\n" : ":\n");
  print_item("Cause", fmt::format("{} ({})", group.message, group.cause.event));
  print_item("At fault", group.cause.subject);
  constexpr std::array<const char*, kBreakdowns.size()> kNames{"Environments", "Scripts", "Users", "Labels",
                                                               "GPUs"};
  for (std::size_t index = 0; index < kNames.size(); ++index)
    print_item(kNames[index], in_words(group.breakdowns[index]));
  print_item("Cure", group.cause.cure);
  std::cout << '\n';
}

void print_answer(const Tally& tally, const LineCounts& lines, bool as_markdown) {
  if (as_markdown) std::cout << "## All jobs\n\n";
  if (lines.cut > 0)
    std::cout << "Left out: " << counted(lines.cut, "line") << " of cudashim's, cut short.\n";
  if (lines.text > 0)
    std::cout << "Left out: " << counted(lines.text, "line")
              << " of cudashim's in the text format. Only lines written with CUDASHIM_LOG_FORMAT=json can be "
                 "counted.\n";
  std::cout << "The logs have " << counted(lines.read, "JSON line") << " from "
            << counted(tally.jobs(), "job") << '.';
  if (const std::size_t repaired = tally.jobs_with(JobResult::repaired); repaired > 0)
    std::cout << " cudashim was already on, and made repairs, in " << counted(repaired, "job") << '.';
  std::cout << fmt::format("\nTurning cudashim on would rescue {}, and would change {}. It cannot help {}.\n",
                           counted(tally.jobs_with(JobResult::would_rescue), "job"),
                           counted(tally.jobs_with(JobResult::would_change), "working job"),
                           counted(tally.jobs_with(JobResult::cannot_help), "job"));
}

}  // namespace

int report_on_logs(std::vector<std::string> paths, bool as_json, bool as_markdown) {
  if (paths.empty() && isatty(STDIN_FILENO))
    throw WrongUse("name the log files or their directory, or pipe the logs into this command");
  if (paths.empty()) paths = {"-"};
  Tally tally;
  const LineCounts lines = read_logs(paths, [&](const nlohmann::json& line) { tally.add(line); });
  for (const std::string& problem : lines.unread_files)
    std::cerr << "cudashim: cannot read " << printable(problem) << '\n';
  if (as_json) {
    print_json(report_as_json(tally, lines));
  } else {
    for (const CauseGroup& group : tally.groups()) print_group(group, as_markdown);
    print_answer(tally, lines, as_markdown);
  }
  return lines.unread_files.empty() ? kFine : kProblem;
}

}  // namespace cudashim::cli
