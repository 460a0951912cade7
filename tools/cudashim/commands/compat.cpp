// `cudashim compat install`, `list` and `remove`.
#include <fmt/ranges.h>

#include <algorithm>
#include <iostream>
#include <nlohmann/json.hpp>

#include "loader/driver/candidates.h"
#include "loader/environment/environment.h"
#include "tools/cudashim/commands/commands.h"
#include "tools/cudashim/compat/package.h"
#include "tools/cudashim/compat/wanted.h"
#include "tools/cudashim/fleet/plan.h"
#include "tools/cudashim/support/terminal.h"

namespace cudashim::cli {
namespace {

Path store_for(const CompatOptions& options) {
  if (!options.prefix.empty())
    return compat_store_below(std::filesystem::absolute(options.prefix).lexically_normal());
  if (const auto own = users_compat_store()) return *own;
  throw std::runtime_error(
      "neither HOME nor XDG_DATA_HOME is set, so there is no default directory; give one with --prefix");
}

void install(const Context& context, const CompatOptions& options, const OpenStore& store,
             CompatPackage package) {
  package.directory = store.add(package.directory, std::string(kCompatPackageStem) + package.version.str());
  std::cout << "Installed " << package.title() << " in " << printable(package.directory.native()) << ".\n";
  if (const std::vector<std::string> missing = package.missing_companions(); !missing.empty()) {
    std::cout << "It lacks " << join(missing, ", ")
              << ", so compiling GPU code at run time may fail with error 221.\n"
              << "If that happens, install NVIDIA's own package, which is complete, with --from FILE.\n";
  }
  const auto is_its_store = [&](const Path& place) {
    return same_file(place, package.directory.parent_path());
  };
  if (std::ranges::any_of(compat_stores(context), is_its_store)) {
    if (const auto problem = why_untrusted_package(context.installation, package.directory))
      throw std::runtime_error("cudashim will not use the package until you correct the permissions of " +
                               *problem);
    std::cout << "cudashim now uses it, as a newer driver library, on every node whose driver and GPU can "
                 "take it.\n";
  } else {
    std::cout << "For cudashim to use it, add "
              << printable(std::filesystem::absolute(options.prefix).native())
              << " to CUDASHIM_SEARCH_PATH, or to search_path in cudashim.toml.\n";
  }
  if (context.settings.compat == CompatPolicy::off)
    std::cout
        << "Compat packages are turned off by CUDASHIM_COMPAT=off. Remove that setting to use this one.\n";
}

// Why an unpacked package is not the one that is wanted; nothing if it is.
std::optional<std::string> why_unwanted(const CompatPackage& package, const WantedVersion& wanted,
                                        const CompatTarget& target) {
  if (!wanted.matches(package.driver.cuda())) return "is not for the CUDA version that you asked for";
  const auto problem = why_unfit(package.driver.as_compat(), target);
  if (!problem) return std::nullopt;
  return fmt::format("cannot work: {}. {}. If it is meant for other nodes, name their driver with --driver",
                     *problem, other_cures(target));
}

// Installs the newest package on conda-forge that fits, unless it is installed already.
void download_fitting(const Context& context, const CompatOptions& options, const WantedVersion& wanted,
                      const CompatTarget& target) {
  const std::vector<const Release*> fitting = releases_to_get(wanted, target);
  // Our tables only estimate what a package supports, and lack new releases. So they only preselect.
  const auto may_fit = [&](const DriverVersion& version) {
    const bool is_past_table = version.branch() > releases().back().branch;
    return is_past_table ? wanted.is_any() || (wanted.major == releases().back().cuda.major && !wanted.minor)
                         : std::ranges::count(fitting, release_of_branch(version.branch())) > 0;
  };
  const auto fits = [&](const CompatPackage& package) {
    return may_fit(package.version) && !why_unwanted(package, wanted, target);
  };
  const OpenStore store(store_for(options));
  std::optional<CompatPackage> present;
  for (const CompatPackage& package : packages_of(store_for(options))) {
    if (fits(package) && (!present || package.version > present->version)) present = package;
  }
  const std::vector<DriverVersion> offered = compat_versions_on_conda_forge(store.scratch().path());
  std::vector<std::string> to_try;
  for (const DriverVersion& version : offered) {
    if (may_fit(version) && !(present && version <= present->version)) to_try.push_back(version.str());
  }
  // If the search gave nothing, conda's solver chooses, or explains what is wrong.
  if (offered.empty() && !present)
    to_try = {join(
        mapped(fitting, [](const Release* release) { return fmt::format("{}.*", release->branch); }), "|")};
  for (const std::string& version : to_try) {
    const Temporary download = store.scratch();
    const Temporary unpacked = store.scratch();
    download_compat(version, download.path());
    const CompatPackage package = unpack_compat(download.path() / "prefix", unpacked.path());
    if (fits(package)) return install(context, options, store, package);
  }
  if (!present) {
    throw std::runtime_error(fmt::format(
        "conda-forge has no package that fits, such as {}; it has the drivers [{}]. Instead, {}",
        fitting.back()->compat_package(), join(mapped(offered, &DriverVersion::str), ", "), by_hand()));
  }
  std::cout << "The " << present->title() << " is installed already, in "
            << printable(present->directory.native()) << ".\n";
}

// The package of the plan that `check --nodes` makes; null if that needs none.
const Release* planned_package(const Context& context, const CompatOptions& options, const Fleet& fleet) {
  const std::vector<Machine> machines = fleet.machines();
  Evaluation evaluation(context, {options.applications, {}, {}, {}}, machines);
  if (!options.applications.empty() && !evaluation.is_complete())
    throw std::runtime_error(
        "what you named with --for could not be read completely, so no package was chosen");
  return plan_for_fleet(context, fleet, evaluation).compat;
}

}  // namespace

int install_compat(const Context& context, const CompatOptions& options) {
  WantedVersion wanted = WantedVersion::parse(options.version);
  const std::optional<Fleet> fleet =
      options.nodes.empty() ? std::nullopt : std::optional(read_fleet(options.nodes, ""));
  CompatTarget target = fleet ? CompatTarget() : find_compat_target(context, options);
  const int status = fleet && !fleet->unread.empty() ? kProblem : kFine;
  const bool has_application = !options.applications.empty() || active_environment();
  if (fleet && has_application && wanted.is_any() && options.source.empty()) {
    if (const Release* package = planned_package(context, options, *fleet)) {
      wanted = {package->cuda.major, package->cuda.minor};
    } else if (!options.applications.empty()) {
      std::cout << "The plan needs no further compat package. `cudashim check --nodes` shows its steps.\n";
      return status;
    }
  }
  if (options.source.empty()) {
    if (fleet) target = choose_for_fleet(*fleet, wanted);
    if (!target.kernel_branch && wanted.is_any())
      throw WrongUse(
          "this node has no NVIDIA kernel module, so cudashim cannot choose a package. Give a CUDA version, "
          "or name the GPU nodes' driver with --driver");
    download_fitting(context, options, wanted, target);
    return status;
  }
  const OpenStore store(store_for(options));
  const Temporary unpacked = store.scratch();
  const CompatPackage package = unpack_compat(options.source, unpacked.path());
  if (const auto cuda = package.driver.cuda(); fleet && cuda && wanted.matches(cuda)) {
    wanted = {cuda->major, cuda->minor};
    target = choose_for_fleet(*fleet, wanted);
  }
  if (const auto problem = why_unwanted(package, wanted, target))
    throw std::runtime_error(fmt::format("the {} {}", package.title(), *problem));
  install(context, options, store, package);
  return status;
}

int list_compat(const Context& context, const CompatOptions& options, bool as_json) {
  Json listed = Json::array();
  for (const Path& store :
       options.prefix.empty() ? compat_stores(context) : std::vector{store_for(options)}) {
    for (const CompatPackage& package : packages_of(store)) {
      const auto cuda = package.driver.cuda();
      const std::vector<int> kernels = package.driver.as_compat().kernel_branches;
      listed.push_back({{"cuda", cuda ? Json(cuda->str()) : Json()},
                        {"version", package.version.str()},
                        {"kernels", kernels},
                        {"path", package.directory}});
      if (as_json) continue;
      std::cout << fmt::format("CUDA {:<5} driver {:<11} {}\n", cuda ? cuda->str() : "?",
                               package.version.str(), printable(package.directory.native()));
      if (!kernels.empty()) std::cout << fmt::format("  for kernel modules {}\n", fmt::join(kernels, ", "));
    }
  }
  if (as_json) print_json({{"format", 1}, {"packages", listed}});
  if (!as_json && listed.empty()) std::cout << "No compat package is installed.\n";
  return kFine;
}

int remove_compat(const CompatOptions& options) {
  const WantedVersion wanted = WantedVersion::parse(options.version);
  if (wanted.is_any()) throw WrongUse("name the CUDA version to remove; `cudashim compat list` shows them");
  const Path place = store_for(options);
  const OpenStore store(place);
  const SignalsHeld held;
  bool has_removed = false;
  for (const Path& directory : packages_in_store(place)) {
    // A damaged package must be removable too. Its name then tells its version.
    const auto version =
        DriverVersion::parse(directory.filename().string().substr(kCompatPackageStem.size()));
    const Release* release = version ? release_of_branch(version->branch()) : nullptr;
    const auto by_name = release ? std::optional(release->cuda) : std::nullopt;
    const auto package = CompatPackage::in(directory);
    if (!wanted.matches(package ? package->driver.cuda() : by_name)) continue;
    store.remove(directory);
    std::cout << "Removed " << printable(directory.native()) << ".\n";
    has_removed = true;
  }
  if (!has_removed)
    throw std::runtime_error(fmt::format("{1} has no compat package for CUDA {0}; see `cudashim compat list`",
                                         options.version, place.string()));
  return kFine;
}

}  // namespace cudashim::cli
