// A series of passes for each machine: set aside the files that a program would not load, give each package
// the verdict of its worst remaining file, then set packages aside by their alternatives and requirements.
#include "tools/cudashim/predict/verdicts.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "loader/support/text.h"

namespace cudashim::cli {
namespace {

// Builds of one thing for several versions or GPUs differ only in a number after one of these words:
// libx_cuda118.so, cuda_v12/libx.so, sm90/ops.so, libx.so.12, x-cu12.
std::string without_versions(std::string_view name) {
  std::string rest;
  for (std::size_t index = 0; index < name.size();) {
    std::size_t end = index;
    for (const std::string_view word : {"cuda", "cu", "sm", ".so"}) {
      if (!name.substr(index).starts_with(word)) continue;
      const std::size_t number = name.find_first_not_of("_-.v", index + word.size());
      if (number == std::string_view::npos || !contains("0123456789", name.substr(number, 1))) continue;
      end = std::min(name.find_first_not_of("0123456789._xaf", number), name.size());
      break;
    }
    if (end == index) rest += name[index];
    index = std::max(end, index + 1);
  }
  std::erase_if(rest, [](char c) { return contains("-_./", {&c, 1}); });
  return rest;
}

bool is_loose(const InventoryFile& file) {
  return file.kind != Contents::Kind::binary && file.kind != Contents::Kind::driver;
}

bool is_nvidias(const InventoryFile& file) { return is_copy_of_nvidia_library(file.path); }

// Every use of cuDNN or cuBLAS needs these files, so they are never set aside.
bool is_indispensable(const InventoryFile& file) {
  const std::string name = file.path.filename();
  return std::ranges::any_of(std::array{"libcudnn_ops", "libcudnn_cnn", "libcudnn_adv", "libcublas"},
                             [&](std::string_view stem) { return name.starts_with(stem); });
}

// A package loads its copy of these only to profile.
bool is_for_profiling(const InventoryFile& file) {
  const std::string name = file.path.filename();
  return std::ranges::any_of(std::array{"libcupti", "libnvperf_", "libcheckpoint", "libpcsamplingutil"},
                             [&](std::string_view stem) { return name.starts_with(stem); });
}

// An add-on is built for one release of its project, as torchvision is for torch.
bool is_add_on(const Package& package) {
  return std::ranges::any_of(projects(), [&](const Project& project) {
    return std::ranges::count(split(project.add_ons, " "), package.name) > 0;
  });
}

class VerdictBuilder {
 public:
  VerdictBuilder(const Inventory& inventory, const std::vector<std::set<std::string>>& in_force,
                 std::size_t machine)
      : inventory_(inventory), in_force_(in_force), machine_(machine) {
    result_.is_complete = inventory.is_complete();
    result_.packages = inventory.packages;
    result_.deployments = inventory.deployments;
    for (const InventoryFile& file : inventory.files)
      result_.files.push_back({file.predictions[machine], {}});
    for (const Package& package : inventory.packages)
      by_name_.emplace(comparable_name(package.name), &package);
  }

  NodeVerdict run() {
    excuse_code_for_other_gpus();
    set_aside_files_that_no_program_needs();
    set_aside_alternative_files();
    set_aside_parts_for_other_gpus();
    make_units();
    set_aside_alternative_packages();
    follow_requirements();
    find_packages_asked_for();
    offer_older_target_only_if_it_cures_all();
    std::ranges::stable_sort(result_.units, comes_first);
    return std::move(result_);
  }

 private:
  static bool comes_first(const PackageVerdict& a, const PackageVerdict& b) {
    if (a.set_aside.empty() != b.set_aside.empty()) return a.set_aside.empty();
    // One variable cures a refusal by the runtime, so any other fault is of more interest.
    if (a.prediction.is_refused_by_runtime != b.prediction.is_refused_by_runtime && !a.prediction.is_fine() &&
        !b.prediction.is_fine())
      return b.prediction.is_refused_by_runtime;
    if (a.prediction.is_worse_than(b.prediction)) return true;
    if (b.prediction.is_worse_than(a.prediction)) return false;
    if (a.is_required != b.is_required) return b.is_required;
    return a.coverage.modules > b.coverage.modules;
  }

  FileVerdict& file_verdict(const InventoryFile& file) {
    return result_.files[static_cast<std::size_t>(&file - inventory_.files.data())];
  }

  // A directory may hold one cubin for each GPU. It is enough that one of them is for this GPU.
  void excuse_code_for_other_gpus() {
    std::set<Path> served;
    for (const InventoryFile& file : inventory_.files) {
      if (is_loose(file) && !file_verdict(file).prediction.has_no_code_for_gpu)
        served.insert(file.path.parent_path());
    }
    for (const InventoryFile& file : inventory_.files) {
      Prediction& prediction = file_verdict(file).prediction;
      const bool is_for_another = is_loose(file) && prediction.has_no_code_for_gpu && !file.was_named;
      if (is_for_another && served.contains(file.path.parent_path()))
        prediction = {
            Prediction::Verdict::runs, "it is for another GPU, and a file beside it is for this one", {}};
    }
  }

  void set_aside_files_that_no_program_needs() {
    std::set<std::optional<std::size_t>> has_own_processor;
    for (const InventoryFile& file : inventory_.files) {
      if (file.kind == Contents::Kind::binary && !file_verdict(file).prediction.is_for_other_processor)
        has_own_processor.insert(file.owner);
    }
    for (const InventoryFile& file : inventory_.files) {
      FileVerdict& one = file_verdict(file);
      if (file.was_named || file.is_damaged || one.prediction.is_fine()) continue;
      const bool is_bundled =
          file.owner && !contains(lowercase(inventory_.packages[*file.owner].name), "cupti");
      if (is_bundled && is_for_profiling(file)) one.set_aside = "it is loaded only for profiling";
      if (one.prediction.is_for_other_processor && has_own_processor.contains(file.owner)) {
        one.set_aside = "there are other files for this processor";
        one.has_alternative = true;
      }
    }
  }

  void set_aside_alternative_files() {
    std::map<std::pair<std::optional<std::size_t>, std::string>, std::vector<const InventoryFile*>> groups;
    for (const InventoryFile& file : inventory_.files) {
      if (file.was_named || file.is_damaged || file.kind == Contents::Kind::driver ||
          !file_verdict(file).set_aside.empty())
        continue;
      groups[{file.owner, without_versions(lowercase(file.path.native()))}].push_back(&file);
    }
    for (const auto& [key, group] : groups) {
      const InventoryFile* best = *std::ranges::min_element(group, [&](const auto* a, const auto* b) {
        return file_verdict(*b).prediction.is_worse_than(file_verdict(*a).prediction);
      });
      for (const InventoryFile* file : group) {
        if (file == best) continue;
        file_verdict(*file).set_aside = best->path.filename().string() + " is an alternative to it";
        file_verdict(*file).has_alternative = true;
      }
    }
  }

  // A package that is built for this GPU may have a library of kernels for others. The copies of NVIDIA's
  // libraries that it brings say nothing about its own code. And an extension module is a spare part only
  // beside another that has code, and only if the package can be imported without it.
  void set_aside_parts_for_other_gpus() {
    std::map<std::size_t, Coverage> of_own;
    std::map<std::size_t, Coverage> of_nvidias;
    std::set<std::size_t> has_serving_extension;
    for (const InventoryFile& file : inventory_.files) {
      if (!file.owner || !file_verdict(file).set_aside.empty()) continue;
      (is_nvidias(file) ? of_nvidias : of_own)[*file.owner] += file.coverage[machine_];
      if (file.loading != Loading::perhaps && !is_nvidias(file) && file.coverage[machine_].has_own_code())
        has_serving_extension.insert(*file.owner);
    }
    for (const InventoryFile& file : inventory_.files) {
      FileVerdict& one = file_verdict(file);
      if (!file.owner || file.was_named || !one.prediction.has_no_code_for_gpu || !one.set_aside.empty() ||
          is_indispensable(file))
        continue;
      const bool is_needed =
          file.loading == Loading::at_import ||
          (file.loading == Loading::with_extension && !has_serving_extension.contains(*file.owner));
      if (is_needed && !is_nvidias(file)) continue;
      if (of_own[*file.owner].has_own_code() || (is_nvidias(file) && of_nvidias[*file.owner].has_own_code()))
        one.set_aside = "the rest of its package has code for this GPU";
    }
  }

  void make_units() {
    for (const InventoryFile& file : inventory_.files) {
      const FileVerdict& one = file_verdict(file);
      if (!one.set_aside.empty()) continue;
      const Package* package = file.owner ? &inventory_.packages[*file.owner] : nullptr;
      const bool is_new = !package || unit_of_.emplace(package, result_.units.size()).second;
      if (is_new) result_.units.push_back({package, &file, one.prediction, {}, {}});
      PackageVerdict& unit = is_new ? result_.units.back() : result_.units[unit_of_.at(package)];
      unit.coverage += file.coverage[machine_];
      const bool is_as_bad_and_larger =
          !unit.prediction.is_worse_than(one.prediction) && file.modules > unit.file->modules;
      if (one.prediction.is_worse_than(unit.prediction) || is_as_bad_and_larger) {
        unit.file = &file;
        unit.prediction = one.prediction;
      }
    }
  }

  // The plugins for CUDA 12 and for CUDA 13 may be installed side by side.
  void set_aside_alternative_packages() {
    const auto kind_of = [](const PackageVerdict& unit) {
      return std::pair(unit.package->home, without_versions(comparable_name(unit.package->name)));
    };
    std::map<std::pair<Path, std::string>, const PackageVerdict*> best;
    for (const PackageVerdict& unit : result_.units) {
      const PackageVerdict** known =
          unit.package ? &best.try_emplace(kind_of(unit), &unit).first->second : nullptr;
      if (known && (*known)->prediction.is_worse_than(unit.prediction)) *known = &unit;
    }
    for (PackageVerdict& unit : result_.units) {
      if (!unit.package || unit.file->is_damaged || unit.file->was_named) continue;
      const PackageVerdict& other = *best.at(kind_of(unit));
      if (comparable_name(other.package->name) != comparable_name(unit.package->name) &&
          unit.prediction.is_worse_than(other.prediction))
        unit.set_aside = other.package->name + " is an alternative to it";
    }
  }

  std::vector<const Package*> required_by(const Package& package) const {
    std::vector<const Package*> required;
    for (const std::string& name :
         in_force_[static_cast<std::size_t>(&package - inventory_.packages.data())]) {
      const auto [first, last] = by_name_.equal_range(name);
      for (auto entry = first; entry != last; ++entry) {
        // pip's packages in a conda environment may require conda's.
        const Package* other = entry->second;
        if (package.home.native().starts_with(other->home.native())) required.push_back(other);
      }
    }
    return required;
  }

  // For each package below any of `tops`, the first of those that it is below. Each is visited once.
  // `stops_at_importable` leaves out what a program may use by itself, and all that is below it.
  std::map<const Package*, const Package*> all_below(const std::vector<const Package*>& tops,
                                                     bool stops_at_importable) const {
    std::map<const Package*, const Package*> above;
    for (const Package* top : tops) {
      for (std::vector<const Package*> pending{top}; !pending.empty();) {
        const std::vector<const Package*> next = required_by(*pending.back());
        pending.pop_back();
        for (const Package* other : next) {
          if (other != top && !(stops_at_importable && other->is_importable) &&
              above.emplace(other, top).second)
            pending.push_back(other);
        }
      }
    }
    return above;
  }

  // If a package was built for this GPU, assume that it avoids whatever its libraries cannot do there.
  void follow_requirements() {
    std::vector<const Package*> all;
    std::vector<const Package*> vouching;
    for (const PackageVerdict& unit : result_.units) {
      if (unit.package) all.push_back(unit.package);
      if (unit.package && unit.coverage.is_built_for_gpu() && unit.set_aside.empty() &&
          !unit.prediction.has_no_code_for_gpu)
        vouching.push_back(unit.package);
    }
    auto libraries = all_below(vouching, true);
    // Never excuse a library that a required framework needs.
    const std::set<const Package*> can_vouch(vouching.begin(), vouching.end());
    for (const auto& [below, top] : all_below(vouching, false)) {
      if (!below->is_importable || can_vouch.contains(below)) continue;
      for (const Package* its_own : required_by(*below)) libraries.erase(its_own);
    }
    const auto requirers = all_below(all, false);
    for (PackageVerdict& unit : result_.units) {
      unit.is_required = requirers.contains(unit.package);
      if (!libraries.contains(unit.package) || unit.file->was_named || !unit.set_aside.empty()) continue;
      const bool lacks_code = unit.prediction.has_no_code_for_gpu && !is_indispensable(*unit.file);
      if (lacks_code || unit.prediction.is_about_generated_ptx)
        unit.set_aside = libraries.at(unit.package)->name + ", which requires it, has code for this GPU";
    }
  }

  // Advice should name the package that the user chose, not its dependencies. That is a failing package that
  // requires them, or a project in tables/builds.cpp, even if the project's own code would run.
  void find_packages_asked_for() {
    std::vector<const Package*> tops;
    for (const bool is_required : {false, true}) {
      for (const PackageVerdict& unit : result_.units) {
        if (!unit.package || unit.is_required != is_required || !unit.set_aside.empty()) continue;
        const bool answers = project_of(*unit.package) ||
                             (!unit.prediction.is_fine() && !unit.package->name.starts_with("nvidia"));
        if (answers && !is_add_on(*unit.package)) tops.push_back(unit.package);
      }
    }
    const auto above = all_below(tops, false);
    for (PackageVerdict& unit : result_.units) {
      // A top may itself be below another, as cuda-bindings is below torch. Requirements can form a cycle.
      std::set<const Package*> seen{unit.package};
      for (auto top = above.find(unit.package); top != above.end() && seen.insert(top->second).second;
           top = above.find(top->second))
        unit.asked_for = top->second;
      for (const Package* top : unit.package && !unit.asked_for && is_add_on(*unit.package)
                                    ? required_by(*unit.package)
                                    : std::vector<const Package*>()) {
        if (project_of(*top)) unit.asked_for = top;
      }
    }
  }

  // The setting is of no use if another file would still fail with it.
  void offer_older_target_only_if_it_cures_all() {
    const bool cures_all = std::ranges::all_of(inventory_.files, [&](const InventoryFile& file) {
      const auto& [prediction, set_aside, has_alternative] = file_verdict(file);
      const auto unit = file.owner ? unit_of_.find(&inventory_.packages[*file.owner]) : unit_of_.end();
      return prediction.is_fine() || prediction.older_target_would_cure || !set_aside.empty() ||
             (unit != unit_of_.end() && !result_.units[unit->second].set_aside.empty());
    });
    const auto settle = [&](Prediction& prediction) {
      if (prediction.older_target_would_cure &= cures_all)
        prediction.remedy.append(" ").append(kOlderTargetAdvice);
    };
    for (FileVerdict& file : result_.files) settle(file.prediction);
    for (PackageVerdict& unit : result_.units) settle(unit.prediction);
  }

  const Inventory& inventory_;
  const std::vector<std::set<std::string>>& in_force_;
  std::size_t machine_;
  NodeVerdict result_;
  std::multimap<std::string, const Package*> by_name_;
  std::map<const Package*, std::size_t> unit_of_;
};

}  // namespace

std::string PackageVerdict::name() const {
  return package ? package->name + ' ' + package->version : file->path.string();
}

std::vector<NodeVerdict> decide_verdicts(const Inventory& inventory, std::size_t machines) {
  std::vector<NodeVerdict> node_verdicts;
  node_verdicts.reserve(machines);
  const std::vector<std::set<std::string>> in_force = requirements_in_force(inventory);
  for (std::size_t machine = 0; machine < machines; ++machine)
    node_verdicts.push_back(VerdictBuilder(inventory, in_force, machine).run());
  return node_verdicts;
}

}  // namespace cudashim::cli
