// cudart fetches every function through cuGetProcAddress, beginning with cuGetProcAddress itself. The
// driver resolves the name, version and flags; only then is its answer swapped for a hook.
#include "shim/hooks/driver.h"
#include "shim/hooks/hooks.h"
#include "shim/hooks/process.h"
#include "tables/driver_api.h"
#include "tables/releases.h"

namespace cudashim::hooks {
namespace {

void* hook_for(const void* answer, const char* name, int version, cuuint64_t flags) {
  if (void* hook = hook_for_address(answer, name)) return hook;
  // WSL's library and wrappers answer with the addresses of the driver behind them. Past the table's
  // end, a name may mean a revision that no hook fits.
  if (!driver().library() || !driver().library()->may_forward() || version > releases().back().cuda.api())
    return nullptr;
  const Revision revision =
      find_revision(name, version, flags & CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM);
  return revision.function ? hook_for_symbol(revision.function->symbol) : nullptr;
}

CUresult swap_in_hook(CUresult result, const char* name, void** function, int version, cuuint64_t flags) {
  if (result != CUDA_SUCCESS || !*function) return result;
  guarded([&] {
    if (void* hook = hook_for(*function, name, version, flags)) *function = hook;
    if (std::string_view(name) == "cuInit") note_possible_runtime(name);
  });
  return result;
}

CUresult get_proc_address_v1(const char* name, void** function, int version, cuuint64_t flags) {
  const CUresult result = driver().get_proc_address_v1(name, function, version, flags);
  return swap_in_hook(result, name, function, version, flags);
}

CUresult get_proc_address_v2(const char* name, void** function, int version, cuuint64_t flags,
                             CUdriverProcAddressQueryResult* status) {
  const CUresult result = driver().get_proc_address_v2(name, function, version, flags, status);
  return swap_in_hook(result, name, function, version, flags);
}

}  // namespace

std::vector<Hook> proc_address_hooks() {
  return {{"cuGetProcAddress", erased(get_proc_address_v1)},
          {"cuGetProcAddress_v2", erased(get_proc_address_v2)}};
}

}  // namespace cudashim::hooks
