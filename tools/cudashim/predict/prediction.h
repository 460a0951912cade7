// Whether the GPU code of one file would run on a machine. It uses the shim's own planner and lowering.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "loader/advice/gpu_code.h"
#include "tools/cudashim/predict/contents.h"
#include "tools/cudashim/predict/machine.h"

namespace cudashim::cli {

struct Prediction {
  enum class Verdict : std::uint8_t { runs, repair, compat, cannot };

  Verdict verdict = Verdict::runs;
  // The repair, or the cause.
  std::string reason;
  std::string remedy;
  // The compat package that would make it run.
  const Release* compat = nullptr;
  // The oldest driver that would make it run.
  const Release* needs = nullptr;
  // Forms of PTX that cudashim does not know, and that no compiler was there to check.
  std::vector<UnknownForm> unverified = {};
  bool has_no_code_for_gpu = false;
  // It has no code for the GPU, but would run with CUDASHIM_RETARGET=older.
  bool older_target_would_cure = false;
  // CUDA_FORCE_PTX_JIT is set, so a build with machine code is not the cure.
  bool is_forced_to_ptx = false;
  // A newer driver would not help.
  bool is_local = false;
  bool is_for_other_processor = false;
  // It is a compiler that no longer makes code for the GPU.
  bool has_dropped_gpu = false;
  // The file is a compiler, and the verdict matters only if a program compiles kernels with it.
  bool is_about_generated_ptx = false;
  // It is a container image that NVIDIA's runtime does not start there.
  bool is_refused_by_runtime = false;
  // Its repair is a compat driver that is used only with CUDASHIM_COMPAT=prefer.
  bool needs_compat_preferred = false;
  // What its package has to be installed with, such as "torch==2.9.0".
  std::string wanted_requirement = {};
  std::optional<WantedLibrary> wanted_library = {};

  bool is_fine() const { return verdict == Verdict::runs || verdict == Verdict::repair; }
  // Of two that need a newer driver, the one that needs the later is worse.
  bool is_worse_than(const Prediction& other) const;
  // Keeps the worse of the two. Two repairs are both kept.
  void combine(const Prediction& next);

  static Prediction of(const Explanation& fault);
  static Prediction repair(std::string how) { return {Verdict::repair, std::move(how), {}}; }
  static Prediction cannot(std::string why, std::string remedy = {}) {
    return {Verdict::cannot, std::move(why), std::move(remedy)};
  }
};

std::string_view name_of(Prediction::Verdict verdict);

// For one file and any number of machines, so that no PTX is read twice for one version.
class Predictor {
 public:
  Predictor(const Contents& contents, const NodeSetup& setup, Toolchain& toolchain)
      : contents_(contents), setup_(setup), toolchain_(toolchain), retarget_(setup.retarget) {}

  Prediction predict(const Machine& machine);
  const Coverage& coverage(Arch gpu);

 private:
  Prediction predict_as_set(const Machine& machine);
  RepairRequest request_for(const Image& module, const Target& target);
  std::optional<Prediction> without_code(Arch gpu);
  Prediction with_cure(const Machine& machine, Prediction failure);
  std::optional<Prediction> with_compat_at_hand(const Machine& machine, const Prediction& failure);
  bool is_cured_by(const Release& release, Arch gpu);
  Prediction with_driver(CudaVersion cuda, Arch gpu, bool has_jit_library = true);
  Prediction for_modules(const Target& target);
  Prediction for_module(const Image& module, const Target& target);
  Prediction for_generated_ptx(CudaVersion compiler, const Target& target);
  Prediction for_driver_copy(const Machine& machine) const;

  const Contents& contents_;
  const NodeSetup& setup_;
  Toolchain& toolchain_;
  RetargetPolicy retarget_;
  Lowerings lowerings_{Lowerings::Keep::findings, toolchain_.cache_opener()};
  std::map<Arch, Coverage> coverage_;
};

}  // namespace cudashim::cli
