// What would become of a file's code on a machine. The plan and the lowering are the shim's own.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "loader/driver/driver_file.h"
#include "loader/image/compilers.h"
#include "loader/image/plan.h"
#include "loader/image/ptx_lowering.h"
#include "tools/cudashim/predict/contents.h"
#include "tools/cudashim/predict/machine.h"

namespace cudashim::cli {

struct Prediction {
  // From best to worst.
  enum class Verdict : std::uint8_t { runs, repair, compat, cannot };

  Verdict verdict = Verdict::runs;
  // The repair, or the cause.
  std::string reason;
  std::string package;
  std::string remedy;
  bool has_no_code_for_gpu = false;
};

std::string_view name_of(Prediction::Verdict verdict);

// What would be on the machine beside the file.
struct Surroundings {
  std::vector<Compiler> compilers;
  std::vector<DriverFile> compat_drivers;
  PtxPolicy policy = PtxPolicy::automatic;
};

// For one file and any number of machines, so that no PTX is read twice for one version.
class Predictor {
 public:
  Predictor(const Contents& contents, const Surroundings& surroundings)
      : contents_(contents), surroundings_(surroundings) {}

  Prediction predict(const Machine& machine);

 private:
  Prediction with_driver(CudaVersion cuda, Arch gpu);
  Prediction for_modules(const Target& target);
  Prediction for_module(const Image& module, const Target& target);
  Prediction for_newer_ptx(const Image& module, const Target& target, PtxIsa isa);
  std::optional<Obstacle> obstacle_in(const Image& module, const Target& target);
  Prediction for_driver_copy(const Machine& machine) const;

  const Contents& contents_;
  const Surroundings& surroundings_;
  std::map<std::pair<const char*, PtxIsa>, std::optional<Obstacle>> obstacles_;
};

}  // namespace cudashim::cli
