// Whether each extension of PyTorch finds its symbols in the PyTorch beside it. One that was built for
// another release fails at its import, on any node.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "tools/cudashim/predict/inventory.h"

namespace cudashim::cli {

class TorchSymbols {
 public:
  // `file` is the index in the inventory, if it has one. Files of other kinds are ignored.
  void add(const Path& name, const Path& path, const Contents& contents, std::optional<std::size_t> file);
  // Once every file has its owner.
  void fail_misfits(Inventory& inventory) const;

 private:
  // Hashes, since PyTorch has a hundred thousand long names.
  std::vector<std::size_t> defined_;
  std::map<std::size_t, std::vector<std::string>> imported_;
};

}  // namespace cudashim::cli
