// A driver's linker refuses machine code from a newer minor version, although its loader would take it.
// nvJitLink can finish such a link, but needs every input, and the one that the driver refuses may be the
// last. So a copy of each is kept for as long as the link lives.
#pragma once

#include <cuda.h>

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "loader/repair/compile_job.h"
#include "shim/hooks/jit_options.h"
#include "shim/hooks/repair.h"

namespace cudashim::hooks {

class Link {
 public:
  explicit Link(const JitOptions& options) : options_(options) {}

  const JitOptions& options() const { return options_; }
  // Once true, the driver's own link state is no longer used.
  bool is_taken_over() const { return is_taken_over_; }

  // False for what nvJitLink could not be given: LTO input, which has a format of its own in each, and
  // what is plainly the caller's mistake.
  static bool can_keep(CUjitInputType type, std::string_view bytes);

  // Each takes the driver's outcome, and gives the caller's result.
  CUresult added(CUjitInputType type, const char* name, std::string_view bytes, const JitOptions& options,
                 Outcome outcome);
  CUresult added_by_driver_alone(CUresult result);
  CUresult completed(CUresult result, void** cubin, std::size_t* size);

  // For each input that the driver has taken, with the targets that were lowered in it.
  void note_targets(const Image& image, OriginalTargets targets);
  bool has_lowered_target() const { return !original_targets_.empty(); }
  // Has the finished link's kernels report their original target, or fails it if they have no common one.
  CUresult with_original_targets(CUresult result, void* const* cubin, const std::size_t* size) const;

 private:
  std::optional<Arch> gpu() const;
  // Calls `finish` for each linker that the planner names until one does not throw, or explains why none
  // serves.
  template <class Finish>
  CUresult with_nvjitlink(Outcome outcome, Finish finish);

  JitOptions options_;
  std::vector<CodeInput> inputs_;
  OriginalTargets original_targets_;
  bool has_any_input_ = false;
  bool has_unlike_targets_ = false;
  // False if an input could not be kept.
  bool is_complete_ = true;
  bool has_recompiled_ = false;
  bool is_taken_over_ = false;
  // The driver's error that nvJitLink is to make good.
  CUresult refusal_ = CUDA_SUCCESS;
  // The results, by the number of inputs. Each is the caller's until the link is destroyed.
  std::map<std::size_t, std::string> cubins_;
};

}  // namespace cudashim::hooks
