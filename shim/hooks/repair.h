// What every loading call shares: pass the image on if the driver can take it; else try the steps that the
// planner gives; else let the driver refuse the original, and explain.
#pragma once

#include <cuda.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "loader/repair/toolchain.h"
#include "shim/hooks/driver.h"
#include "shim/hooks/jit_options.h"
#include "shim/hooks/original_targets.h"

namespace cudashim::hooks {

enum class Use : std::uint8_t { module, library, link };

struct Load {
  Use use;
  Image image;
  JitOptions options;
  // The driver's answer, if it has been given the original already.
  std::optional<CUresult> refusal;
};

struct Outcome {
  CUresult result = CUDA_SUCCESS;
  // What the driver took in the original's place.
  std::shared_ptr<Replacement> replacement = {};
  // Why the original is refused and could not be repaired; empty if the shim has nothing to add.
  std::string explanation = {};
  // What to say if a replacement with unknown forms fails after all.
  std::string doubt = {};
  // Whether a compiler could have helped.
  bool wants_compiler = false;
  // The caller may be trying its modules in turn. Then the explanation is no warning, or only if none of them
  // loads.
  enum class Voice : std::uint8_t { warning, warning_if_last, detail } voice = Voice::warning;
  OriginalTargets original_targets = {};
  // Under CUDASHIM_OBSERVE. It has been logged, so a later failure of this code is no news.
  bool would_be_repaired = false;
};

// Calls the driver, with the original if the replacement is null.
using Submit = std::function<CUresult(const Replacement*)>;

Outcome submit_with_repair(const Load& load, const Submit& submit);

// In the caller's error log, and once on stderr.
void explain(const Outcome& outcome, const JitOptions& options);

// Whether an error may be about the code, rather than about memory, contexts or arguments.
inline bool is_about_code(CUresult result) {
  return result == CUDA_ERROR_INVALID_IMAGE || result == CUDA_ERROR_INVALID_PTX ||
         result == CUDA_ERROR_JIT_COMPILER_NOT_FOUND || result == CUDA_ERROR_UNSUPPORTED_PTX_VERSION ||
         result == CUDA_ERROR_INVALID_SOURCE || result == CUDA_ERROR_UNKNOWN;
}

// The caller's part once the driver has taken something, such as keeping the replacement.
using Keep = std::function<void(Outcome&)>;

// submit_with_repair, explain, and then `keep`.
CUresult submit_and_explain(Use use, const Image& image, const JitArguments& arguments,
                            std::optional<CUresult> refusal, const Submit& submit, const Keep& keep);

// The same with a short way through: a process may pass here for thousands of fatbins that need nothing.
// That way skips `keep`.
template <class Call, class KeepCall>
CUresult load_with_repair(Use use, const Image& image, const JitArguments& arguments, const Call& submit,
                          const KeepCall& keep) {
  std::optional<CUresult> refusal;
  // Options would have to be saved first, for a second attempt.
  if (const Target* target = known_node_target();
      target && arguments.count == 0 && !may_need_repair(image, *target)) {
    const CUresult result = submit(nullptr);
    if (!is_about_code(result)) return result;
    refusal = result;
  }
  // By reference, so that nothing is allocated.
  return submit_and_explain(use, image, arguments, refusal, std::cref(submit), std::cref(keep));
}

// With the compilers of the application's environment. `hint` is an address in the application's code.
Toolchain toolchain_for(const void* hint);

// missing_code.cpp
// The file that an image lies in; empty for one that was made in memory.
std::string file_holding(const Image& image);
// Whether that file was built for the GPU, going by all its modules. It is read once.
bool is_built_for(const std::string& file, Arch gpu);
RetargetRules retarget_rules_for(const Image& image);

struct Unserved {
  // Empty if the image's headers and targets show nothing wrong that no repair helps with.
  std::string why;
  bool older_target_would_cure = false;
};
Unserved why_unserved(const Image& image, std::span<const Arch> gpus);

// Nothing shows whether an image that was made in memory has alternatives. So its warning is held back until
// the process ends, and dropped if any code loads before that.
void hold_warning(const std::string& message, CUresult error);
void drop_held_warning();

// lazy_failures.cpp
// Where a library's code came from.
struct LibrarySource {
  Image image;
  // What the caller passed, if it has promised that this stays readable until the unload, as cudart does.
  const void* lasting = nullptr;
  // For a load from a file.
  const char* file_name = nullptr;
};

// `outcome` is null if the shim had nothing to do.
void note_library(CUlibrary library, const LibrarySource& source, const Outcome* outcome);

// Calls the driver.
CUresult unload_noted_library(CUlibrary library);

}  // namespace cudashim::hooks
