// Made with mkdtemp. Before it is removed its owner gets every permission back, since an unpacked tree may
// have read-only directories.
#include "tools/cudashim/support/scratch.h"

#include <cstdlib>
#include <system_error>

namespace cudashim::cli {

Scratch::Scratch() {
  std::string name = std::filesystem::temp_directory_path() / "cudashim-XXXXXX";
  if (!mkdtemp(name.data())) throw std::system_error(errno, std::generic_category(), "cannot make " + name);
  path_ = real_path(name);
}

Scratch::~Scratch() {
  open_up();
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

void Scratch::open_up() const {
  namespace fs = std::filesystem;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(path_, error); !error && entry != fs::end(entry);
       entry.increment(error)) {
    std::error_code ignored;
    if (!entry->is_symlink(ignored))
      fs::permissions(entry->path(), fs::perms::owner_all, fs::perm_options::add, ignored);
  }
}

}  // namespace cudashim::cli
