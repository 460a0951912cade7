// The steps that every loading call shares: pass the image on if the driver can take it; else unpack and
// lower it; else recompile it; else let the driver refuse the original, and explain.
#pragma once

#include <cuda.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "loader/image/recompiler.h"
#include "loader/image/rewrite.h"
#include "shim/hooks/jit_options.h"

namespace cudashim::hooks {

enum class Use : std::uint8_t { module, library, link };

struct Load {
  Use use;
  Image image;
  const JitOptions& options;
  // For a link: those of this input alone. `options` are then the link's.
  const JitOptions* input_options = nullptr;
};

struct Outcome {
  CUresult result = CUDA_SUCCESS;
  // What the driver took in the original's place.
  std::shared_ptr<Replacement> replacement;
  // Why the original is refused and could not be repaired; empty if the shim has nothing to add.
  std::string explanation;
  // Whether a compiler could have helped.
  bool wants_compiler = false;
};

// Calls the driver, with the original if the replacement is null.
using Submit = std::function<CUresult(const Replacement*)>;

Outcome submit_with_repair(const Load& load, const Submit& submit);

// In the caller's error log, and once on stderr.
void explain(const Outcome& outcome, const JitOptions& options);

// Both of the above. `submit` is passed by reference, so that nothing is allocated on the common path.
template <class Call>
Outcome load_with_repair(const Load& load, const Call& submit) {
  Outcome outcome = submit_with_repair(load, std::cref(submit));
  if (!outcome.explanation.empty()) explain(outcome, load.options);
  return outcome;
}

// Whether an error may be about the code, rather than about memory, contexts or arguments.
bool is_about_code(CUresult result);

bool may_compile();
Recompiler make_recompiler(const void* hint);

}  // namespace cudashim::hooks
