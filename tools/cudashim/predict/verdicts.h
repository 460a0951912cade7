// From what becomes of each file to what becomes of the whole. A program does not load every file of its
// environment, so some that cannot run are set aside, each with the reason. docs/check.md has the rules in
// prose.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tools/cudashim/predict/inventory.h"

namespace cudashim::cli {

// A package, or a file that belongs to none.
struct PackageVerdict {
  const Package* package = nullptr;
  // The file that fares worst, of those that count.
  const InventoryFile* file = nullptr;
  Prediction prediction;
  Coverage coverage;
  // Why its verdict is not the environment's; empty if it counts.
  std::string set_aside;
  // Another package that has something of CUDA's requires it, so the user did not choose it.
  bool is_required = false;
  // The package above it that the user did choose, where the fault is better mended there.
  const Package* asked_for = nullptr;

  std::string name() const;
};

struct FileVerdict {
  Prediction prediction;
  std::string set_aside;
  // It was set aside for another build of the same file, which is too common to be worth a note.
  bool has_alternative = false;
};

struct NodeVerdict {
  // Those that count come first, and of those the worst.
  std::vector<PackageVerdict> units;
  // In the inventory's order.
  std::vector<FileVerdict> files;
  // Every file that matters could be read.
  bool is_complete = true;
  std::span<const Package> packages;
  std::span<const Deployment> deployments;

  // Null if nothing concerns CUDA.
  const PackageVerdict* deciding() const { return units.empty() ? nullptr : &units.front(); }
  Prediction prediction() const { return units.empty() ? Prediction{} : units.front().prediction; }
  // Null if the unit is in no project or container image.
  const Deployment* deployment_of(const PackageVerdict& unit) const {
    return unit.file->deployment ? &deployments[*unit.file->deployment] : nullptr;
  }
  // What was read is fine, but there is more.
  bool is_unknown() const { return !is_complete && prediction().is_fine(); }
  std::string_view verdict_name() const { return is_unknown() ? "unknown" : name_of(prediction().verdict); }
};

// One for each of the inventory's machines. They point into the inventory.
std::vector<NodeVerdict> decide_verdicts(const Inventory& inventory, std::size_t machines);

// requirements_in_force.cpp
// For each package, the names of those that it requires on these machines, with the extras that somebody has
// taken.
std::vector<std::set<std::string>> requirements_in_force(const Inventory& inventory);

// advice.cpp
// As a change to the project's file or the image, if the packages are in one. `installed` are those packages.
Cure lasting_cure(Cure cure, const Deployment* deployment, const std::vector<const Package*>& installed);
// Whether a compat package must be put into it.
bool is_isolated_image(const Deployment* deployment);
std::vector<const Package*> installed_beside(const Package& package, std::span<const Package> packages);
// With the driver and the compat package that it needs.
std::string full_reason(const Prediction& prediction);

struct Advisor {
  Machine machine;
  // How to call cudashim, and the options that name the machine.
  std::string command;
  std::string machine_options;

  // Both are empty if there is nothing to do, or nothing is known. The remedy may be words alone.
  std::vector<Cure> cures_for(const PackageVerdict& unit, const NodeVerdict& node_verdict) const;
  std::string remedy_for(const PackageVerdict& unit, const NodeVerdict& node_verdict) const;

  // As if the unit were in an installed environment.
  std::vector<Cure> direct_cures_for(const PackageVerdict& unit, const NodeVerdict& node_verdict) const;
};

}  // namespace cudashim::cli
