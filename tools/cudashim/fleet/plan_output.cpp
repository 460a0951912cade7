// A fleet's plan as text and as JSON. Declared in plan.h.
#include <iostream>
#include <nlohmann/json.hpp>

#include "tools/cudashim/fleet/plan.h"

namespace cudashim::cli {
namespace {

std::size_t nodes_served(const Fleet& fleet, const FleetPlan& plan) {
  std::size_t nodes = 0;
  for (std::size_t index = 0; index < fleet.pools.size(); ++index)
    nodes += plan.outcomes[index].is_served() ? fleet.pools[index].nodes : 0;
  return nodes;
}

std::string outcome_in_words(const PoolOutcome& outcome, const FleetPlan& plan) {
  using enum PoolOutcome::Kind;
  if (outcome.kind == runs) return paint(Colour::green, "runs");
  if (outcome.kind == runs_with_compat)
    return paint(Colour::green, "runs with " + plan.compat->compat_package());
  if (outcome.kind == needs_driver)
    return paint(Colour::yellow, fmt::format("upgrade the driver to {} or later", outcome.driver->branch));
  return paint(Colour::red, outcome.kind == unknown ? "unknown" : "cannot run") + ": " +
         printable(outcome.reason);
}

}  // namespace

void print_plan(const Fleet& fleet, const FleetPlan& plan) {
  const std::size_t served = nodes_served(fleet, plan);
  const std::string share = fmt::format("{} of {}", served, counted(fleet.nodes(), "node"));
  if (plan.steps.empty()) {
    std::cout << "\nIt runs on " << share
              << (served == fleet.nodes() ? ", so nothing has to change.\n"
                                          : ", and cudashim knows no change to it that would serve more.\n");
  } else {
    std::cout << "\nThis plan serves " << share << ":\n";
  }
  for (std::size_t index = 0; index < plan.steps.size(); ++index)
    print_cure(plan.steps[index], fmt::format("  {}. ", index + 1));
  if (plan.needs_cudashim)
    std::cout << "Turn cudashim on for its jobs, with `cudashim enable` or `cudashim run`.\n";
  if (!plan.steps.empty() || served < fleet.nodes()) {
    std::cout << (plan.steps.empty() ? "\n" : "\nAfter that:\n");
    for (std::size_t index = 0; index < fleet.pools.size(); ++index)
      std::cout << "  " << printable(fleet.pools[index].title()) << ": "
                << outcome_in_words(plan.outcomes[index], plan) << '\n';
  }
  if (!plan.unverified.empty())
    std::cout
        << "\nThis might serve more nodes, or make a compat package unnecessary. Check again after it:\n";
  for (const Cure& cure : plan.unverified) print_cure(cure);
  if (fleet.nodes_without_gpu > 0)
    std::cout << "\nThe list also has " << counted(fleet.nodes_without_gpu, "node") << " without a GPU.\n";
}

Json pool_json(const Pool& pool) {
  return {{"nodes", pool.nodes},
          {"hosts", pool.hosts},
          {"gpus", mapped(pool.machines, [](const Machine& machine) { return machine.gpu.name; })},
          {"processor",
           pool.machines.front().gpu.processor ? Json(processor_of(pool.machines.front())) : Json()}};
}

Json plan_json(const Fleet& fleet, const FleetPlan& plan) {
  Json pools = Json::array();
  for (std::size_t index = 0; index < fleet.pools.size(); ++index) {
    using enum PoolOutcome::Kind;
    const PoolOutcome& outcome = plan.outcomes[index];
    pools.push_back({{"nodes", fleet.pools[index].nodes},
                     {"gpu", fleet.pools[index].gpu_names()},
                     {"driver", fleet.pools[index].driver().name},
                     {"outcome", look_up(outcome.kind, {{runs, "runs"},
                                                        {runs_with_compat, "compat"},
                                                        {needs_driver, "upgrade"},
                                                        {unserved, "cannot"},
                                                        {unknown, "unknown"}})},
                     {"upgrade_to", outcome.driver ? Json(std::to_string(outcome.driver->branch)) : Json()},
                     {"reason", outcome.reason}});
  }
  return {{"plan",
           {{"nodes", fleet.nodes()},
            {"nodes_served", nodes_served(fleet, plan)},
            {"steps", cures_json(plan.steps)},
            {"compat", plan.compat ? Json(plan.compat->compat_package()) : Json()},
            {"pools", pools},
            {"unverified", cures_json(plan.unverified)}}},
          {"nodes_without_gpu", fleet.nodes_without_gpu},
          {"unread_nodes", fleet.unread}};
}

}  // namespace cudashim::cli
