// Collects the symbols in PyTorch's C++ namespaces that files define and import. An extension that imports
// one which no file defines is predicted to fail on every machine.
#include "tools/cudashim/predict/extensions.h"

#include <algorithm>

#include "loader/advice/findings.h"
#include "loader/support/elf_file.h"

namespace cudashim::cli {
namespace {

bool is_torch_library(std::string_view name) {
  return name.starts_with("libtorch") || name.starts_with("libc10");
}

// By its C++ namespace.
bool is_torch_symbol(std::string_view symbol) {
  if (!symbol.starts_with("_ZN")) return false;
  symbol.remove_prefix(symbol.starts_with("_ZNK") ? 4 : 3);
  return symbol.starts_with("3c10") || symbol.starts_with("2at") || symbol.starts_with("5torch");
}

}  // namespace

void add_torch_symbols(const Contents& contents, std::optional<std::size_t> file, Inventory& inventory) {
  const bool links_torch = std::ranges::any_of(contents.needed, is_torch_library);
  if (!links_torch && !is_torch_library(contents.name.filename().native())) return;
  const bool is_torchs_own = contains(contents.name.parent_path().native(), "torch/lib");
  const ElfFile elf(contents.name);
  // An extension's other libraries may define some of them too.
  for (const ElfFile::Symbol& symbol : elf.dynamic_symbols()) {
    if (!is_torch_symbol(symbol.name)) continue;
    if (symbol.defined) inventory.torch_exports.push_back(std::hash<std::string_view>()(symbol.name));
    if (!symbol.defined && !symbol.weak && file && !is_torchs_own)
      inventory.files[*file].torch_imports.emplace_back(symbol.name);
  }
}

void fail_other_torch(Inventory& inventory) {
  const auto torch = std::ranges::find_if(inventory.packages, [](const Package& package) {
    return package.name == "torch" || package.name == "pytorch";
  });
  std::vector<std::size_t> defined = std::exchange(inventory.torch_exports, {});
  if (torch == inventory.packages.end() || defined.empty()) return;
  std::ranges::sort(defined);
  for (InventoryFile& file : inventory.files) {
    const std::vector<std::string>& symbols = file.torch_imports;
    const auto missing = std::ranges::find_if(symbols, [&](std::string_view symbol) {
      return !std::ranges::binary_search(defined, std::hash<std::string_view>()(symbol));
    });
    if (missing == symbols.end()) continue;
    const std::string asked = file.owner ? inventory.packages[*file.owner].requirement_on("torch") : "";
    Prediction misfit = Prediction::of(words::other_torch(asked, torch->version, *missing));
    if (asked.starts_with("torch==")) misfit.wanted_requirement = asked;
    // This replaces any other verdict, because the import fails with every driver.
    for (Prediction& prediction : file.predictions) prediction = misfit;
  }
}

}  // namespace cudashim::cli
