// Which of a package's files are loaded when the package is imported. Such a file is never excused for having
// no code for a GPU, whatever the package's other files have.
#pragma once

#include <map>

#include "tools/cudashim/predict/inventory.h"

namespace cudashim::cli {

struct Extension {
  Path path;
  // The inventory's files among itself and the libraries that it links, directly or not.
  std::vector<std::size_t> files;
};

// Follows links by the libraries' names, since the files may not be where they will run.
class LibraryLinks {
 public:
  // `file` is the index in the inventory, if it has one.
  void add(const Contents& contents, std::optional<std::size_t> file);
  std::vector<Extension> extensions_with_gpu_code() const;

 private:
  struct Library {
    Path path;
    std::vector<std::string> needed;
    std::optional<std::size_t> file;
    bool is_extension;
  };

  std::vector<Library> libraries_;
  std::multimap<std::string, std::size_t> by_name_;
};

// Reads the import statements of a package's Python files, and runs none of them.
class PythonImports {
 public:
  Loading loading_of(const Path& extension);

 private:
  void read_module(const Path& module, const Path& top);

  // Each module by its path without a suffix, and whether importing the package always imports it.
  std::map<Path, bool> is_always_imported_;
};

}  // namespace cudashim::cli
