// The files on this node that might serve as the driver library, libcuda.so.1. choice.h ranks them.
//
// The system loader takes the first that it finds, which may be the toolkit's stub or a version that does not
// fit the kernel module. So the search also covers places off the loader's path, such as compat packages.
#pragma once

#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "loader/driver/driver_file.h"
#include "loader/ldso/loader.h"
#include "loader/node/node.h"
#include "loader/support/context.h"

namespace cudashim {

// One file, however many names lead to it.
struct Candidate {
  static constexpr int kOffLoaderPath = std::numeric_limits<int>::max();

  Path path;
  DriverFile file;
  // Its place in the order in which the system loader would try files.
  int loader_rank = kOffLoaderPath;
  bool forced = false;  // CUDASHIM_DRIVER
  bool is_loaded = false;
  bool in_search_path = false;
  bool in_compat_directory = false;
  // WSL's or Jetson's own.
  bool is_platforms_own = false;
};

struct Search {
  // The system loader's candidates come first, in its order.
  std::vector<Candidate> candidates;
  std::vector<Path> empty_compat_directories;
};

bool is_compat_directory(const Path& directory);

// The library that CUDASHIM_DRIVER names, if it is one that could be loaded. Looks nowhere else.
std::optional<Candidate> named_candidate(const Node& node, const Settings& settings,
                                         const VersionSearch& search_version);

// Those in CUDASHIM_SEARCH_PATH and the compat stores, which every node gets.
std::vector<Candidate> candidates_asked_for(const Context& context);

struct SearchRequest {
  const ldso::Loader& loader;
  // The name or path that the application gave to dlopen, if any.
  std::string name;
  // Where the loader's first file is the kernel module's own driver, only compat drivers are looked for.
  bool stops_early = false;
};

Search find_candidates(const Node& node, const Context& context, const SearchRequest& request,
                       const VersionSearch& search_version);
// Only those that the system loader would see.
std::vector<Candidate> candidates_on_loader_path(const Node& node, const SearchRequest& request);

// compat_store.cpp
// Each package is a directory of this name and its driver's version, so a new one never changes the files of
// a running job.
inline constexpr std::string_view kCompatPackageStem = "cuda-compat-";

// One home may serve nodes of several architectures, so each has a store of its own.
Path compat_store_below(const Path& prefix);
std::optional<Path> users_compat_store();

// The user's, the installation's, that of /usr/local, and those below CUDASHIM_SEARCH_PATH.
std::vector<Path> compat_stores(const Context& context);

std::vector<Path> packages_in_store(const Path& store);
std::optional<std::string> why_untrusted_package(const Installation& installation, const Path& package);
// Those of every store, less any that a stranger could have written.
std::vector<Path> installed_compat_packages(const Context& context);

}  // namespace cudashim
