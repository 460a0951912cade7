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
  // Where the original lies, which tells the log whose code it is.
  const void* code = nullptr;
};

// Calls the driver, with the original if the replacement is null.
using Submit = std::function<CUresult(const Replacement*)>;

Outcome submit_with_repair(const Load& load, const Submit& submit);

// Logs the explanation, if the outcome has one. Only the first is a warning.
void log_explanation(const Outcome& outcome);
// The same, and it goes into the caller's error log too.
void explain(const Outcome& outcome, const JitOptions& options);

// Whether an error may be about the code, rather than about memory, contexts or arguments.
inline bool is_about_code(CUresult result) {
  return result == CUDA_ERROR_INVALID_IMAGE || result == CUDA_ERROR_INVALID_PTX ||
         result == CUDA_ERROR_JIT_COMPILER_NOT_FOUND || result == CUDA_ERROR_UNSUPPORTED_PTX_VERSION ||
         result == CUDA_ERROR_INVALID_SOURCE || result == CUDA_ERROR_UNKNOWN;
}

// submit_with_repair, and then explain.
Outcome submit_and_explain(Use use, const Image& image, const JitArguments& arguments,
                           std::optional<CUresult> refusal, const Submit& submit);

inline bool plainly_needs_no_repair(const Image& image) {
  try {
    const Target* target = known_node_target();
    return target && !may_need_repair(image, *target);
  } catch (const std::exception&) {
    return false;
  }
}

// The same with a short way through: a process may pass here for thousands of fatbins that need nothing.
// That way leaves `outcome` empty.
template <class Call>
CUresult load_with_repair(Use use, const Image& image, const JitArguments& arguments, const Call& submit,
                          std::optional<Outcome>& outcome) {
  std::optional<CUresult> refusal;
  // Options would have to be saved first, for a second attempt.
  if (arguments.count == 0 && plainly_needs_no_repair(image)) {
    const CUresult result = submit(nullptr);
    if (!is_about_code(result)) return result;
    refusal = result;
  }
  // By reference, so that nothing is allocated.
  return outcome.emplace(submit_and_explain(use, image, arguments, refusal, std::cref(submit))).result;
}

// A copy of the file, since another process may be writing it again. Empty if it cannot be read, and then the
// driver gets the file's name and gives the answer.
std::string code_in_file(const char* path);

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

  // From the arguments of cuLibraryLoadData.
  static LibrarySource in_memory(const void* code, const CUlibraryOption* options, void* const* values,
                                 unsigned count);
};

// Remembers what to say if the library fails later. There is no outcome if the shim had nothing to do.
void note_library(CUlibrary library, const LibrarySource& source, const std::optional<Outcome>& outcome);
void forget_library(CUlibrary library);
// To be called with the result of any call that may have loaded the library of this kernel.
void explain_failure_of_kernel(CUresult result, CUkernel kernel);

// link.cpp
struct LinkInput {
  CUjitInputType type;
  std::string_view bytes;
  Image image;

  // From the arguments of cuLinkAddData.
  static LinkInput in_memory(CUjitInputType type, const void* data, std::size_t size);
  // Empty unless it is PTX or a fatbin, and was declared as that.
  Image repairable_image() const;
};

Outcome outcome_of_link_create(CUresult result);

}  // namespace cudashim::hooks
