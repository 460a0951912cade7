// One application on many machines, for `matrix` and for a fleet.
//
// A project or an image may have other files for each processor. So there is an inventory for each processor,
// and every machine gets its verdict from its own.
#pragma once

#include <list>

#include "tools/cudashim/predict/verdict_output.h"

namespace cudashim::cli {

class Evaluation {
 public:
  // It warns of what could not be read.
  Evaluation(const Context& context, const Sources& sources, const std::vector<Machine>& all_machines);
  // The verdicts point into the inventories.
  Evaluation(const Evaluation&) = delete;
  Evaluation& operator=(const Evaluation&) = delete;

  bool is_complete() const;
  bool is_all_read() const;
  // True too if what is unread might use it.
  bool uses_cuda() const;
  // Whether everything works on every machine whose driver supports its GPU.
  bool is_fine_everywhere() const;
  // The notes, the images, and what is missing or unread, of all inventories together.
  Inventory remarks() const;
  Json remarks_json() const;
  Json cell_json(const Context& context, std::size_t index) const;

  // Names this package in every verdict that it would cure, in place of the one that suits that machine best.
  void prefer_compat(const Release& package);

  const std::vector<Machine>& machines;
  std::list<Inventory> inventories;
  // One for each machine.
  std::vector<NodeVerdict> verdicts;
};

}  // namespace cudashim::cli
