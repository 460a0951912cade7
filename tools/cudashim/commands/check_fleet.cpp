// `cudashim check --nodes`: prints each pool's verdict, and then the plan for the fleet.
#include <iostream>
#include <nlohmann/json.hpp>

#include "tools/cudashim/commands/commands.h"
#include "tools/cudashim/fleet/plan.h"

namespace cudashim::cli {
namespace {

void print_pool(const Pool& pool, const NodeVerdict& verdict) {
  std::cout << printable(pool.title()) << ": "
            << (verdict.is_unknown() ? unknown_in_words() : verdict_in_words(verdict.prediction())) << '\n';
  const PackageVerdict* unit = verdict.deciding();
  if (!unit || unit->prediction.verdict == Prediction::Verdict::runs) return;
  std::cout << "  " << printable(unit->name()) << ": "
            << with_subject(unit->prediction, unit->prediction.reason) << '\n';
}

}  // namespace

int check_fleet(const Context& context, const CheckOptions& options, bool as_json) {
  const Fleet fleet = read_fleet(options.nodes, options.processor);
  const std::vector<Machine> machines = fleet.machines();
  Evaluation evaluation(context, options.sources, machines);
  const FleetPlan plan = plan_for_fleet(context, fleet, evaluation);
  const std::vector<std::size_t> deciding = deciding_machines(fleet, evaluation);
  Prediction worst;
  Json pools = Json::array();
  for (std::size_t index = 0; index < fleet.pools.size(); ++index) {
    const NodeVerdict& verdict = evaluation.verdicts[deciding[index]];
    worst.combine(verdict.prediction());
    if (as_json) {
      pools.emplace_back(pool_json(fleet.pools[index]))
          .update(evaluation.cell_json(context, deciding[index]));
    } else {
      print_pool(fleet.pools[index], verdict);
    }
  }
  const bool is_known = evaluation.is_complete() && fleet.unread.empty();
  if (as_json) {
    Json report{{"format", 1},
                {"verdict", is_known || !worst.is_fine() ? name_of(worst.verdict) : "unknown"},
                {"pools", pools}};
    report.update(plan_json(fleet, plan));
    report.update(evaluation.remarks_json());
    print_json(report);
  } else {
    print_plan(fleet, plan);
    print_notes(evaluation.remarks(), nullptr, options.is_verbose ? SIZE_MAX : 4);
  }
  return worst.is_fine() && is_known && evaluation.is_all_read() ? kFine : kProblem;
}

}  // namespace cudashim::cli
