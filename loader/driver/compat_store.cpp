// Where `cudashim compat install` keeps packages, and so where the shim looks for them.
#include "loader/driver/candidates.h"

#include <algorithm>

#include "loader/support/text.h"
#include "tables/directories.h"

namespace cudashim {
namespace {

constexpr const char* kBelowData = "cudashim/compat/" CUDASHIM_MACHINE;

}  // namespace

Path compat_store_below(const Path& prefix) { return prefix / "share" / kBelowData; }

std::optional<Path> users_compat_store() {
  const auto data = xdg_directory("XDG_DATA_HOME", ".local/share");
  return data ? std::optional(*data / kBelowData) : std::nullopt;
}

std::vector<Path> compat_stores(const Context& context) {
  std::vector<Path> stores;
  const auto add = [&](const Path& store) {
    if (std::ranges::count(stores, store) == 0) stores.push_back(store);
  };
  if (const auto own = users_compat_store()) add(*own);
  add(compat_store_below(context.installation.prefix));
  add(compat_store_below("/usr/local"));
  for (const Path& prefix : context.settings.search_path) add(compat_store_below(prefix));
  return stores;
}

std::vector<Path> packages_in_store(const Path& store) {
  return mapped(list_directory(store, kCompatPackageStem),
                [&](const std::string& name) { return store / name; });
}

// Whoever can write the package, or a directory of ours above it, chooses what every job loads.
std::optional<std::string> why_untrusted_package(const Installation& installation, const Path& package) {
  const Path store = package.parent_path();
  for (const Path& directory : {package, store, store.parent_path(), store.parent_path().parent_path()}) {
    const Fd opened(open(directory.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    if (const auto problem = installation.why_not_users_own(directory, opened))
      return directory.string() + ": " + *problem;
  }
  return std::nullopt;
}

std::vector<Path> installed_compat_packages(const Context& context) {
  std::vector<Path> packages;
  for (const Path& store : compat_stores(context)) {
    for (Path& package : packages_in_store(store)) {
      // Naming a directory vouches for it, as it does for any driver there.
      const bool is_named = std::ranges::any_of(context.settings.search_path, [&](const Path& prefix) {
        return compat_store_below(prefix) == store;
      });
      const auto problem = is_named ? std::nullopt : why_untrusted_package(context.installation, package);
      if (problem) {
        context.log.warn({event::kSettingIgnored, "ignoring a compat package because of " + *problem});
      } else {
        packages.push_back(std::move(package));
      }
    }
  }
  return packages;
}

}  // namespace cudashim
