// Which machines a command is asked about: this node, or one that --driver and --gpu describe.
#pragma once

#include <string>
#include <vector>

#include "tools/cudashim/doctor/examination.h"
#include "tools/cudashim/predict/machine.h"

namespace cudashim::cli {

struct Question {
  // One for each kind of GPU. None if this node cannot run CUDA at all, and then `diagnosis` says why.
  std::vector<Machine> machines;
  Surroundings surroundings;
  Diagnosis diagnosis;
};

// An empty driver or GPU stands for this node's. Throws WrongUse.
Question ask(const Context& context, const std::string& driver, const std::string& gpu);

// One for each kind.
std::vector<MachineGpu> gpus_of(const Examination& node);

}  // namespace cudashim::cli
