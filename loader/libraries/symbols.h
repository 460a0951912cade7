// Which symbols the system loader would fail to find for a load, told from the files.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "loader/ldso/load.h"
#include "loader/support/elf_file.h"

namespace cudashim {

struct MissingSymbol {
  const ldso::Member* user;
  // The library of NVIDIA's that should have it, or null.
  const ldso::Member* provider;
  std::string name;
};

class SymbolCheck {
 public:
  // In this process, whatever is global counts too.
  explicit SymbolCheck(bool is_in_process) : is_in_process_(is_in_process) {}

  // For each user, the first that each of NVIDIA's libraries lacks. Unless `binds_now`, a function that is
  // only called does not stop a load.
  std::vector<MissingSymbol> missing_from_nvidia(const ldso::Load& load, bool binds_now);
  bool lacks_any(const ldso::Load& load, bool binds_now);

  bool defines(const Path& file, std::string_view symbol);
  std::size_t count_in(const Path& file) { return definitions_of(file).symbols.size(); }

 private:
  struct Definitions {
    // Sorted hashes, since a framework has hundreds of thousands.
    std::vector<std::size_t> symbols;
    std::vector<std::string> versions;
    bool is_unread = true;
  };

  const Definitions& definitions_of(const Path& file);
  void add_missing(const ldso::Load& load, const ldso::Member& user, bool binds_now, bool only_nvidias,
                   std::vector<MissingSymbol>& found);

  bool is_in_process_;
  std::map<Path, Definitions> definitions_;
};

}  // namespace cudashim
