// What `cudashim selftest` tries on one GPU, and how it judges what comes back.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "loader/repair/compilers.h"
#include "tools/cudashim/selftest/trial.h"

namespace cudashim::cli {

// What the node has.
struct Equipment {
  // The CUDA version of the driver that the shim chooses.
  CudaVersion cuda;
  std::vector<Compiler> compilers;
  // A compat driver that may fit; empty if there is none.
  Path compat;
};

struct Case {
  std::string name;
  // Why this node cannot run the case; empty if it can.
  std::string why_skipped = {};
  Trial trial = {};
  Words expected = {};
  // The driver alone must refuse the PTX. Right numbers then prove that the shim has repaired it.
  bool is_repair = false;
  // The shim's settings for this case.
  EnvironmentChanges settings = {};
  // What the kernel must give as its CU_FUNC_ATTRIBUTE_PTX_VERSION.
  std::optional<int> reported_target = {};
};

std::vector<Case> cases_for(Arch gpu, const Equipment& equipment);

struct CaseReport {
  enum class Outcome : std::uint8_t { passed, failed, skipped };

  std::string name;
  Outcome outcome = Outcome::skipped;
  std::string detail;
  bool is_repair = false;
};

CaseReport judge_case(const Case& tried, const TrialResult& result);

}  // namespace cudashim::cli
