// Results that are slow to come by, shared between a user's processes and across nodes.
//
// An entry is one file, named by the hash of its key, and holds "cudashim-cache-1", the checksum of
// its name and value, and the value. It is renamed into place, so readers need no lock, on NFS either.
// Anything that fails the format or the checksum is a miss.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "loader/support/files.h"
#include "loader/support/settings.h"

namespace cudashim {

class Cache {
 public:
  struct Entry {
    std::string name;
    std::uint64_t size;
    std::int64_t used_at;
  };

  // Takes the first directory that this user alone can write. With none, every lookup is a miss.
  explicit Cache(const Settings& settings);

  // Empty when there is none.
  const Path& directory() const { return path_; }

  std::optional<std::string> load(const std::string& name) const;
  void store(const std::string& name, std::string_view value) const;

  // Of the processes that ask at once, one calls `make` and the others wait for its result, for
  // `patience` at most. `make` returns nothing for a result that must not be kept.
  std::optional<std::string> load_or_make(const std::string& name, std::chrono::seconds patience,
                                          const std::function<bool(std::string_view)>& is_current,
                                          const std::function<std::optional<std::string>()>& make) const;

  // Marks that this process relies on an entry while `work` runs. The mark stays behind only if it dies.
  void with_crash_mark(const std::string& name, const std::function<void()>& work) const;
  // Whether a process has died while it relied on this entry.
  bool has_crash_mark(const std::string& name) const;
  void forget_abandoned(const std::string& name) const;

  std::vector<Entry> entries() const;
  bool remove(const Entry& entry) const;

 private:
  std::vector<std::string> entry_names() const;
  std::vector<Entry> describe(std::vector<std::string> names) const;
  void trim(const std::string& newest) const;

  Path path_;
  Fd directory_;
  std::uint64_t size_limit_;
};

// cache_directory.cpp
// Where the cache may be. It holds code that will run, so nobody else must be able to write there.
// Whether this user owns it, and alone can write it.
bool is_private(const Fd& file);

// The first private one of `configured`, or else the user's own, and the temporary ones. Both are empty if
// there is none. Access should go through the descriptor, so that nobody can swap it after the check.
std::pair<Path, Fd> open_cache_directory(const Path& configured);

}  // namespace cudashim
