// Collects the system loader's files first, then those that the settings and compat stores add, those in the
// usual driver directories, and toolkits' compat packages. Names that lead to one inode become one candidate.
#include "loader/driver/candidates.h"

#include <algorithm>
#include <climits>
#include <map>
#include <set>

#include "loader/environment/environment.h"
#include "loader/support/text.h"
#include "tables/directories.h"

namespace cudashim {
namespace {

// Resolving a whole path takes a look-up for each of its parts, and only the last ones tell anything.
Path follow_last_link(Path path) {
  constexpr int kMostLinks = 40;
  std::string target(PATH_MAX, '\0');
  for (int links = 0; links < kMostLinks; ++links) {
    const ssize_t length = readlink(path.c_str(), target.data(), target.size());
    if (length <= 0) break;
    path = path.parent_path() / target.substr(0, static_cast<std::size_t>(length));
  }
  return path.filename().native().find_first_not_of('.') == std::string::npos ? real_path(path) : path;
}

// With the true names of the file and of its directory.
Path resolved(const Path& path) {
  const Path file = follow_last_link(path);
  return follow_last_link(file.parent_path()) / file.filename();
}

class Collector {
 public:
  Collector(const Node& node, VersionSearch search_version)
      : node_(node), search_version_(std::move(search_version)) {}

  // The reference lasts until the next call.
  Candidate& add(const Path& given) {
    std::error_code ignored;
    const Path path = given.is_absolute() ? given : std::filesystem::absolute(given, ignored);
    const auto id = file_id(path);
    const auto [known, is_new] = index_of_.emplace(id ? id->str() : path.string(), found_.size());
    if (is_new) found_.emplace_back().candidate.path = path;

    Found& found = found_[known->second];
    const Path real = resolved(path);
    // Apptainer mounts one file under each of its names, so any of them may carry the version.
    if (!found.named) found.named = version_in_name(real);
    Candidate& candidate = found.candidate;
    candidate.in_compat_directory |= is_compat_directory(real.parent_path());
    candidate.is_platforms_own |= !candidate.in_compat_directory && node_.platform.is_own_driver(path, real);
    return candidate;
  }

  // In the loader's order, behind a driver that is loaded already.
  void add_loaders_files(const std::vector<Path>& files) {
    if (const char* loaded = ldso::file_of_loaded_driver()) add_from_loader(loaded).is_loaded = true;
    for (const Path& file : files) add_from_loader(file);
  }

  // False if it holds no driver file.
  bool add_directory(const Path& directory, bool in_search_path = false) {
    bool any = false;
    for (const std::string& name : list_directory(directory, "libcuda.so")) {
      if (name.find_first_not_of("0123456789.", std::size("libcuda.so") - 1) != std::string::npos) continue;
      add(directory / name).in_search_path |= in_search_path;
      any = true;
    }
    return any;
  }

  void add_asked_for(const Context& context) {
    for (const Path& directory : context.settings.search_path) {
      add_directory(directory, true);
      for (const char* below : kCompatSubdirectories) add_directory(directory / below, true);
    }
    for (const Path& package : installed_compat_packages(context)) add_directory(package, true);
  }

  // A system directory holds thousands of files, so it is listed only if it shows signs of a driver.
  void glance_at(const Path& directory) {
    if (!glanced_at_.insert(directory.native()).second) return;
    const auto id = file_id(directory);
    if (!id || !glanced_at_.insert(id->str()).second) return;
    const bool shows_signs = is_present(directory / "libcuda.so.1") || is_present(directory / "libcuda.so") ||
                             is_present(directory / "libcuda.so.1.1") ||
                             (node_.kernel && is_present(directory / ("libcuda.so." + node_.kernel->str())));
    if (shows_signs) add_directory(directory);
  }

  bool starts_with_native_driver() {
    const auto kernel = node_.comparable_kernel();
    return kernel && !found_.empty() && found_[0].named == kernel &&
           inspected(found_[0]).file.version == kernel;
  }

  std::vector<Candidate> inspect_all() {
    std::vector<Candidate> candidates = mapped(found_, [&](Found& found) { return inspected(found); });
    std::ranges::stable_sort(candidates, {}, &Candidate::loader_rank);
    return candidates;
  }

 private:
  struct Found {
    Candidate candidate;
    std::optional<DriverVersion> named;
    bool is_inspected = false;
  };

  Candidate& add_from_loader(const Path& path) {
    Candidate& candidate = add(path);
    candidate.loader_rank = std::min(candidate.loader_rank, next_rank_++);
    return candidate;
  }

  const Candidate& inspected(Found& found) const {
    if (!std::exchange(found.is_inspected, true))
      found.candidate.file = inspect_driver_file(found.candidate.path, found.named, search_version_);
    return found.candidate;
  }

  const Node& node_;
  VersionSearch search_version_;
  std::vector<Found> found_;
  std::map<std::string, std::size_t> index_of_;
  // By name, and by identity.
  std::set<std::string> glanced_at_;
  int next_rank_ = 0;
};

std::vector<Path> loader_files(const SearchRequest& request, bool in_default_directories) {
  const auto& [loader, name, stops_early] = request;
  std::vector<Path> files;
  if (const char* path = loader.expand(name.c_str(), loader.caller());
      contains(name, "/") && is_present(path))
    files.emplace_back(path);
  for (const char* its_name : {"libcuda.so", "libcuda.so.1"}) {
    if (name != its_name && equal(its_name, "libcuda.so")) continue;
    for (const char* file : loader.find(its_name, in_default_directories)) files.emplace_back(file);
  }
  return files;
}

}  // namespace

bool is_compat_directory(const Path& directory) {
  return contains(directory.filename().native(), "compat") || directory.filename() == "lib.real";
}

std::optional<Candidate> named_candidate(const Node& node, const Settings& settings,
                                         const VersionSearch& search_version) {
  if (settings.driver.empty()) return std::nullopt;
  Collector collector(node, search_version);
  collector.add(settings.driver).forced = true;
  Candidate named = collector.inspect_all().front();
  return named.file.is_loadable() ? std::optional(std::move(named)) : std::nullopt;
}

std::vector<Candidate> candidates_asked_for(const Context& context) {
  const Node any_node;
  Collector collector(any_node, {});
  collector.add_asked_for(context);
  return collector.inspect_all();
}

std::vector<Candidate> candidates_on_loader_path(const Node& node, const SearchRequest& request) {
  Collector collector(node, version_in_file);
  collector.add_loaders_files(loader_files(request, true));
  return collector.inspect_all();
}

Search find_candidates(const Node& node, const Context& context, const SearchRequest& request,
                       const VersionSearch& search_version) {
  const Settings& settings = context.settings;
  Search search;
  Collector collector(node, search_version);
  const std::vector<Path> files = loader_files(request, !request.stops_early);
  collector.add_loaders_files(files);
  if (request.stops_early && !collector.starts_with_native_driver())
    return find_candidates(node, context, {request.loader, request.name, false}, search_version);

  if (!settings.driver.empty()) collector.add(settings.driver).forced = true;
  collector.add_asked_for(context);
  if (!request.stops_early) {
    for (const Path& file : files) {
      collector.glance_at(file.parent_path());
      collector.glance_at(resolved(file).parent_path());
    }
    for (const char* directory : request.loader.directories(request.loader.caller()))
      collector.glance_at(directory);
    for (const char* directory : kDriverDirectories) collector.glance_at(directory);
  }
  for (const Path& prefix : toolkit_prefixes(request.loader.caller().origin)) {
    bool any = false;
    for (const char* below : kCompatSubdirectories) any |= collector.add_directory(prefix / below);
    if (!any && is_present(prefix / "compat")) search.empty_compat_directories.push_back(prefix / "compat");
  }
  search.candidates = collector.inspect_all();
  return search;
}

}  // namespace cudashim
