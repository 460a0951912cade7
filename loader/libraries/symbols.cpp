// Checks each file's imports, and their symbol versions, against what the files of the load define. Each
// file's definitions are read once and kept as hashes.
#include "loader/libraries/symbols.h"

#include <dlfcn.h>

#include <algorithm>

#include "tables/libraries.h"

namespace cudashim {
namespace {

// By the import's version, or else by how its name starts.
const ldso::Member* nvidia_provider(const ElfFile::Import& import, const ldso::Member& user,
                                    const ldso::Load& load) {
  const NvidiaLibrary* by_name = library_with_symbol(import.symbol.data());
  for (const char* name : user.file.headers.links.needed) {
    const NvidiaLibrary* library = find_nvidia_library(name);
    if (library && (import.source.empty() ? library == by_name : import.source == name))
      return load.find(name);
  }
  return nullptr;
}

}  // namespace

const SymbolCheck::Definitions& SymbolCheck::definitions_of(const Path& file) {
  const auto [entry, is_new] = definitions_.try_emplace(file);
  Definitions& found = entry->second;
  if (!is_new) return found;
  const ElfFile elf(file);
  for (const ElfFile::Symbol& symbol : elf.dynamic_symbols()) {
    found.is_unread = false;
    if (symbol.defined) found.symbols.push_back(std::hash<std::string_view>()(symbol.name));
  }
  std::ranges::sort(found.symbols);
  for (const std::string_view version : elf.defined_versions()) found.versions.emplace_back(version);
  return found;
}

bool SymbolCheck::defines(const Path& file, std::string_view symbol) {
  return std::ranges::binary_search(definitions_of(file).symbols, std::hash<std::string_view>()(symbol));
}

void SymbolCheck::add_missing(const ldso::Load& load, const ldso::Member& user, bool binds_now,
                              bool only_nvidias, std::vector<MissingSymbol>& found) {
  const ElfFile elf(user.file.path);
  std::optional<std::set<std::string_view>> bound_at_load;
  std::set<const ldso::Member*> too_old;
  for (const ElfFile::Import& import : elf.imports()) {
    const ldso::Member* provider = nvidia_provider(import, user, load);
    if ((only_nvidias && !(provider && provider->file.is_usable())) || too_old.contains(provider)) continue;
    const auto may_define = [&](const ldso::Member& member) {
      // A file that has lost its sections proves no fault, and no cure. A loaded one may be gone by now.
      const char* path = member.file.path;
      const bool is_silent = member.file.is_usable() && *path && definitions_of(path).is_unread;
      return is_silent ? only_nvidias || !is_present(path) : defines(path, import.symbol);
    };
    const ldso::Member* source = import.source.empty() ? nullptr : load.find(import.source.data());
    const auto& versions = definitions_of(source ? source->file.path : "").versions;
    if (versions.empty() || std::ranges::count(versions, import.version) > 0) {
      if ((provider && may_define(*provider)) || std::ranges::any_of(load.members(), may_define)) continue;
      if (is_in_process_ && dlsym(ldso::program_map(), import.symbol.data())) continue;
      if (!bound_at_load) bound_at_load = elf.imports_bound_at_load(binds_now || elf.links().binds_now);
      if (!bound_at_load->contains(import.symbol)) continue;
    }
    too_old.insert(provider);
    found.push_back({&user, provider, std::string(import.symbol)});
  }
}

std::vector<MissingSymbol> SymbolCheck::missing_from_nvidia(const ldso::Load& load, bool binds_now) {
  std::vector<MissingSymbol> found;
  for (const ldso::Member& user : load.members()) {
    if (!user.file.is_loaded && std::ranges::any_of(user.file.headers.links.needed, find_nvidia_library))
      add_missing(load, user, binds_now, true, found);
  }
  return found;
}

bool SymbolCheck::lacks_any(const ldso::Load& load, bool binds_now) {
  std::vector<MissingSymbol> found;
  for (const ldso::Member& user : load.members()) {
    if (!user.file.is_loaded && definitions_of(user.file.path).is_unread) return true;
    if (!user.file.is_loaded && found.empty()) add_missing(load, user, binds_now, false, found);
  }
  return !found.empty();
}

}  // namespace cudashim
