// `cudashim compat install`, `list` and `remove`.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iostream>
#include <nlohmann/json.hpp>

#include "loader/driver/candidates.h"
#include "tools/cudashim/commands/commands.h"
#include "tools/cudashim/compat/package.h"
#include "tools/cudashim/compat/wanted.h"
#include "tools/cudashim/support/terminal.h"

namespace cudashim::cli {
namespace {

Path store_for(const CompatOptions& options) {
  if (!options.prefix.empty())
    return compat_store_below(std::filesystem::absolute(options.prefix).lexically_normal());
  if (const auto own = users_compat_store()) return *own;
  throw std::runtime_error("neither HOME nor XDG_DATA_HOME is set; name a place with --prefix");
}

void print_installed(const Context& context, const CompatOptions& options, const CompatPackage& package) {
  std::cout << "Installed " << package.title() << " in " << printable(package.directory.native()) << ".\n";
  if (const std::vector<std::string> missing = package.missing_companions(); !missing.empty()) {
    std::cout << "It lacks " << join(missing, ", ")
              << ", so compiling GPU code at run time may fail with error 221.\n"
              << "NVIDIA's own package is complete, and --from takes it.\n";
  }
  const std::vector<Path> searched = compat_stores(context);
  const auto is_its_store = [&](const Path& store) {
    return same_file(store, package.directory.parent_path());
  };
  if (std::ranges::any_of(searched, is_its_store)) {
    if (const auto problem = why_untrusted_package(context.installation, package.directory))
      throw std::runtime_error("it will not be used yet, for " + *problem);
    std::cout << "cudashim now uses it on every node that it fits.\n";
  } else {
    std::cout << "For cudashim to use it, add "
              << printable(std::filesystem::absolute(options.prefix).native())
              << " to CUDASHIM_SEARCH_PATH, or to search_path in cudashim.toml.\n";
  }
  if (context.settings.compat == CompatPolicy::off) std::cout << "First unset CUDASHIM_COMPAT=off.\n";
}

// Checks a package in a scratch directory, and moves it into the store.
void add_to_store(const Context& context, const CompatOptions& options, const WantedVersion& wanted,
                  const Destination& destination, const OpenStore& store, CompatPackage package) {
  if (!wanted.matches(package.driver.cuda()))
    throw std::runtime_error(
        fmt::format("that is the {}, and not for CUDA {}", package.title(), options.version));
  if (const auto problem = why_unfit(package.driver.as_compat(), destination)) {
    throw std::runtime_error(
        fmt::format("the {} cannot work: {}. {}; for other nodes than this, give --driver", package.title(),
                    *problem, other_cures(destination)));
  }
  package.directory = store.add(package.directory, std::string(kCompatPackageStem) + package.version.str());
  print_installed(context, options, package);
}

// Installs the newest package on conda-forge that fits, unless one as new is there.
void download_fitting(const Context& context, const CompatOptions& options, const WantedVersion& wanted,
                      const Destination& destination) {
  const std::vector<const Release*> fitting = releases_to_get(wanted, destination);
  // The tables only guess at what a package supports, and end somewhere. The package itself knows.
  const auto may_fit = [&](const DriverVersion& version) {
    const bool is_past_table = version.branch() > releases().back().branch;
    return is_past_table ? wanted.is_any() || (wanted.major == releases().back().cuda.major && !wanted.minor)
                         : std::ranges::count(fitting, release_of_branch(version.branch())) > 0;
  };
  const auto fits = [&](const CompatPackage& package) {
    return may_fit(package.version) && wanted.matches(package.driver.cuda()) &&
           !why_unfit(package.driver.as_compat(), destination);
  };
  const OpenStore store(store_for(options));
  const std::vector<CompatPackage> installed = packages_of(store_for(options));
  const CompatPackage* present = nullptr;
  for (const CompatPackage& package : installed) {
    if (fits(package) && (!present || package.version > present->version)) present = &package;
  }
  const std::vector<DriverVersion> offered = compat_versions_on_conda_forge(store.scratch().path());
  std::vector<std::string> to_try;
  for (const DriverVersion& version : offered) {
    if (may_fit(version) && !(present && version <= present->version)) to_try.push_back(version.str());
  }
  // Then the solver chooses, or says what is wrong.
  if (offered.empty() && !present)
    to_try = {join(
        mapped(fitting, [](const Release* release) { return fmt::format("{}.*", release->branch); }), "|")};
  for (const std::string& version : to_try) {
    const Temporary download = store.scratch();
    const Temporary unpacked = store.scratch();
    download_compat(version, download.path());
    const CompatPackage package = unpack_compat(download.path() / "prefix", unpacked.path());
    if (fits(package)) return add_to_store(context, options, wanted, destination, store, package);
  }
  if (!present) {
    throw std::runtime_error(fmt::format(
        "conda-forge has none that fits, such as {}; it has the drivers [{}]. So {}",
        fitting.back()->compat_package(), join(mapped(offered, &DriverVersion::str), ", "), kByHand));
  }
  std::cout << "The " << present->title() << " is installed already, in "
            << printable(present->directory.native()) << ".\n";
}

}  // namespace

int install_compat(const Context& context, const CompatOptions& options) {
  const WantedVersion wanted = WantedVersion::parse(options.version);
  const Destination destination = find_destination(context, options);
  if (!options.source.empty()) {
    if (!is_present(options.source))
      throw std::runtime_error(fmt::format("cannot install {}: there is no such file", options.source));
    const OpenStore store(store_for(options));
    add_to_store(context, options, wanted, destination, store,
                 unpack_compat(options.source, store.scratch().path()));
    return kFine;
  }

  if (!destination.kernel_branch && wanted.is_any())
    throw WrongUse("this node has no NVIDIA kernel module; name a CUDA version, or the nodes' with --driver");
  download_fitting(context, options, wanted, destination);
  return kFine;
}

int list_compat(const Context& context, const CompatOptions& options) {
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
      if (options.as_json) continue;
      std::cout << fmt::format("CUDA {:<5} driver {:<11} {}\n", cuda ? cuda->str() : "?",
                               package.version.str(), printable(package.directory.native()));
      if (!kernels.empty()) std::cout << fmt::format("  for kernel modules {}\n", fmt::join(kernels, ", "));
    }
  }
  if (options.as_json) print_json({{"format", 1}, {"packages", listed}});
  if (!options.as_json && listed.empty()) std::cout << "No compat package is installed.\n";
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
    // By its name, so that a damaged one can go too.
    const auto version =
        DriverVersion::parse(directory.filename().string().substr(kCompatPackageStem.size()));
    const Release* release = version ? release_of_branch(version->branch()) : nullptr;
    const auto package = CompatPackage::in(directory);
    if (!wanted.matches(package ? package->driver.cuda()
                                : (release ? std::optional(release->cuda) : std::nullopt)))
      continue;
    store.remove(directory);
    std::cout << "Removed " << printable(directory.native()) << ".\n";
    has_removed = true;
  }
  if (!has_removed)
    throw std::runtime_error(
        fmt::format("no compat package for CUDA {} is in {}", options.version, place.string()));
  return kFine;
}

}  // namespace cudashim::cli
