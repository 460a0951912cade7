// Groups the machines by their processors, and takes the verdicts of each group.
#include "tools/cudashim/predict/evaluation.h"

#include <map>
#include <nlohmann/json.hpp>

#include "loader/node/compat.h"

namespace cudashim::cli {

Evaluation::Evaluation(const Context& context, const Sources& sources,
                       const std::vector<Machine>& all_machines)
    : machines(all_machines), verdicts(all_machines.size()) {
  std::map<std::optional<Processor>, std::vector<std::size_t>> groups;
  for (std::size_t index = 0; index < machines.size(); ++index)
    groups[machines[index].gpu.processor].push_back(index);
  for (const auto& [processor, indexes] : groups) {
    const std::vector<Machine> group = mapped(indexes, [&](std::size_t index) { return machines[index]; });
    inventories.push_back(take_inventory(context, sources, group, NodeSetup::as_set_in(context)));
    std::vector<NodeVerdict> of_group = decide_verdicts(inventories.back(), group.size());
    for (std::size_t place = 0; place < group.size(); ++place)
      verdicts[indexes[place]] = std::move(of_group[place]);
  }
  warn_of_unreadable(remarks());
}

bool Evaluation::is_complete() const { return std::ranges::all_of(inventories, &Inventory::is_complete); }

bool Evaluation::is_all_read() const { return std::ranges::all_of(inventories, &Inventory::is_all_read); }

bool Evaluation::uses_cuda() const {
  return !is_complete() ||
         std::ranges::any_of(inventories, [](const Inventory& one) { return !one.files.empty(); });
}

bool Evaluation::is_fine_everywhere() const {
  for (std::size_t index = 0; index < machines.size(); ++index) {
    if (!why_impossible(machines[index]) && !verdicts[index].prediction().is_fine()) return false;
  }
  return true;
}

Inventory Evaluation::remarks() const {
  Inventory all;
  const auto add_new = [](auto& list, const auto& more, auto key) {
    const auto known = mapped(list, key);
    std::ranges::copy_if(more, std::back_inserter(list), [&](const auto& item) {
      return std::ranges::count(known, std::invoke(key, item)) == 0;
    });
  };
  for (const Inventory& inventory : inventories) {
    add_new(all.notes, inventory.notes, std::identity());
    add_new(all.unreadable, inventory.unreadable, &UnreadFile::path);
    add_new(all.deployments, inventory.deployments, &Deployment::name);
    all.missing.insert(inventory.missing.begin(), inventory.missing.end());
  }
  return all;
}

Json Evaluation::remarks_json() const {
  const Inventory all = remarks();
  return {{"images", images_json(all)},
          {"notes", all.notes},
          {"missing", all.missing},
          {"unreadable", unreadable_json(all)}};
}

Json Evaluation::cell_json(const Context& context, std::size_t index) const {
  const Machine& machine = machines[index];
  const NodeVerdict& node_verdict = verdicts[index];
  Json cell = machine_json(machine);
  cell.update(prediction_json(node_verdict.prediction()));
  cell["verdict"] = node_verdict.verdict_name();
  const auto impossible = why_impossible(machine);
  if (impossible) cell.update({{"verdict", "unsupported"}, {"reason", *impossible}});
  const PackageVerdict* unit = node_verdict.deciding();
  cell["file"] = unit && cell["verdict"] != "runs" && !impossible ? Json(unit->file->path) : Json();
  cell["packages"] =
      impossible ? Json::array() : packages_json(node_verdict, make_advisor(context, machine, false));
  return cell;
}

void Evaluation::prefer_compat(const Release& package) {
  for (std::size_t index = 0; index < machines.size(); ++index) {
    if (!is_known_to_fit(package, machines[index].driver.branch, {&machines[index].gpu.arch, 1})) continue;
    for (PackageVerdict& unit : verdicts[index].units) {
      if (unit.prediction.compat && unit.prediction.needs->cuda <= package.cuda)
        unit.prediction.compat = &package;
    }
  }
}

}  // namespace cudashim::cli
