#include "loader/image/plan.h"

#include <algorithm>

#include "loader/image/cubin.h"
#include "loader/image/ptx_lexer.h"
#include "tables/architectures.h"
#include "tables/releases.h"

namespace cudashim {
namespace {

// The nearest architecture wins, and at the same one the most specific code.
void keep_better(std::optional<FatbinEntry>& best, const FatbinEntry& entry) {
  if (!best || entry.arch() > best->arch()) best = entry;
}

bool is_unreadable(const FatbinEntry& entry, const Target& target) {
  return entry.compression() == Compression::zstd && !target.reads_zstd();
}

bool hides_usable_ptx(const FatbinEntry& cubin, const Fatbin& fatbin, const Target& target) {
  const auto falls_to_ptx = [&](Arch gpu) {
    const auto selected = cubin_runs_on(cubin.arch(), gpu) ? select_entry(fatbin, gpu, target) : std::nullopt;
    return selected && selected->is_ptx();
  };
  if (target.force_ptx) return false;
  return target.any_gpu ? falls_to_ptx(cubin.arch()) : std::ranges::any_of(target.gpus, falls_to_ptx);
}

void plan_fatbin(const Fatbin& fatbin, const Target& target, Plan& plan) {
  const auto count_in = [&](const FatbinEntry& entry) {
    plan.unpack |= is_unreadable(entry, target);
    if (!entry.is_ptx()) return;
    plan.uses_ptx = true;
    plan.isa = std::max(plan.isa, entry.isa());
  };
  for (const Arch gpu : target.gpus) {
    if (const auto entry = select_entry(fatbin, gpu, target)) count_in(*entry);
  }
  fatbin.for_each_entry([&](const FatbinEntry& entry) {
    if (target.any_gpu && is_used(entry, fatbin, target)) count_in(entry);
    plan.drop_cubins |= target.is_too_new(entry) && hides_usable_ptx(entry, fatbin, target);
  });
}

}  // namespace

Target Target::of_driver(CudaVersion cuda) {
  Target target;
  target.cuda = cuda;
  // Outside the table, PTX has kept in step with CUDA: 13.5 has 9.5, and 10.2 has 6.5.
  const Release* release = release_of(cuda);
  target.isa =
      release ? release->isa : PtxIsa{cuda.major - 4, cuda.major == 10 ? cuda.minor + 3 : cuda.minor};
  return target;
}

bool Target::is_too_new(const FatbinEntry& cubin) const {
  return cubin.is_cubin() && cuda_major_needed(cubin.cubin_abi(), cubin.arch()) > cuda.major;
}

std::optional<FatbinEntry> select_entry(const Fatbin& fatbin, Arch gpu, const Target& target) {
  std::optional<FatbinEntry> cubin;
  std::optional<FatbinEntry> ptx;
  fatbin.for_each_entry([&](const FatbinEntry& entry) {
    if (entry.is_ptx() && ptx_runs_on(entry.arch(), gpu)) keep_better(ptx, entry);
    if (entry.is_cubin() && cubin_runs_on(entry.arch(), gpu) && !target.is_too_new(entry))
      keep_better(cubin, entry);
  });
  if (target.force_ptx || !cubin) return ptx;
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
    return selected && selected->bytes().data() == entry.bytes().data();
  });
}

// Flattened, like Image::in_memory: calls would take longer than the work.
[[gnu::flatten]] bool may_need_repair(const Image& image, const Target& target) {
  if (image.kind != Image::Kind::fatbin) return image.kind == Image::Kind::ptx;
  bool may = !target.has_jit;
  image.for_each_fatbin([&](const Fatbin& fatbin) {
    fatbin.for_each_entry([&](const FatbinEntry& entry) {
      may |= (entry.is_ptx() ? entry.isa() > target.isa : target.is_too_new(entry)) ||
             is_unreadable(entry, target);
    });
  });
  return may;
}

Plan plan_repair(const Image& image, const Target& target) {
  Plan plan;
  if (const auto header = image.kind == Image::Kind::ptx ? read_ptx_header(image.bytes) : std::nullopt) {
    // PTX for a later GPU is refused whatever its version.
    plan.uses_ptx = target.gpus.empty() || std::ranges::any_of(target.gpus, [&](Arch gpu) {
                      return ptx_runs_on(header->target, gpu);
                    });
    if (plan.uses_ptx) plan.isa = header->isa;
  } else if (image.kind == Image::Kind::fatbin) {
    bool is_whole = true;
    // The prelinked fatbins matter only for the GPUs that the linked one does not serve.
    bool is_served = false;
    const bool all_found = image.for_each_fatbin([&](const Fatbin& fatbin) {
      is_whole &= fatbin.is_whole();
      if (!is_served) plan_fatbin(fatbin, target, plan);
      if (fatbin.bytes().data() != image.bytes.data()) return;
      is_served = std::ranges::all_of(
          target.gpus, [&](Arch gpu) { return select_entry(fatbin, gpu, target).has_value(); });
    });
    if (!all_found || !is_whole) return {};
  }
  plan.lower = plan.isa > target.isa;
  return plan;
}

}  // namespace cudashim
