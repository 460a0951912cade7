// Rebuilds a fatbin entry by entry, copying those that need no change. Bare PTX becomes new PTX or a cubin,
// or a fatbin where the GPUs need different code.
#include "loader/repair/rewrite.h"

#include <algorithm>

#include "loader/repair/assessment.h"
#include "loader/support/text.h"
#include "tables/architectures.h"

namespace cudashim {
namespace {

using Kind = Replacement::Kind;

// One for each PTX and target, although several GPUs may get it.
std::vector<PtxSource> distinct_sources(const Retargeting& retargeting) {
  std::vector<PtxSource> sources;
  for (const auto& [gpu, source] : retargeting.units) {
    const auto is_same = [&source = source](const PtxSource& other) {
      return other.address() == source.address() && other.target() == source.target();
    };
    if (std::ranges::none_of(sources, is_same)) sources.push_back(source);
  }
  return sources;
}

class FatbinRewriter {
 public:
  // With no `lowerings`, the PTX is left at its version.
  FatbinRewriter(const Fatbin& fatbin, const Target& target, Destination destination,
                 Lowerings* lowerings = nullptr, std::vector<PtxSource> retargeted = {})
      : fatbin_(fatbin),
        target_(target),
        destination_(destination),
        lowerings_(lowerings),
        retargeted_(std::move(retargeted)) {}

  // Kinds that we do not know are kept.
  std::string entries(Packing packing) const {
    std::string all;
    const auto add = [&](std::string entry) {
      // Most have just this one, which may take megabytes.
      all = all.empty() ? std::move(entry) : std::move(all) + entry;
      if (all.size() > kImageLimit) throw BadImage("the repaired fatbin would be over the limit of 2 GiB");
    };
    const bool is_complete = fatbin_.for_each_entry([&](const FatbinEntry& entry) {
      // Where nothing would take a cubin's place, the driver's error about it is the truthful one.
      if (target_.is_too_new(entry) &&
          (!retargeted_.empty() || select_entry(fatbin_, {entry.arch().number}, target_)))
        return;
      bool is_replaced = false;
      for (const PtxSource& source : retargeted_) {
        if (source.address() != entry.address()) continue;
        add(remade(entry, source, packing));
        is_replaced = true;
      }
      const bool used = is_used(entry, fatbin_, target_);
      if (!used && (is_replaced || is_left_out_if_unused(entry))) return;
      if (used && entry.is_ptx() && lowerings_ && entry.isa() > target_.isa)
        return add(remade(entry, PtxSource(entry), packing));
      // A header that hides its text's target would draw a GPU away from the PTX that is made for it.
      const bool misleads = !retargeted_.empty() && entry.is_ptx() && entry.target_in_text() != entry.arch();
      const bool must_be_unpacked =
          misleads || entry.is_concatenated() || (used && !target_.can_unpack(entry));
      add(must_be_unpacked ? remade(entry, std::nullopt, packing) : std::string(entry.bytes()));
    });
    if (!is_complete) throw BadImage("a fatbin entry's sizes reach past the end of the fatbin");
    return all;
  }

  // The quickest that the driver reads.
  Packing usual_packing() const {
    if (destination_ != Destination::driver) return {};
    return {target_.reads_zstd() ? Compression::zstd : Compression::lz4};
  }

 private:
  bool is_left_out_if_unused(const FatbinEntry& entry) const {
    if (destination_ == Destination::driver && (entry.is_ptx() || entry.is_cubin())) return true;
    return entry.is_concatenated() &&
           (destination_ == Destination::driver || destination_ == Destination::linker);
  }

  // With the source's lowered text, or else with its own code.
  std::string remade(const FatbinEntry& entry, const std::optional<PtxSource>& source,
                     Packing packing) const {
    const std::string options = options_for(entry.compiler_options(), target_.cuda);
    // Nothing shows that a driver can unpack the other kinds.
    if (destination_ == Destination::driver && !entry.is_ptx() && !entry.is_cubin()) packing = {};
    const auto make = [&] {
      return entry.with_contents(source ? lowerings_->text(*source, target_.isa) : entry.contents(), packing,
                                 options);
    };
    if (!lowerings_ || destination_ != Destination::driver) return make();
    const std::string recipe =
        fmt::format("entry {} packed as {} with {}", source ? source->recipe(target_.isa) : "unchanged",
                    static_cast<int>(packing.compression), options);
    return lowerings_->remembered(entry.stored(), recipe, make);
  }

  const Fatbin& fatbin_;
  const Target& target_;
  Destination destination_;
  Lowerings* lowerings_;
  std::vector<PtxSource> retargeted_;
};

std::string rewrite_fatbin(const Fatbin& fatbin, const Target& target,
                           const std::vector<PtxSource>& retargeted, Lowerings& lowerings,
                           Destination destination) {
  const FatbinRewriter rewriter(fatbin, target, destination, &lowerings, retargeted);
  std::string entries = rewriter.entries(rewriter.usual_packing());
  if (destination != Destination::same_place) return Fatbin::assemble(std::move(entries));
  // Lowered code may not fit its old place. Try LZ4, which every driver reads, and then the stronger zstd.
  const std::size_t room = fatbin.bytes().size() - Fatbin::kHeaderSize;
  if (entries.size() > room) entries = rewriter.entries({Compression::lz4, true});
  if (entries.size() > room && target.reads_zstd()) entries = rewriter.entries({Compression::zstd, true});
  return Fatbin::assemble(std::move(entries), fatbin.bytes().size());
}

// Different GPUs may need different targets, and only a fatbin holds those side by side.
std::unique_ptr<Replacement> rewrite_text(const Image& image, const Target& target, Lowerings& lowerings,
                                          const Retargeting& retargeting) {
  std::vector<PtxSource> sources = distinct_sources(retargeting);
  const PtxSource original(image.bytes);
  const auto runs_original = [&](Arch gpu) { return ptx_runs_on(original.target(), gpu); };
  // Without its suffix it makes the same machine code.
  const bool is_original_needed = std::ranges::any_of(sources, &PtxSource::has_lowered_target) &&
                                  std::ranges::any_of(retargeting.other_gpus, runs_original);
  if (sources.empty() || is_original_needed) sources.push_back(original);
  if (sources.size() == 1)
    return std::make_unique<Replacement>(Kind::ptx, std::vector{lowerings.text(sources.front(), target.isa)});
  std::string entries;
  for (const PtxSource& source : sources) entries += FatbinEntry::for_ptx(lowerings.text(source, target.isa));
  return std::make_unique<Replacement>(Kind::fatbin, std::vector{Fatbin::assemble(entries)});
}

Arch compile_target(Arch ptx, Arch gpu) {
  return {gpu.number, ptx.scope == Arch::Scope::portable ? Arch::Scope::portable : Arch::Scope::exact};
}

struct PtxUnit {
  PtxSource source;
  Arch arch;
};

std::vector<PtxUnit> units_of(const Image& image, const Target& target, const Retargeting& retargeting) {
  std::vector<PtxUnit> units =
      mapped(retargeting.units, [](const Retargeting::Unit& unit) { return PtxUnit{unit.source, unit.gpu}; });
  for (const Arch& gpu : retargeting.for_other_gpus(target).gpus) {
    if (std::ranges::any_of(units, [&](const PtxUnit& unit) { return unit.arch.number == gpu.number; }))
      continue;
    for (const PtxSource& source : used_ptx(image, target.for_gpu(gpu)))
      units.push_back({source, compile_target(source.target(), gpu)});
  }
  return units;
}

}  // namespace

Replacement::Replacement(Kind kind, std::vector<std::string> parts, const FatbinWrapper* original_wrapper)
    : kind_(kind), parts_(std::move(parts)) {
  if (!original_wrapper) return;
  wrapper_ = *original_wrapper;
  wrapper_->fatbin = bytes().data();
  if (wrapper_->version != 2 || parts_.size() == 1) return;
  for (const std::string& part : std::span(parts_).subspan(1)) prelinked_.push_back(part.data());
  prelinked_.push_back(nullptr);
  wrapper_->prelinked = prelinked_.data();
}

std::unique_ptr<Replacement> rewrite_image(const Image& image, const Target& target, Lowerings& lowerings,
                                           const Retargeting& retargeting, Destination destination) {
  if (image.kind == Image::Kind::ptx) return rewrite_text(image, target, lowerings, retargeting);
  const Target others = retargeting.for_other_gpus(target);
  const std::vector<PtxSource> retargeted = distinct_sources(retargeting);
  std::vector<std::string> parts;
  const bool is_relinked = needs_prelinked(image, target);
  // The driver links separately compiled parts, and a link keeps everything.
  if (is_relinked && destination == Destination::driver) destination = Destination::linker;
  const bool all_found = image.for_each_fatbin([&](const Fatbin& fatbin) {
    const bool is_needed = parts.empty() || is_relinked;
    parts.push_back(is_needed ? rewrite_fatbin(fatbin, others, retargeted, lowerings, destination)
                              : std::string(fatbin.bytes()));
  });
  if (!all_found) throw BadImage("it is neither PTX nor a fatbin");
  return std::make_unique<Replacement>(Kind::fatbin, std::move(parts), image.wrapper);
}

std::unique_ptr<Replacement> compile_image(const Image& image, const Target& target,
                                           const CompilePtx& compile, const Retargeting& retargeting,
                                           Destination destination) {
  const std::vector<PtxUnit> units = units_of(image, target, retargeting);
  const auto fatbin = Fatbin::at(image.bytes);
  // Under CUDA_FORCE_PTX_JIT the driver would pass over a cubin inside a fatbin.
  if (units.size() == 1 && (!fatbin || target.force_ptx))
    return std::make_unique<Replacement>(Kind::cubin,
                                         std::vector{compile(units.front().source, units.front().arch)});
  std::string entries;
  for (const auto& [source, arch] : units) entries += FatbinEntry::for_cubin(compile(source, arch), arch);
  if (fatbin) {
    const FatbinRewriter rewriter(*fatbin, target, destination);
    entries += rewriter.entries(rewriter.usual_packing());
  }
  return std::make_unique<Replacement>(Kind::fatbin, std::vector{Fatbin::assemble(entries)}, image.wrapper);
}

}  // namespace cudashim
