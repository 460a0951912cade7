// Looks at the code that the driver would select for each GPU, notes what that code needs of the driver, and
// reduces those needs to one fault.
#include "loader/repair/assessment.h"

#include "loader/image/cubin.h"
#include "loader/ptx/lexer.h"
#include "tables/architectures.h"

namespace cudashim {
namespace {

// Gathers the facts. Until the end, `fault` holds only those that no repair helps with.
class Assessor {
 public:
  explicit Assessor(const Target& target) : target_(target) {}

  void add_ptx(const PtxHeader& header) {
    const auto is_served = [&](Arch gpu) { return ptx_runs_on(header.target, gpu); };
    if (!std::ranges::all_of(target_.gpus, is_served)) result_.fault = Fault::no_code;
    // PTX for a later GPU is refused whatever its version.
    if (target_.gpus.empty() || std::ranges::any_of(target_.gpus, is_served)) use_ptx(header.isa);
  }

  void add_cubin(const CubinHeader& header) {
    if (cuda_major_needed(header.abi, header.arch) > target_.cuda.major) result_.fault = Fault::newer_cubin;
    if (!std::ranges::all_of(target_.gpus, [&](Arch gpu) { return cubin_runs_on(header.arch, gpu); }))
      result_.fault = Fault::no_code;
  }

  void add_tile_ir(CudaVersion version) {
    result_.tile_ir = std::max(result_.tile_ir, version);
    if (version > target_.cuda) result_.fault = Fault::newer_tile_ir;
  }

  void add_fatbin(const Fatbin& fatbin, bool must_serve) {
    for (const Arch gpu : target_.gpus) {
      if (const auto entry = select_entry(fatbin, gpu, target_)) {
        use(*entry);
      } else if (must_serve) {
        result_.fault = has_newer_cubin(fatbin, gpu) ? Fault::newer_cubin : Fault::no_code;
      }
    }
    fatbin.for_each_entry([&](const FatbinEntry& entry) {
      if (target_.any_gpu && is_used(entry, fatbin, target_)) use(entry);
      result_.drop_cubins |= target_.is_too_new(entry) && hides_usable_ptx(entry, fatbin);
    });
  }

  Assessment finish() {
    result_.conclude(target_);
    return result_;
  }

 private:
  void use_ptx(PtxIsa isa) {
    result_.uses_ptx = true;
    result_.isa = std::max(result_.isa, isa);
  }

  void use(const FatbinEntry& entry) {
    if (entry.is_tile_ir()) {
      add_tile_ir(entry.tile_ir_version());
      return;
    }
    result_.unpack_zstd |= entry.compression() == Compression::zstd && !target_.reads_zstd();
    result_.unpack_concatenated |= entry.is_concatenated() && !target_.reads_concatenated();
    if (entry.is_ptx()) use_ptx(entry.isa());
  }

  bool has_newer_cubin(const Fatbin& fatbin, Arch gpu) const {
    bool found = false;
    fatbin.for_each_entry([&](const FatbinEntry& entry) {
      found |= target_.is_too_new(entry) && cubin_runs_on(entry.arch(), gpu);
    });
    return found && !target_.force_ptx;
  }

  bool hides_usable_ptx(const FatbinEntry& cubin, const Fatbin& fatbin) const {
    const auto falls_to_ptx = [&](Arch gpu) {
      const auto selected =
          cubin_runs_on(cubin.arch(), gpu) ? select_entry(fatbin, gpu, target_) : std::nullopt;
      return selected && selected->is_ptx();
    };
    if (target_.force_ptx) return false;
    return target_.any_gpu ? falls_to_ptx(cubin.arch()) : std::ranges::any_of(target_.gpus, falls_to_ptx);
  }

  const Target& target_;
  Assessment result_;
};

}  // namespace

void Assessment::conclude(const Target& target) {
  if (unpack_zstd || unpack_concatenated || drop_cubins) fault = Fault::packing;
  if (isa > target.isa) fault = Fault::newer_ptx;
  if (uses_ptx && target.jit == Jit::missing) fault = Fault::missing_jit;
  if (uses_ptx && target.jit == Jit::disabled) fault = Fault::disabled_jit;
}

// Flattened, like Image::in_memory: calls would take longer than the work.
[[gnu::flatten]] bool may_need_repair(const Image& image, const Target& target) {
  if (image.kind != Image::Kind::fatbin) return image.kind == Image::Kind::ptx;
  bool may = target.jit == Jit::missing;
  bool has_ptx = false;
  // Most nodes have one kind of GPU, and most fatbins machine code for exactly that.
  const int only_gpu = target.gpus.size() == 1 && !target.force_ptx ? target.gpus.front().number : -1;
  bool is_served = false;
  image.for_each_fatbin([&](const Fatbin& fatbin) {
    fatbin.for_each_entry([&](const FatbinEntry& entry) {
      may |=
          (entry.is_ptx() ? entry.isa() > target.isa : target.is_too_new(entry)) || !target.can_unpack(entry);
      has_ptx |= entry.is_ptx();
      is_served |= entry.is_cubin() && entry.arch().number == only_gpu;
    });
  });
  return may || (has_ptx && !is_served && may_lack_code(image, target));
}

[[gnu::noinline]] bool may_lack_code(const Image& image, const Target& target) {
  const auto fatbin = image.kind == Image::Kind::fatbin ? Fatbin::at(image.bytes) : std::nullopt;
  if (!fatbin) return image.kind == Image::Kind::ptx;
  return fatbin->is_complete() && std::ranges::any_of(target.gpus, [&](Arch gpu) {
           const auto selected = select_entry(*fatbin, gpu, target);
           return !selected || selected->is_ptx();
         });
}

bool needs_prelinked(const Image& image, const Target& target) {
  const auto linked = image.wrapper && image.wrapper->version == 2 ? Fatbin::at(image.bytes) : std::nullopt;
  return linked && image.wrapper->prelinked && *image.wrapper->prelinked &&
         std::ranges::any_of(target.gpus, [&](Arch gpu) { return !select_entry(*linked, gpu, target); });
}

Assessment assess(const Image& image, const Target& target) {
  Assessor assessor(target);
  if (image.kind == Image::Kind::ptx) assessor.add_ptx(*read_ptx_header(image.bytes));
  if (image.kind == Image::Kind::cubin) assessor.add_cubin(*read_cubin_header(image.bytes));
  if (image.kind == Image::Kind::tile_ir) assessor.add_tile_ir(image.tile_ir_version());
  if (image.kind == Image::Kind::fatbin) {
    const bool is_relinked = needs_prelinked(image, target);
    bool is_complete = true;
    const bool all_found = image.for_each_fatbin([&](const Fatbin& fatbin) {
      is_complete &= fatbin.is_complete();
      const bool is_prelinked = fatbin.bytes().data() != image.bytes.data();
      if (is_relinked || !is_prelinked) assessor.add_fatbin(fatbin, is_prelinked == is_relinked);
    });
    if (!all_found || !is_complete) return {};
  }
  return assessor.finish();
}

}  // namespace cudashim
