#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "loader/support/files.h"

namespace cudashim {

// Where the system loader looks on behalf of one loaded object.
class LoaderPath {
 public:
  // `caller` is any address inside that object; null stands for the main program.
  explicit LoaderPath(const void* caller);

  // The files of this name that are present, in the loader's order.
  std::vector<Path> find(std::string_view name) const;
  // The one that it would try to load, which may be broken.
  std::optional<Path> pick(std::string_view name) const;

  std::vector<Path> directories() const;

 private:
  std::vector<Path> before_cache_;
  std::vector<Path> after_cache_;
};

// The file that is loaded at an address, or nothing.
std::optional<Path> file_at(const void* address);

// An address in the first loaded object that links a library of this name, or null.
const void* first_object_needing(std::string_view name);

// Up to `reach` bytes to either side of an address, within its loaded segment; empty if it is in none.
std::string_view loaded_bytes_around(const char* address, std::size_t reach);

}  // namespace cudashim
