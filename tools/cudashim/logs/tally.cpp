// A line from an earlier release lacks some fields, and a forged one may have any value in any. So every
// field is read as text, which may be empty.
#include "tools/cudashim/logs/tally.h"

#include <nlohmann/json.hpp>

#include "loader/advice/run_time.h"
#include "loader/support/log.h"
#include "loader/support/text.h"

namespace cudashim::cli {
namespace {

using nlohmann::json;

std::string first_field_of(const json& line, std::initializer_list<const char*> fields) {
  for (const char* field : fields) {
    const auto value = line.find(field);
    if (value != line.end() && value->is_number()) return value->dump();
    if (value != line.end() && value->is_string() && !value->get_ref<const std::string&>().empty())
      return *value;
  }
  return "";
}

// A scheduler's job, or else a pod, or else a process. Two clusters may use the same job ids, under different
// labels.
std::string job_of(const json& line) {
  const std::string label = first_field_of(line, {"label"});
  if (const std::string job = first_field_of(line, {"job"}); !job.empty()) return label + "\njob " + job;
  std::string place = fmt::format("{}\n{} ", label, first_field_of(line, {"host"}));
  if (const bool is_pod = contains(label, "/"); is_pod) return place;
  return fmt::format("{}{} {} {}", place, first_field_of(line, {"pid"}), first_field_of(line, {"user"}),
                     first_field_of(line, {"executable"}));
}

JobResult result_of(const json& line) {
  const std::string outcome = first_field_of(line, {"outcome"});
  if (outcome == "failed") return JobResult::cannot_help;
  if (outcome == "repaired") return JobResult::repaired;
  if (outcome != "would_repair") return JobResult::unaffected;
  return first_field_of(line, {"effect"}) == "preference" ? JobResult::would_change : JobResult::would_rescue;
}

// One failure that cudashim cannot cure outweighs any number of rescues.
int weight_of(JobResult result) {
  using enum JobResult;
  return look_up<int>(
      result, {{unaffected, 0}, {repaired, 1}, {would_change, 2}, {would_rescue, 3}, {cannot_help, 4}});
}

// A failure's message has a sentence for its cause, and then the cure.
std::pair<std::string, std::string> cause_and_cure(JobResult result, std::string message) {
  if (message.starts_with(kNotDone)) message.erase(0, kNotDone.size());
  if (result == JobResult::would_rescue) return {message, words::kTurnItOn};
  if (result == JobResult::would_change) return {message, words::kTryBeforeTurningOn};
  if (result == JobResult::repaired) return {message, words::kKeepItOn};
  const std::size_t end = message.find(". ");
  if (end == std::string::npos) return {message, words::kAskDoctor};
  return {message.substr(0, end), message.substr(end + 2)};
}

// In the order of kBreakdowns.
std::array<std::string, kBreakdowns.size()> owners_of(const json& line) {
  const std::string label = first_field_of(line, {"label"});
  std::string gpu = first_field_of(line, {"gpu", "arch"});
  if (const std::string driver = first_field_of(line, {"driver"}); !driver.empty())
    gpu += (gpu.empty() ? "driver " : " with driver ") + driver;
  return {first_field_of(line, {"python_environment", "executable", "program"}),
          first_field_of(line, {"script"}), first_field_of(line, {"user"}), label.substr(0, label.find('/')),
          gpu};
}

}  // namespace

void Tally::add(const json& line) {
  const JobResult result = result_of(line);
  JobResult& job = jobs_.try_emplace(job_of(line), result).first->second;
  if (weight_of(result) > weight_of(job)) job = result;
  if (result == JobResult::unaffected) return;
  auto [message, cure] = cause_and_cure(result, first_field_of(line, {"message"}));
  Seen& seen = causes_[{
      result, first_field_of(line, {"event"}), first_field_of(line, {"package", "library", "function"}),
      first_field_of(line, {"error"}), std::move(cure),
      first_field_of(line, {"method", "kind"}) +
          (first_field_of(line, {"package"}).empty() || line.contains("kind") ? first_field_of(line, {"path"})
                                                                              : "")}];
  if (seen.jobs.empty()) seen.message = std::move(message);
  seen.jobs.insert(&job);
  const auto owners = owners_of(line);
  for (std::size_t index = 0; index < owners.size(); ++index) {
    if (!owners[index].empty()) seen.breakdowns[index][owners[index]].insert(&job);
  }
}

std::size_t Tally::jobs_with(JobResult result) const {
  return static_cast<std::size_t>(std::ranges::count(jobs_, result, &decltype(jobs_)::value_type::second));
}

std::vector<CauseGroup> Tally::groups() const {
  std::vector<CauseGroup> groups;
  for (const auto& [cause, seen] : causes_) {
    // A job is not one that works if it has also failed, or if a later line has made the change a rescue.
    const auto count = [is_change = cause.result == JobResult::would_change](const Jobs& jobs) {
      const auto counts = [&](const JobResult* job) { return !is_change || *job == JobResult::would_change; };
      return static_cast<std::size_t>(std::ranges::count_if(jobs, counts));
    };
    CauseGroup group{cause, seen.message, count(seen.jobs)};
    for (std::size_t index = 0; index < kBreakdowns.size(); ++index) {
      for (const auto& [value, jobs] : seen.breakdowns[index]) {
        if (const std::size_t number = count(jobs); number > 0)
          group.breakdowns[index].emplace_back(value, number);
      }
      std::ranges::stable_sort(group.breakdowns[index], std::greater(),
                               &std::pair<std::string, std::size_t>::second);
    }
    if (group.jobs > 0) groups.push_back(std::move(group));
  }
  std::ranges::stable_sort(groups, std::greater(), &CauseGroup::jobs);
  return groups;
}

}  // namespace cudashim::cli
