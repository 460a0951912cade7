// Gives choose_driver the real node, files and probes, and opens the cache only if it is needed. If a node
// that should have a GPU gets no usable driver, the search is made once more.
#include "loader/driver/decision.h"

#include <map>

#include "loader/driver/candidates.h"
#include "loader/driver/probe.h"
#include "loader/support/cache.h"
#include "loader/support/text.h"

namespace cudashim {
namespace {

std::optional<DriverVersion> cached_version(const Cache& cache, const Path& path) {
  const std::string name =
      "version-" + digest({real_path(path).native(), file_id(path).value_or(FileId{}).str()});
  if (const auto known = cache.load(name)) return DriverVersion::parse(*known);
  const MappedFile file(path);
  auto version = version_in_content(file.bytes());
  if (!file.bytes().empty()) cache.store(name, version ? version->str() : "");
  return version;
}

}  // namespace

std::vector<Path> Decision::library_directories(const void* caller) const {
  const ldso::Loader loader(caller);
  const Names on_path = loader.directories(loader.caller());
  std::vector<Path> directories(on_path.begin(), on_path.end());
  for (const CheckedCandidate& checked : choice.candidates) {
    if (checked.candidate.file.is_real())
      directories.push_back(real_path(checked.candidate.path).parent_path());
  }
  return directories;
}

Decision decide(const Context& context, const void* caller, const std::string& requested, bool stops_early) {
  const auto started = std::chrono::system_clock::now();
  // A healthy node never needs the cache, and so never gets its directory.
  std::optional<Cache> opened;
  const auto cache = [&]() -> const Cache& { return opened ? *opened : opened.emplace(context.settings); };
  const VersionSearch search_version = [&](const Path& path) {
    return context.settings.disable ? version_in_file(path) : cached_version(cache(), path);
  };
  // Without the shim, the first object that links the driver would have loaded it, by its own run paths.
  if (const void* linked = ldso::first_object_linking_driver()) caller = linked;

  std::map<Path, ProbeResult> probes;
  const auto look = [&] {
    Decision decision{inspect_node(), {}, {}};
    const auto named =
        stops_early ? named_candidate(decision.node, context.settings, search_version) : std::nullopt;
    Search search = named ? Search{{*named}, {}}
                          : find_candidates(decision.node, context,
                                            {ldso::Loader(caller), requested, stops_early}, search_version);
    decision.empty_compat_directories = std::move(search.empty_compat_directories);
    decision.choice = choose_driver(
        decision.node, context.settings, std::move(search.candidates), [&](const Candidate& candidate) {
          const auto [entry, is_new] = probes.try_emplace(candidate.path);
          if (is_new) entry->second = cached_probe(context, cache(), decision.node, candidate.path, started);
          return entry->second;
        });
    return decision;
  };
  Decision decision = look();
  // One failed read, as on a busy file server, must not cost a job its GPU.
  const CheckedCandidate* selected = decision.choice.selected();
  const bool has_failed = decision.node.expects_gpu() && !(selected && selected->usable());
  return has_failed ? look() : decision;
}

}  // namespace cudashim
