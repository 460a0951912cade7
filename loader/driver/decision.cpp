#include "loader/driver/decision.h"

#include "loader/driver/candidates.h"
#include "loader/driver/dynamic_section.h"
#include "loader/driver/probe.h"
#include "loader/support/cache.h"
#include "loader/support/digest.h"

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
  std::vector<Path> directories = LoaderPath(caller).directories();
  for (const Judged& judged : choice.candidates) {
    if (judged.candidate.file.is_real())
      directories.push_back(real_path(judged.candidate.path).parent_path());
  }
  return directories;
}

Decision decide(const Context& context, const void* caller, const std::string& requested) {
  const auto started = std::chrono::system_clock::now();
  // A healthy node never needs the cache, and so never gets its directory.
  std::optional<Cache> opened;
  const auto cache = [&]() -> const Cache& { return opened ? *opened : opened.emplace(context.settings); };

  // Without the shim, the first object that links the driver would have loaded it, by its own run paths.
  if (const void* linked = first_object_linking_driver()) caller = linked;
  Node node = inspect_node();
  Search search = find_candidates(node, context.settings, LoaderPath(caller), requested,
                                  [&](const Path& path) { return cached_version(cache(), path); });
  Choice choice = choose_driver(
      node, context.settings, std::move(search.candidates),
      [&](const Candidate& c) { return cached_probe(context, cache(), node, c.path, started); });
  return {std::move(node), std::move(choice), std::move(search.empty_compat_directories)};
}

}  // namespace cudashim
