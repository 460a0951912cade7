// The fewest changes that make an application run on the most nodes of a fleet.
//
// Other builds come first, and each is one for all pools. One compat package then covers as many of the rest
// as it can. What remains needs a newer driver, or cannot be served. The builds are chosen by
// tables/builds.cpp, and are not downloaded; `tools/dev bench fleet` follows a plan with real packages.
#pragma once

#include "tools/cudashim/fleet/fleet.h"
#include "tools/cudashim/predict/evaluation.h"

namespace cudashim::cli {

// What becomes of a pool once the plan's steps are done.
struct PoolOutcome {
  enum class Kind : std::uint8_t { runs, runs_with_compat, needs_driver, unserved, unknown };

  Kind kind = Kind::runs;
  // The driver to upgrade to.
  const Release* driver = nullptr;
  // Why it is not served, and what might help.
  std::string reason = {};

  bool is_served() const { return kind == Kind::runs || kind == Kind::runs_with_compat; }
};

struct FleetPlan {
  // All are to be done, in this order.
  std::vector<Cure> steps;
  const Release* compat = nullptr;
  // One for each pool.
  std::vector<PoolOutcome> outcomes;
  // Other builds that would help too, if they exist.
  std::vector<Cure> unverified;
  // Whether some pool is served only with cudashim turned on, or may be.
  bool needs_cudashim = false;
};

// The evaluation is for the fleet's machines. Its verdicts then name the plan's compat package wherever that
// helps.
FleetPlan plan_for_fleet(const Context& context, const Fleet& fleet, Evaluation& evaluation);

// For each pool, the machine on which things go worst, as an index into the evaluation.
std::vector<std::size_t> deciding_machines(const Fleet& fleet, const Evaluation& evaluation);

// plan_output.cpp
void print_plan(const Fleet& fleet, const FleetPlan& plan);
// The fields "plan", "nodes_without_gpu" and "unread_nodes".
Json plan_json(const Fleet& fleet, const FleetPlan& plan);
// The fields that name a pool.
Json pool_json(const Pool& pool);

}  // namespace cudashim::cli
