// A model of the driver's choice within a fatbin: normally machine code, else PTX, else Tile IR, and of each
// the nearest architecture. Also reads the variables that force or forbid the driver's JIT.
#include "loader/repair/target.h"

#include <algorithm>
#include <cstdlib>

#include "loader/image/cubin.h"
#include "tables/architectures.h"
#include "tables/releases.h"

namespace cudashim {
namespace {

// Not through environment(): the driver reads them in a setuid process too.
bool is_switched_on(const char* for_ptx, const char* for_all_code) {
  const char* value = getenv(for_ptx);
  if (!value || !*value) value = getenv(for_all_code);
  return value && value[0] == '1';
}

// The nearest architecture wins, and at the same one the most specific code.
void keep_better(std::optional<FatbinEntry>& best, const FatbinEntry& entry) {
  if (!best || entry.arch() > best->arch()) best = entry;
}

}  // namespace

JitSwitches JitSwitches::from_environment() {
  return {is_switched_on("CUDA_FORCE_PTX_JIT", "CUDA_FORCE_JIT"),
          is_switched_on("CUDA_DISABLE_PTX_JIT", "CUDA_DISABLE_JIT")};
}

Target Target::of_driver(CudaVersion cuda, JitSwitches switches, bool has_jit_library) {
  Target target;
  target.cuda = cuda;
  // Outside the table, PTX has kept in step with CUDA: 13.5 has 9.5, and 10.2 has 6.5.
  const Release* release = release_of(cuda);
  target.isa =
      release ? release->isa : PtxIsa{cuda.major - 4, cuda.major == 10 ? cuda.minor + 3 : cuda.minor};
  target.force_ptx = switches.forced;
  if (!has_jit_library) target.jit = Jit::missing;
  if (switches.disabled) target.jit = Jit::disabled;
  return target;
}

bool Target::is_too_new(const FatbinEntry& cubin) const {
  return cubin.is_cubin() && cuda_major_needed(cubin.cubin_abi(), cubin.arch()) > cuda.major;
}

std::optional<FatbinEntry> select_entry(const Fatbin& fatbin, Arch gpu, const Target& target) {
  std::optional<FatbinEntry> cubin;
  std::optional<FatbinEntry> ptx;
  std::optional<FatbinEntry> tile_ir;
  fatbin.for_each_entry([&](const FatbinEntry& entry) {
    if (entry.is_ptx() && ptx_runs_on(entry.arch(), gpu)) keep_better(ptx, entry);
    if (entry.is_tile_ir() && ptx_runs_on(entry.arch(), gpu)) keep_better(tile_ir, entry);
    if (entry.is_cubin() && cubin_runs_on(entry.arch(), gpu) && !target.is_too_new(entry))
      keep_better(cubin, entry);
  });
  if (target.force_ptx || !cubin) return ptx ? ptx : tile_ir;
  return ptx && target.prefer_ptx && cubin->arch().number != gpu.number ? ptx : cubin;
}

bool is_used(const FatbinEntry& entry, const Fatbin& fatbin, const Target& target) {
  if (target.any_gpu) {
    const auto since = first_isa_with({entry.arch().number});
    return since && since <= target.isa &&
           (entry.is_ptx() || (entry.is_cubin() && !target.is_too_new(entry)));
  }
  return std::ranges::any_of(target.gpus, [&](Arch gpu) {
    const auto selected = select_entry(fatbin, gpu, target);
    return selected && selected->address() == entry.address();
  });
}

}  // namespace cudashim
