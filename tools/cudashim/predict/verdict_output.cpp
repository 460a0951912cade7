// The JSON for machines, predictions and packages, and the warning about files that could not be read. The
// text of `check` is in check_text.cpp.
#include "tools/cudashim/predict/verdict_output.h"

#include <algorithm>
#include <iostream>
#include <nlohmann/json.hpp>

namespace cudashim::cli {

Advisor make_advisor(const Context& context, const Machine& machine, bool is_this_node) {
  const std::string options =
      fmt::format(" --driver {} --gpu {}", shell_word(machine.driver.name), shell_word(machine.gpu.name));
  return {machine, context.installation.command(), is_this_node ? "" : options};
}

void warn_of_unreadable(const Inventory& inventory, bool lists_all) {
  constexpr std::size_t kMostShown = 3;
  std::vector<UnreadFile> files = inventory.unreadable;
  std::ranges::stable_partition(files, &UnreadFile::matters);
  if (!lists_all) files.resize(std::min(files.size(), kMostShown));
  for (const UnreadFile& file : files)
    std::cerr << "cudashim: cannot read " << printable(file.path.string() + ": " + file.why) << '\n';
  if (const std::size_t more = inventory.unreadable.size() - files.size(); more > 0)
    std::cerr << "cudashim: cannot read " << counted(more, "more file") << "; `check --verbose` lists them\n";
}

Json unreadable_json(const Inventory& inventory) {
  Json paths = Json::array();
  for (const UnreadFile& file : inventory.unreadable) paths.push_back(file.path);
  return paths;
}

Json machine_json(const Machine& machine) {
  return {{"driver", machine.driver.name},
          {"cuda", machine.driver.cuda.str()},
          {"gpu", machine.gpu.name},
          {"arch", machine.gpu.arch.str()}};
}

Json prediction_json(const Prediction& prediction) {
  Json unverified = Json::array();
  for (const auto& [form, line] : prediction.unverified)
    unverified.push_back({{"form", form}, {"line", line}});
  return {{"verdict", name_of(prediction.verdict)},
          {"reason", prediction.reason},
          {"package", prediction.compat ? Json(prediction.compat->compat_package()) : Json()},
          {"remedy", prediction.remedy},
          {"unverified", std::move(unverified)}};
}

Json commands_json(const std::vector<Cure>& cures) {
  Json commands = Json::array();
  for (const Cure& cure : cures) {
    if (!cure.command.empty()) commands.push_back(cure.command);
  }
  return commands;
}

Json cures_json(const std::vector<Cure>& cures) {
  Json listed = Json::array();
  for (const Cure& cure : cures) {
    Json edits = Json::array();
    for (const auto& [file, is_added, line] : cure.edits)
      edits.push_back({{"file", file}, {"action", is_added ? "add" : "remove"}, {"line", line}});
    listed.push_back({{"text", cure.text},
                      {"command", cure.command.empty() ? Json() : Json(cure.command)},
                      {"edits", edits}});
  }
  return listed;
}

Json images_json(const Inventory& inventory) {
  Json images = Json::array();
  for (const Deployment& deployment : inventory.deployments) {
    if (!deployment.image) continue;
    Json variables = Json::object();
    for (const auto& [name, value] : deployment.image->variables) variables[name] = value;
    images.push_back({{"path", deployment.name}, {"baked", deployment.is_baked}, {"variables", variables}});
  }
  return images;
}

Json packages_json(const NodeVerdict& node_verdict, const Advisor& advisor) {
  Json packages = Json::array();
  for (const PackageVerdict& unit : node_verdict.units) {
    if (!unit.package) continue;
    Json json{{"name", unit.package->name},
              {"version", unit.package->version},
              {"manager", unit.package->manager == Package::Manager::pip ? "pip" : "conda"}};
    json.update(prediction_json(unit.prediction));
    json["reason"] = full_reason(unit.prediction);
    json["remedy"] = advisor.remedy_for(unit, node_verdict);
    json["commands"] = commands_json(advisor.cures_for(unit, node_verdict));
    json["file"] = unit.file->path;
    json["note"] = unit.set_aside.empty() ? Json() : Json(unit.set_aside);
    packages.push_back(std::move(json));
  }
  return packages;
}

}  // namespace cudashim::cli
