// The GPU nodes of a cluster, as its administrator can list them, with equal nodes gathered into pools.
#pragma once

#include "tools/cudashim/predict/machine.h"

namespace cudashim::cli {

struct Pool {
  // One for each kind of GPU that its nodes have. They share the driver and the processor.
  std::vector<Machine> machines;
  std::size_t nodes = 0;
  // Of the nodes whose names are known.
  std::vector<std::string> hosts = {};

  const MachineDriver& driver() const { return machines.front().driver; }
  std::vector<Arch> archs() const;
  // "A100", or "T4 and A100".
  std::string gpu_names() const;
  // "4 nodes with A100 and driver 535.104.05"
  std::string title() const;
  // Whether a compat package works on its nodes, and gives them at least this CUDA version.
  bool is_raised_by(const Release& package, CudaVersion cuda) const;
};

struct Fleet {
  // As the user has named it; "-" is standard input.
  std::string file;
  std::vector<Pool> pools = {};
  // A sentence for each line or node that could not be read.
  std::vector<std::string> unread = {};
  std::size_t nodes_without_gpu = 0;

  // Those of all pools, in their order.
  std::vector<Machine> machines() const;
  std::size_t nodes() const;
};

// nodes_file.cpp
// Reads the output of `kubectl get nodes -o json`, of nvidia-smi's CSV query, and of `doctor --json`, also
// joined from many nodes. It warns of what it cannot read. `processor` is for nodes that do not name theirs.
// Throws WrongUse if the file has no GPU node.
Fleet read_fleet(const std::string& file, const std::string& processor);

struct CompatNeed {
  const Pool* pool;
  CudaVersion cuda;
};

// The one package that meets the needs of the most nodes; null if none meets any. `check`, `matrix` and
// `compat install` all ask here.
const Release* compat_for_most(const std::vector<CompatNeed>& needs,
                               const std::function<bool(const Release&)>& is_allowed = {});

}  // namespace cudashim::cli
