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

// `text_of` gives the new text of PTX that is used, or nothing to keep it. Kinds that we do not know are
// kept.
template <class TextOf>
std::string rewrite_entries(const Fatbin& fatbin, const Target& target,
                            const std::vector<PtxSource>& retargeted, Destination destination,
                            Compression compression, TextOf text_of) {
  std::string entries;
  const bool is_complete = fatbin.for_each_entry([&](const FatbinEntry& entry) {
    const auto add = [&](const std::optional<std::string>& code) {
      entries +=
          code ? entry.with_contents(*code, compression, options_for(entry.compiler_options(), target.cuda))
               : entry.bytes();
      if (entries.size() > kImageLimit)
        throw BadImage("the repaired fatbin would be over the limit of 2 GiB");
    };
    // Where nothing would take a cubin's place, the driver's error about it is the truthful one.
    const bool has_substitute = target.is_too_new(entry) &&
                                (!retargeted.empty() || select_entry(fatbin, {entry.arch().number}, target));
    if (has_substitute) return;
    bool is_replaced = false;
    for (const PtxSource& source : retargeted) {
      if (source.address() != entry.address()) continue;
      const std::optional<std::string> lowered = text_of(source);
      add(lowered ? lowered : source.text());
      is_replaced = true;
    }
    const bool used = is_used(entry, fatbin, target);
    if (!used && (is_replaced || (entry.is_concatenated() && destination == Destination::driver))) return;
    std::optional<std::string> code = used && entry.is_ptx() ? text_of(PtxSource(entry)) : std::nullopt;
    // A header that hides its text's target would draw a GPU away from the PTX that is made for it.
    const bool misleads = !retargeted.empty() && entry.is_ptx() && entry.target_in_text() != entry.arch();
    if (!code && (misleads || entry.is_concatenated() || (used && !target.can_unpack(entry))))
      code = entry.contents();
    add(code);
  });
  if (!is_complete) throw BadImage("a fatbin entry's sizes reach past the end of the fatbin");
  return entries;
}

std::string rewrite_fatbin(const Fatbin& fatbin, const Target& target,
                           const std::vector<PtxSource>& retargeted, Lowerings& lowerings,
                           Destination destination) {
  const auto packed_with = [&](Compression compression) {
    return rewrite_entries(
        fatbin, target, retargeted, destination, compression, [&](const PtxSource& source) {
          return source.isa() > target.isa ? std::optional(lowerings.text(source, target.isa)) : std::nullopt;
        });
  };
  std::string entries = packed_with(Compression::none);
  if (destination != Destination::same_place) return Fatbin::assemble(entries);
  // Lowered code may not fit its old place. Try LZ4, which every driver reads, and then the stronger zstd.
  const std::size_t room = fatbin.bytes().size() - Fatbin::kHeaderSize;
  if (entries.size() > room) entries = packed_with(Compression::lz4);
  if (entries.size() > room && target.reads_zstd()) entries = packed_with(Compression::zstd);
  return Fatbin::assemble(entries, fatbin.bytes().size());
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
  const bool all_found = image.for_each_fatbin([&](const Fatbin& fatbin) {
    const bool is_needed = parts.empty() || is_relinked;
    parts.push_back(is_needed ? rewrite_fatbin(fatbin, others, retargeted, lowerings, destination)
                              : std::string(fatbin.bytes()));
  });
  if (!all_found) throw BadImage("it is neither PTX nor a fatbin");
  return std::make_unique<Replacement>(Kind::fatbin, std::move(parts), image.wrapper);
}

std::unique_ptr<Replacement> compile_image(const Image& image, const Target& target,
                                           const CompilePtx& compile, const Retargeting& retargeting) {
  const std::vector<PtxUnit> units = units_of(image, target, retargeting);
  const auto fatbin = Fatbin::at(image.bytes);
  // Under CUDA_FORCE_PTX_JIT the driver would pass over a cubin inside a fatbin.
  if (units.size() == 1 && (!fatbin || target.force_ptx))
    return std::make_unique<Replacement>(Kind::cubin,
                                         std::vector{compile(units.front().source, units.front().arch)});
  std::string entries;
  for (const auto& [source, arch] : units) entries += FatbinEntry::for_cubin(compile(source, arch), arch);
  if (fatbin) {
    entries += rewrite_entries(*fatbin, target, {}, Destination::driver, Compression::none,
                               [](const PtxSource&) { return std::optional<std::string>(); });
  }
  return std::make_unique<Replacement>(Kind::fatbin, std::vector{Fatbin::assemble(entries)}, image.wrapper);
}

}  // namespace cudashim
