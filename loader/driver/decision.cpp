// Gives choose_driver the real node, files and probes, and opens the cache only if it is needed. If a node
// that should have a GPU gets no usable driver, the search is made once more.
#include "loader/driver/decision.h"

#include <climits>
#include <map>

#include "loader/driver/candidates.h"
#include "loader/driver/probe.h"
#include "loader/libraries/runtimes.h"
#include "loader/support/cache.h"
#include "loader/support/text.h"

namespace cudashim {
namespace {

std::optional<DriverVersion> cached_version(const Cache& cache, const Path& path) {
  const std::string name =
      "version-" + digest({real_path(path).native(), file_id(path).value_or(FileId{}).str()});
  if (const auto known = cache.load(name)) return DriverVersion::parse(*known);
  auto version = version_in_file(path);
  // A file that could not be read has not been seen to lack a version.
  if (open_regular(path.c_str())) cache.store(name, version ? version->str() : "");
  return version;
}

// The system loader as it would search for the driver without the shim: by the run paths of the first library
// that links the driver, or else by those of the caller.
struct LoaderForRequest : ldso::Loader {
  explicit LoaderForRequest(const DriverRequest& request,
                            const void* linked = ldso::first_object_linking_driver())
      : Loader(linked && !request.is_for_a_library() ? linked : request.caller),
        driver_name(request.is_for_the_driver_itself() ? request.name : "") {
    if (!request.is_for_a_library()) return;
    ldso::Load load(*this, ldso::loaded_objects(arena()), request.name);
    const ldso::Member* member = load.next();
    while (member && !equal(member->name, kDriverSoname)) member = load.next();
    if (member) ask_as(load.members()[member->user].asker);
  }

  // If the program has named it.
  std::string driver_name;
};

int major_needed_by_environment(const Settings& settings) {
  InstalledLibraries installed(settings, ldso::NewProgram{});
  return runtime_major_of_environment(installed);
}

}  // namespace

std::vector<Path> Decision::library_directories(const Path& file) const {
  // By the file's headers, since asking glibc would take its lock.
  const ldso::Loader loader(nullptr);
  const Names on_path = loader.directories(
      file.empty() ? loader.caller() : loader.asker_for(loader.pick(file.c_str(), {}), loader.caller()));
  std::vector<Path> directories(on_path.begin(), on_path.end());
  for (const CheckedCandidate& checked : choice.candidates) {
    if (checked.candidate.file.is_real())
      directories.push_back(real_path(checked.candidate.path).parent_path());
  }
  return directories;
}

Decision decide_as_system_loader(const DriverRequest& request) {
  const LoaderForRequest loader(request);
  const Node node = inspect_node();
  return {
      node, choose_as_system_loader(node, candidates_on_loader_path(node, {loader, loader.driver_name})), {}};
}

Decision decide(const Context& context, const DecisionOptions& options) {
  if (context.settings.mode != Mode::on) return decide_as_system_loader(options.request);
  const auto started = std::chrono::system_clock::now();
  // A healthy node never needs the cache, and so never gets its directory.
  std::optional<Cache> opened;
  const auto cache = [&]() -> const Cache& { return opened ? *opened : opened.emplace(context.settings); };
  const VersionSearch search_version = [&](const Path& path) { return cached_version(cache(), path); };
  std::optional<int> needed;
  const NeededMajor needed_major = [&] {
    if (!needed)
      needed = options.needed_major ? options.needed_major() : major_needed_by_environment(context.settings);
    return *needed;
  };

  std::map<Path, ProbeResult> probes;
  const auto look = [&] {
    Decision decision{inspect_node(), {}, {}};
    const auto named =
        options.stops_early ? named_candidate(decision.node, context.settings, search_version) : std::nullopt;
    const LoaderForRequest loader(options.request);
    Search search = named
                        ? Search{{*named}, {}}
                        : find_candidates(decision.node, context,
                                          {loader, loader.driver_name, options.stops_early}, search_version);
    // A search that has run out of memory may have missed the driver.
    if (loader.arena().has_run_out()) throw std::bad_alloc();
    decision.empty_compat_directories = std::move(search.empty_compat_directories);
    decision.choice = choose_driver(
        decision.node, context.settings, std::move(search.candidates),
        [&](const Candidate& candidate) {
          const auto [entry, is_new] = probes.try_emplace(candidate.path);
          if (is_new) entry->second = cached_probe(context, cache(), decision.node, candidate.path, started);
          return entry->second;
        },
        needed_major);
    return decision;
  };
  Decision decision = look();
  // One failed read, as on a busy file server, must not cost a job its GPU.
  const CheckedCandidate* selected = decision.choice.selected();
  const bool has_failed = decision.node.expects_gpu() && !(selected && selected->usable());
  return has_failed ? look() : decision;
}

std::optional<CudaVersion> newest_cuda_on_offer(const Context& context, const void* caller) {
  return decide(context, {.request = {.caller = caller}, .needed_major = [] { return INT_MAX; }})
      .choice.cuda();
}

}  // namespace cudashim
