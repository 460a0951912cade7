// `cudashim cache`: counts or removes what the cache holds, such as compiled modules and probe results.
#include <iostream>

#include "loader/support/cache.h"
#include "tools/cudashim/commands/commands.h"

namespace cudashim::cli {

int cache(const Context& context, bool clear) {
  const Cache store(context.settings);
  if (store.directory().empty()) {
    std::cout << "There is no cache. Either CUDASHIM_CACHE_SIZE is 0, or cudashim found no directory that "
                 "only you can write; you can name one in CUDASHIM_CACHE_DIR.\n";
    return kFine;
  }
  std::size_t modules = 0;
  std::size_t others = 0;
  std::uint64_t bytes = 0;
  for (const Cache::Entry& entry : store.entries()) {
    if (clear && !store.remove(entry) && errno != ENOENT) {
      throw std::system_error(errno, std::generic_category(),
                              "cannot remove " + (store.directory() / entry.name).string());
    }
    ++(entry.name.starts_with("code-") ? modules : others);
    bytes += entry.size;
  }
  std::cout << printable(store.directory().native()) << (clear ? ": removed " : ": ")
            << counted(modules, "compiled module") << " and " << counted(others, "other result") << ", "
            << (bytes + 1023) / 1024 << " KiB";
  if (!clear) std::cout << " of " << context.settings.cache_size / 1024 << " KiB";
  std::cout << '\n';
  return kFine;
}

}  // namespace cudashim::cli
