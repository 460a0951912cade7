// Tries every combination of the frameworks' builds, which are few. For each, it works out which CUDA version
// each pool would need, and which compat package would cover the most nodes that lack it.
#include "tools/cudashim/fleet/plan.h"

#include <map>

#include "loader/support/text.h"

namespace cudashim::cli {
namespace {

// A framework of the application that could be replaced by another build.
struct Framework {
  const Project& project;
  const Package& package;
  const Deployment* deployment;
  std::vector<const Package*> installed;
};

// One build or null for each framework. Null keeps the present one.
using BuildChoice = std::vector<const Build*>;

struct PoolNeed {
  CudaVersion cuda;
  // Why no driver would be enough; empty if one would.
  std::string obstacle;
};

struct Draft {
  BuildChoice builds;
  std::vector<PoolOutcome> outcomes = {};
  const Release* compat = nullptr;
  // Lower is better. It has the nodes that are not served, the compat packages, the other changes, and the
  // nodes that not even a newer driver would serve.
  std::array<std::size_t, 4> cost = {};
};

// "2.10" for "torch==2.10.*"
std::string version_of(const Build& build) {
  const std::string_view version = build.requirement.substr(build.requirement.find("==") + 2);
  return std::string(version.substr(0, version.find(".*")));
}

class Planner {
 public:
  Planner(const Context& context, const Fleet& fleet, const Evaluation& evaluation)
      : context_(context), fleet_(fleet), evaluation_(evaluation) {
    std::size_t first = 0;
    for (const Pool& pool : fleet.pools) {
      verdicts_of_pool_.push_back(std::span(evaluation.verdicts).subspan(first, pool.machines.size()));
      first += pool.machines.size();
    }
    for (const NodeVerdict& verdict : evaluation.verdicts) add_frameworks(verdict);
  }

  FleetPlan plan() const {
    Draft best = judge(BuildChoice(frameworks_.size()));
    // The frameworks of one environment share NVIDIA's libraries, so they must agree on the CUDA major
    // version.
    for (auto major = major_releases().rbegin(); major != major_releases().rend(); ++major)
      try_builds({}, major->number, best);
    FleetPlan plan{build_steps(best), best.compat, best.outcomes, {}, best.compat || best.cost[2] > 0};
    if (best.compat) plan.steps.push_back(compat_step(best));
    if (const auto setting = setting_step(best)) plan.steps.push_back(*setting);
    add_what_remains(best, plan);
    return plan;
  }

 private:
  void add_frameworks(const NodeVerdict& verdict) {
    // Each one multiplies the combinations.
    constexpr std::size_t kMostFrameworks = 6;
    for (const PackageVerdict& unit : verdict.units) {
      const Project* project = unit.package ? project_of(*unit.package) : nullptr;
      if (project && unit.package->manager == Package::Manager::pip &&
          knows_release_of(*project, *unit.package) && !framework_of(*unit.package) &&
          frameworks_.size() < kMostFrameworks)
        frameworks_.push_back({*project, *unit.package, verdict.deployment_of(unit),
                               installed_beside(*unit.package, verdict.packages)});
    }
  }

  // An index into the frameworks. A framework's add-ons belong to it too.
  std::optional<std::size_t> framework_of(const Package& package) const {
    for (std::size_t index = 0; index < frameworks_.size(); ++index) {
      const Framework& framework = frameworks_[index];
      const bool is_add_on = std::ranges::count(split(framework.project.add_ons, " "), package.name) > 0;
      if (package.home == framework.package.home && (project_of(package) == &framework.project || is_add_on))
        return index;
    }
    return std::nullopt;
  }

  bool has_change_in(const BuildChoice& builds, const Path& home) const {
    for (std::size_t index = 0; index < builds.size(); ++index) {
      if (builds[index] && frameworks_[index].package.home == home) return true;
    }
    return false;
  }

  // A new build brings its own release of whatever it requires.
  bool is_replaced(const Package& package, const Package* asked_for, const BuildChoice& builds) const {
    if (const auto index = framework_of(asked_for ? *asked_for : package); index && builds[*index])
      return true;
    return !asked_for && package.name.starts_with("nvidia") && has_change_in(builds, package.home);
  }

  // Whether the packages that stay would still work beside these builds.
  bool suits_the_rest(const BuildChoice& builds, int major) const {
    for (const Inventory& inventory : evaluation_.inventories) {
      std::map<const Package*, std::set<int>> runtimes;
      for (const InventoryFile& file : inventory.files) {
        const Package* package = file.owner ? &inventory.packages[*file.owner] : nullptr;
        if (!package || !has_change_in(builds, package->home) || is_replaced(*package, nullptr, builds))
          continue;
        if (file.runtime_major > 0 && (framework_of(*package) || !file.linked_runtime.empty()))
          runtimes[package].insert(file.runtime_major);
        // An extension of PyTorch is built for one release of it.
        for (std::size_t index = 0;
             index < builds.size() && !file.torch_imports.empty() && !framework_of(*package); ++index) {
          if (builds[index] && frameworks_[index].project.name == "torch") return false;
        }
      }
      if (std::ranges::any_of(runtimes, [&](const auto& entry) { return !entry.second.contains(major); }))
        return false;
    }
    for (std::size_t index = 0; index < builds.size(); ++index) {
      for (const Package* other :
           builds[index] ? frameworks_[index].installed : std::vector<const Package*>()) {
        const std::string bound = other->requirement_on(required_name(builds[index]->requirement));
        if (framework_of(*other) != index &&
            !satisfies(version_of(*builds[index]) + ".0", Requirement::parse(bound).specifiers))
          return false;
      }
    }
    return true;
  }

  void try_builds(BuildChoice builds, int major, Draft& best) const {
    if (builds.size() == frameworks_.size()) {
      if (Draft draft = judge(builds); draft.cost < best.cost && suits_the_rest(builds, major))
        best = std::move(draft);
      return;
    }
    const Project& project = frameworks_[builds.size()].project;
    builds.push_back(nullptr);
    try_builds(builds, major, best);
    for (const Build& build : project.builds) {
      builds.back() = &build;
      if (build.cuda_major == major) try_builds(builds, major, best);
    }
  }

  // The units that fail on a pool, and would still be there with these builds.
  template <class Visit>
  void for_each_failure(std::size_t pool, const BuildChoice& builds, Visit visit) const {
    for (std::size_t index = 0; index < verdicts_of_pool_[pool].size(); ++index) {
      const NodeVerdict& verdict = verdicts_of_pool_[pool][index];
      for (const PackageVerdict& unit : verdict.units) {
        if (!unit.set_aside.empty() || unit.prediction.is_fine()) break;
        if (!unit.package || !is_replaced(*unit.package, unit.asked_for, builds))
          visit(fleet_.pools[pool].machines[index], verdict, unit);
      }
    }
  }

  PoolNeed need_of(std::size_t pool, const BuildChoice& builds) const {
    PoolNeed need;
    for_each_failure(pool, builds, [&](const Machine&, const NodeVerdict&, const PackageVerdict& unit) {
      if (unit.prediction.needs) {
        need.cuda = std::max(need.cuda, unit.prediction.needs->cuda);
      } else if (need.obstacle.empty() && !unit.prediction.is_refused_by_runtime) {
        need.obstacle = unit.name() + ": " + unit.prediction.reason;
      }
    });
    for (const Machine& machine : fleet_.pools[pool].machines) {
      for (const Build* build : builds) {
        if (!build) continue;
        need.cuda = std::max(need.cuda, {build->cuda_major, 0});
        if (!has_code_for(*build, machine.gpu.arch))
          need.obstacle =
              fmt::format("{} has no code for {} GPUs", build->requirement, machine.gpu.arch.str());
        if (processor_of(machine) != "x86_64")
          need.obstacle = fmt::format("cudashim does not know whether {} has a build for {}",
                                      build->requirement, processor_of(machine));
      }
      if (const auto why = why_impossible(machine)) need.obstacle = *why;
    }
    return need;
  }

  Draft judge(const BuildChoice& builds) const {
    Draft draft{builds};
    std::vector<PoolNeed> needs;
    std::vector<CompatNeed> unmet;
    for (std::size_t pool = 0; pool < fleet_.pools.size(); ++pool) {
      const PoolNeed& need = needs.emplace_back(need_of(pool, builds));
      if (need.obstacle.empty() && need.cuda > fleet_.pools[pool].driver().cuda)
        unmet.push_back({&fleet_.pools[pool], need.cuda});
    }
    draft.compat = compat_for_most(unmet);
    for (std::size_t pool = 0; pool < fleet_.pools.size(); ++pool) {
      const PoolOutcome& outcome =
          draft.outcomes.emplace_back(outcome_of(fleet_.pools[pool], needs[pool], draft.compat));
      if (!outcome.is_served()) draft.cost[0] += fleet_.pools[pool].nodes;
      if (outcome.kind == PoolOutcome::Kind::unserved) draft.cost[3] += fleet_.pools[pool].nodes;
    }
    draft.cost[1] = draft.compat != nullptr;
    // Another index is one more thing to set up, and to mirror.
    for (const Build* build : builds) draft.cost[2] += !build ? 0U : 1U + !build->index.empty();
    return draft;
  }

  static PoolOutcome outcome_of(const Pool& pool, const PoolNeed& need, const Release* compat) {
    using enum PoolOutcome::Kind;
    if (!need.obstacle.empty()) return {unserved, nullptr, need.obstacle};
    if (need.cuda <= pool.driver().cuda) return {runs};
    if (compat && pool.is_raised_by(*compat, need.cuda)) return {runs_with_compat};
    const std::string reason = "it needs a driver for CUDA " + need.cuda.str();
    if (const Release* driver = driver_to_advise(*release_of(need.cuda), pool.archs()))
      return {needs_driver, driver, reason};
    return {unserved, nullptr, reason + ", and none supports its GPU"};
  }

  // The changes for one environment and one index are made together, so that the installer solves them at
  // once.
  std::vector<Cure> build_steps(const Draft& draft) const {
    Arch oldest_gpu{1000};
    for (std::size_t pool = 0; pool < fleet_.pools.size(); ++pool) {
      if (draft.outcomes[pool].kind != PoolOutcome::Kind::unserved)
        oldest_gpu = std::min(oldest_gpu, std::ranges::min(fleet_.pools[pool].archs()));
    }
    std::map<std::pair<Path, std::string_view>, std::vector<std::size_t>> groups;
    for (std::size_t index = 0; index < frameworks_.size(); ++index) {
      if (draft.builds[index])
        groups[{frameworks_[index].package.home, draft.builds[index]->index}].push_back(index);
    }
    std::vector<Cure> steps;
    for (const auto& [place, indexes] : groups) {
      PackageChange change{.installs = {}, .index = std::string(place.second)};
      const auto add_new = [](std::vector<std::string>& list, const std::vector<std::string>& more) {
        std::ranges::copy_if(more, std::back_inserter(list),
                             [&](const std::string& one) { return std::ranges::count(list, one) == 0; });
      };
      for (const std::size_t index : indexes) {
        const Framework& framework = frameworks_[index];
        const Cure cure = cure_by(*draft.builds[index], framework.project,
                                  {framework.package, framework.installed, {}, oldest_gpu, ""});
        add_new(change.installs, cure.change.installs);
        add_new(change.removes, cure.change.removes);
      }
      const Framework& first = frameworks_[indexes.front()];
      const auto name_of_framework = [&](std::size_t index) {
        return std::string(frameworks_[index].project.name);
      };
      const std::string text = fmt::format("use one build of {} on all nodes, for CUDA {}",
                                           join(mapped(indexes, name_of_framework), " and of "),
                                           draft.builds[indexes.front()]->cuda_major);
      steps.push_back(
          lasting_cure(package_cure(text, first.package, change), first.deployment, first.installed));
    }
    return steps;
  }

  const Deployment* isolated_image() const {
    for (const Deployment& deployment : evaluation_.inventories.front().deployments) {
      if (is_isolated_image(&deployment)) return &deployment;
    }
    return nullptr;
  }

  Cure compat_step(const Draft& draft) const {
    std::set<std::string> processors;
    for (std::size_t pool = 0; pool < fleet_.pools.size(); ++pool) {
      if (draft.outcomes[pool].kind != PoolOutcome::Kind::runs_with_compat) continue;
      processors.insert(processor_of(fleet_.pools[pool].machines.front()));
    }
    const std::string options = (fleet_.file == "-" ? "" : " --nodes " + shell_word(fleet_.file)) +
                                (isolated_image() ? kCompatForImage : "");
    Cure cure =
        compat_cure(*draft.compat, draft.compat->cuda.str(),
                    {.branch = {}, .command = context_.installation.command(), .node_options = options});
    if (isolated_image()) cure = as_dockerfile_lines(cure);
    if (processors != std::set{processor_of({})})
      cure.text += ", on a machine with each of these processors: " +
                   join({processors.begin(), processors.end()}, ", ");
    return cure;
  }

  // A compat driver is of no use while the setting rules it out. Nothing if the setting can stay.
  std::optional<Cure> setting_step(const Draft& draft) const {
    const Deployment* image = isolated_image();
    const CompatPolicy policy = image ? image->compat : context_.settings.compat;
    bool needs_preferred = false;
    for (std::size_t pool = 0; pool < fleet_.pools.size(); ++pool) {
      needs_preferred |= draft.outcomes[pool].kind == PoolOutcome::Kind::runs_with_compat &&
                         fleet_.pools[pool].driver().cuda.major == draft.compat->cuda.major;
      for (const NodeVerdict& verdict : verdicts_of_pool_[pool]) {
        needs_preferred |= std::ranges::any_of(verdict.units, [](const PackageVerdict& unit) {
          return unit.set_aside.empty() && unit.prediction.needs_compat_preferred;
        });
      }
    }
    if (needs_preferred ? policy == CompatPolicy::prefer : !draft.compat || policy != CompatPolicy::off)
      return std::nullopt;
    return cure_by_setting(needs_preferred ? "CUDASHIM_COMPAT=prefer" : "CUDASHIM_COMPAT=auto",
                           image != nullptr);
  }

  // What is to be said about pools that the builds alone do not serve, and about an image.
  void add_what_remains(const Draft& draft, FleetPlan& plan) const {
    bool is_refused = false;
    std::set<std::string> advised;
    for (std::size_t pool = 0; pool < fleet_.pools.size(); ++pool) {
      for_each_failure(pool, draft.builds,
                       [&](const Machine& machine, const NodeVerdict& verdict, const PackageVerdict& unit) {
                         is_refused |= unit.prediction.is_refused_by_runtime;
                         const Package* root = unit.asked_for ? unit.asked_for : unit.package;
                         if (unit.prediction.is_refused_by_runtime ||
                             (root && framework_of(*root) && !unit.prediction.wanted_library))
                           return;
                         // The pools come oldest driver first, so this asks for the build that would serve
                         // the most.
                         const std::vector<Cure> cures =
                             make_advisor(context_, machine, false).cures_for(unit, verdict);
                         if (!cures.empty() && !cures.front().compat &&
                             advised.insert(cures.front().text).second && advised.size() <= 3)
                           plan.unverified.push_back(cures.front());
                       });
      for (const NodeVerdict& verdict : verdicts_of_pool_[pool]) {
        plan.needs_cudashim |= std::ranges::any_of(verdict.units, [](const PackageVerdict& unit) {
          return unit.set_aside.empty() && unit.prediction.verdict == Prediction::Verdict::repair;
        });
        if (!verdict.is_complete && plan.outcomes[pool].is_served())
          plan.outcomes[pool] = {PoolOutcome::Kind::unknown, nullptr,
                                 "what was read would run, but some files could not be read"};
      }
    }
    if (const Deployment* image = isolated_image();
        image && std::exchange(plan.needs_cudashim, false) && !image->is_baked)
      plan.steps.push_back(cure_by_baking());
    if (is_refused) plan.steps.push_back(cure_for_refused_image());
  }

  const Context& context_;
  const Fleet& fleet_;
  const Evaluation& evaluation_;
  std::vector<std::span<const NodeVerdict>> verdicts_of_pool_;
  std::vector<Framework> frameworks_;
};

}  // namespace

FleetPlan plan_for_fleet(const Context& context, const Fleet& fleet, Evaluation& evaluation) {
  FleetPlan plan = Planner(context, fleet, evaluation).plan();
  if (plan.compat) evaluation.prefer_compat(*plan.compat);
  return plan;
}

std::vector<std::size_t> deciding_machines(const Fleet& fleet, const Evaluation& evaluation) {
  std::vector<std::size_t> deciding;
  std::size_t index = 0;
  for (const Pool& pool : fleet.pools) {
    std::size_t& worst = deciding.emplace_back(index);
    for (const std::size_t end = index + pool.machines.size(); index < end; ++index) {
      if (evaluation.verdicts[index].prediction().is_worse_than(evaluation.verdicts[worst].prediction()))
        worst = index;
    }
  }
  return deciding;
}

}  // namespace cudashim::cli
