// What follows from a fleet's pools alone, whatever is to run on them.
#include "tools/cudashim/fleet/fleet.h"

#include "loader/node/compat.h"
#include "tools/cudashim/support/terminal.h"

namespace cudashim::cli {

std::vector<Arch> Pool::archs() const {
  return mapped(machines, [](const Machine& machine) { return machine.gpu.arch; });
}

std::string Pool::gpu_names() const {
  return join(mapped(machines, [](const Machine& machine) { return machine.gpu.name; }), " and ");
}

std::string Pool::title() const {
  return fmt::format("{} with {} and driver {}", counted(nodes, "node"), gpu_names(), driver().name);
}

bool Pool::is_raised_by(const Release& package, CudaVersion cuda) const {
  return machines.front().gpu.takes_compat && package.cuda >= cuda &&
         is_known_to_fit(package, driver().branch, archs());
}

std::vector<Machine> Fleet::machines() const {
  std::vector<Machine> all;
  for (const Pool& pool : pools) all.insert(all.end(), pool.machines.begin(), pool.machines.end());
  return all;
}

std::size_t Fleet::nodes() const {
  std::size_t count = 0;
  for (const Pool& pool : pools) count += pool.nodes;
  return count;
}

const Release* compat_for_most(const std::vector<CompatNeed>& needs,
                               const std::function<bool(const Release&)>& is_allowed) {
  const Release* best = nullptr;
  std::size_t most = 0;
  for (const Release* package : compat_packages()) {
    std::size_t nodes = 0;
    for (const auto& [pool, cuda] : needs) nodes += pool->is_raised_by(*package, cuda) ? pool->nodes : 0;
    if (nodes > most && (!is_allowed || is_allowed(*package)))
      std::tie(best, most) = std::pair(package, nodes);
  }
  return best;
}

}  // namespace cudashim::cli
