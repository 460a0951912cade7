// Whether each extension of PyTorch finds its symbols in the PyTorch beside it. One that was built for
// another release fails at its import, on any node.
#pragma once

#include "tools/cudashim/predict/inventory.h"

namespace cudashim::cli {

// `file` is the index in the inventory, if it has one. Files that have nothing to do with PyTorch are
// ignored.
void add_torch_symbols(const Contents& contents, std::optional<std::size_t> file, Inventory& inventory);
// Once every file has its owner.
void fail_other_torch(Inventory& inventory);

}  // namespace cudashim::cli
