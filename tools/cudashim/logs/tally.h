// Counts the jobs in a log by what happened to them, and by whose they are. It keeps no line, so its memory
// grows only with the causes and the jobs.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <nlohmann/json_fwd.hpp>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

namespace cudashim::cli {

// What turning cudashim on means for a job.
enum class JobResult : std::uint8_t { would_rescue, would_change, cannot_help, repaired, unaffected };

struct Cause {
  JobResult result;
  std::string event;
  // The package, library or function at fault; empty if the lines name none.
  std::string subject;
  // The driver's error number; empty if there is none.
  std::string error;
  std::string cure;
  // Whatever else tells it from a like cause, such as the driver that was chosen.
  std::string detail;

  auto operator<=>(const Cause&) const = default;
};

// The ways to tell whose a job is, and where it ran. These are the names of the report's JSON fields.
inline constexpr std::array kBreakdowns{"environments", "scripts", "users", "labels", "gpus"};

struct CauseGroup {
  Cause cause;
  // Of its first line, without the cure.
  std::string message;
  std::size_t jobs = 0;
  // For each of kBreakdowns, its values with their numbers of jobs, the most first.
  std::array<std::vector<std::pair<std::string, std::size_t>>, kBreakdowns.size()> breakdowns = {};
};

class Tally {
 public:
  void add(const nlohmann::json& line);

  std::size_t jobs() const { return jobs_.size(); }
  // Each job is counted under one result, though it may have several causes.
  std::size_t jobs_with(JobResult result) const;
  // Those with the most jobs come first.
  std::vector<CauseGroup> groups() const;

 private:
  // It points to a job's result in `jobs_`.
  using Jobs = std::set<const JobResult*>;
  struct Seen {
    std::string message;
    Jobs jobs;
    std::array<std::map<std::string, Jobs>, kBreakdowns.size()> breakdowns;
  };

  std::unordered_map<std::string, JobResult> jobs_;
  std::map<Cause, Seen> causes_;
};

}  // namespace cudashim::cli
