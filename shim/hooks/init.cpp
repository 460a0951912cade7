#include "shim/hooks/complaints.h"
#include "shim/hooks/driver.h"
#include "shim/hooks/hooks.h"
#include "shim/hooks/process.h"

namespace cudashim::hooks {
namespace {

CUresult init(unsigned flags) {
  const CUresult result = driver().init(flags);
  // Other flags are the caller's mistake.
  if (result != CUDA_SUCCESS && flags == 0) guarded([&] { note_failed_init(result); });
  return result;
}

}  // namespace

std::vector<Hook> init_hooks() { return {{"cuInit", erased(init)}}; }

}  // namespace cudashim::hooks
