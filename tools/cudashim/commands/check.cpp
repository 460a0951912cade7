// `cudashim check`: prints the verdict for one node, as text or as JSON.
#include <algorithm>
#include <iostream>
#include <nlohmann/json.hpp>

#include "loader/advice/findings.h"
#include "tools/cudashim/commands/commands.h"
#include "tools/cudashim/predict/machine.h"
#include "tools/cudashim/predict/verdict_output.h"

namespace cudashim::cli {
namespace {

// The result for the kind of GPU on which things go worst.
struct WorstCase {
  NodeVerdict node_verdict;
  Advisor advisor;
  std::string remedy = {};
  std::vector<Cure> cures = {};
};

std::optional<WorstCase> find_worst_case(const Context& context, const TargetNode& target,
                                         Inventory& inventory, const std::vector<NodeVerdict>& node_verdicts,
                                         bool is_this_node) {
  if (node_verdicts.empty()) return std::nullopt;
  std::size_t worst = 0;
  for (std::size_t index = 1; index < node_verdicts.size(); ++index) {
    if (node_verdicts[index].prediction().is_worse_than(node_verdicts[worst].prediction())) worst = index;
  }
  const NodeVerdict& verdict = node_verdicts[worst];
  const Advisor advisor = make_advisor(context, target.machines[worst], is_this_node);
  const PackageVerdict* unit = verdict.deciding();
  WorstCase found{verdict, advisor};
  if (unit)
    std::tie(found.remedy, found.cures) =
        std::pair(advisor.remedy_for(*unit, verdict), advisor.cures_for(*unit, verdict));
  for (const Package* package : cpu_builds(inventory)) {
    inventory.notes.insert(inventory.notes.begin(), words::cpu_build(*package));
    if (!found.remedy.empty()) continue;
    const std::vector<const Package*> installed = installed_beside(*package, inventory.packages);
    found.cures = gpu_build_cures(*package, installed, advisor.machine.driver.cuda, advisor.machine.gpu.arch);
    const auto is_its_home = [&](const Deployment& one) {
      return package->home.native().starts_with(one.name.native());
    };
    if (const auto deployment = std::ranges::find_if(inventory.deployments, is_its_home);
        deployment != inventory.deployments.end()) {
      for (Cure& cure : found.cures) cure = lasting_cure(cure, &*deployment, installed);
    }
    found.remedy = in_words(found.cures);
  }
  return found;
}

void print_headline(const TargetNode& target, const Inventory& inventory,
                    const std::optional<WorstCase>& worst_case) {
  if (!worst_case) {
    std::cout << "No CUDA program can run on this node: " << printable(target.diagnosis.cause)
              << ". To check for another node, describe it with --driver and --gpu.\n";
    return;
  }
  const Machine& machine = worst_case->advisor.machine;
  std::string verdict =
      inventory.files.empty() ? "" : ' ' + verdict_in_words(worst_case->node_verdict.prediction());
  if (verdict.empty() && !cpu_builds(inventory).empty())
    verdict = ' ' + paint(Colour::yellow, "runs only on the CPU");
  if (!inventory.missing.empty() && worst_case->node_verdict.prediction().is_fine())
    verdict += printable((verdict.empty() ? " it needs " : ", once it is given ") +
                         join({inventory.missing.begin(), inventory.missing.end()}, ", "));
  if (worst_case->node_verdict.is_unknown()) verdict = ' ' + unknown_in_words();
  std::cout << fmt::format("On {} ({}, CUDA {}):{}\n", printable(machine.str()), machine.gpu.arch.str(),
                           machine.driver.cuda.str(), verdict);
}

void print_text(const TargetNode& target, const Inventory& inventory,
                const std::optional<WorstCase>& worst_case, bool is_verbose) {
  constexpr std::size_t kMostFiles = 3;
  constexpr std::size_t kMostNotes = 4;
  const NodeVerdict* node_verdict = worst_case ? &worst_case->node_verdict : nullptr;
  const bool has_packages =
      std::ranges::any_of(inventory.files, [](const auto& file) { return file.owner.has_value(); });
  const bool are_all_named = std::ranges::all_of(inventory.files, &InventoryFile::was_named);
  const bool lists_files =
      is_verbose || are_all_named || (inventory.files.size() <= kMostFiles && !has_packages);

  print_headline(target, inventory, worst_case);
  if (lists_files) print_files(inventory, node_verdict);
  if (node_verdict && (!lists_files || (is_verbose && has_packages))) print_packages(*node_verdict);
  if (!node_verdict && !lists_files)
    std::cout << '\n' << counted(inventory.files.size(), "file") << " use CUDA; --verbose lists them.\n";
  for (const Path& path : inventory.unrelated)
    std::cout << '\n' << printable(path.native()) << "\n  holds no GPU code, and does not use CUDA\n";
  if (inventory.files.empty() && inventory.unrelated.empty() && inventory.notes.empty() &&
      inventory.is_complete())
    std::cout << "\nNo file there holds GPU code or uses CUDA.\n";
  print_notes(inventory, node_verdict, is_verbose ? SIZE_MAX : kMostNotes);

  if (!worst_case) return;
  const bool is_said = lists_files && worst_case->remedy == node_verdict->prediction().remedy;
  const auto has_edits = [](const Cure& cure) { return !cure.edits.empty(); };
  if (!worst_case->cures.empty() &&
      (!worst_case->cures.front().command.empty() || std::ranges::any_of(worst_case->cures, has_edits))) {
    print_cures(worst_case->cures);
    if (node_verdict->prediction().older_target_would_cure) std::cout << kOlderTargetAdvice << '\n';
  } else if (!worst_case->remedy.empty() && !is_said) {
    std::cout << '\n' << printable(worst_case->remedy) << '\n';
  }
}

Json file_json(const Inventory& inventory, const InventoryFile& file) {
  Json json{{"path", file.path},
            {"kind", name_of(file.kind)},
            {"owner", file.owner ? Json(inventory.packages[*file.owner].name) : Json()},
            {"modules", file.modules},
            {"runtime", file.runtime_major > 0 ? Json(file.runtime_major) : Json()},
            {"cubins", Json::array()},
            {"ptx", Json::array()},
            {"tile_ir", Json::array()}};
  for (const Arch arch : file.code.cubins) json["cubins"].push_back(arch.str());
  for (const auto& [target, isa] : file.code.ptx)
    json["ptx"].push_back({{"target", target.str()}, {"version", isa.str()}});
  for (const CudaVersion version : file.code.tile_ir) json["tile_ir"].push_back(version.str());
  return json;
}

// Where a node has several kinds of GPU, each file gets its worst verdict.
Json files_json(const Inventory& inventory, const std::vector<NodeVerdict>& node_verdicts) {
  Json files = Json::array();
  for (std::size_t index = 0; index < inventory.files.size(); ++index) {
    Json& json = files.emplace_back(file_json(inventory, inventory.files[index]));
    const FileVerdict* worst = nullptr;
    for (const NodeVerdict& node_verdict : node_verdicts) {
      const FileVerdict& verdict = node_verdict.files[index];
      if (!worst || verdict.prediction.is_worse_than(worst->prediction)) worst = &verdict;
    }
    if (!worst) continue;
    json.update(prediction_json(worst->prediction));
    json["note"] = worst->set_aside.empty() ? Json() : Json(worst->set_aside);
  }
  return files;
}

std::string_view overall_verdict(const TargetNode& target, const std::optional<WorstCase>& worst_case) {
  if (worst_case) return worst_case->node_verdict.verdict_name();
  return target.diagnosis.status == Diagnosis::Status::no_gpu ? "no-gpu" : "cannot";
}

}  // namespace

int check(const Context& context, const CheckOptions& options, bool as_json) {
  if (!options.nodes.empty()) return check_fleet(context, options, as_json);
  const TargetNode target = target_node_for(context, options.driver, options.gpu, options.processor);
  Inventory inventory = take_inventory(context, options.sources, target.machines, target.setup);
  const std::vector<NodeVerdict> node_verdicts = decide_verdicts(inventory, target.machines.size());
  const auto worst_case = find_worst_case(context, target, inventory, node_verdicts,
                                          options.driver.empty() && options.gpu.empty());
  const std::string_view verdict = overall_verdict(target, worst_case);
  warn_of_unreadable(inventory, options.is_verbose);
  if (as_json) {
    Json machines = Json::array();
    for (const Machine& machine : target.machines) machines.push_back(machine_json(machine));
    print_json({{"format", 1},
                {"verdict", verdict},
                {"remedy", worst_case ? worst_case->remedy : ""},
                {"commands", commands_json(worst_case ? worst_case->cures : std::vector<Cure>())},
                {"cures", cures_json(worst_case ? worst_case->cures : std::vector<Cure>())},
                {"machines", machines},
                {"images", images_json(inventory)},
                {"packages",
                 worst_case ? packages_json(worst_case->node_verdict, worst_case->advisor) : Json::array()},
                {"files", files_json(inventory, node_verdicts)},
                {"notes", inventory.notes},
                {"missing", inventory.missing},
                {"unrelated", inventory.unrelated},
                {"unreadable", unreadable_json(inventory)}});
  } else {
    print_text(target, inventory, worst_case, options.is_verbose);
  }
  const bool is_fine = verdict == "runs" || verdict == "repair" || verdict == "no-gpu";
  return is_fine && inventory.is_all_read() ? kFine : kProblem;
}

}  // namespace cudashim::cli
