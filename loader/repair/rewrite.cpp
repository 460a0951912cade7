#include "loader/repair/rewrite.h"

#include <algorithm>

#include "loader/repair/assessment.h"

namespace cudashim {
namespace {

using Kind = Replacement::Kind;

// `change` gives the new code of an entry that is used, or nothing to keep it. Kinds that we do not know are
// kept.
template <class Change>
std::string rewrite_entries(const Fatbin& fatbin, const Target& target, Destination destination,
                            Compression compression, Change change) {
  std::string entries;
  const bool is_whole = fatbin.for_each_entry([&](const FatbinEntry& entry) {
    // Where nothing would take a cubin's place, the driver's error about it is the truthful one.
    if (target.is_too_new(entry) && select_entry(fatbin, {entry.arch().number}, target)) return;
    const bool used = is_used(entry, fatbin, target);
    if (entry.is_concatenated() && !used && destination == Destination::driver) return;
    std::optional<std::string> code = used ? change(entry) : std::nullopt;
    if (!code && (entry.is_concatenated() || (used && !target.can_unpack(entry)))) code = entry.contents();
    entries +=
        code ? entry.with_contents(*code, compression, options_for(entry.compiler_options(), target.cuda))
             : entry.bytes();
    if (entries.size() > kImageLimit) throw BadImage("the repaired fatbin would be over the limit of 2 GiB");
  });
  if (!is_whole) throw BadImage("a fatbin entry's sizes reach past the end of the fatbin");
  return entries;
}

std::string rewrite_fatbin(const Fatbin& fatbin, const Target& target, Lowerings& lowerings,
                           Destination destination) {
  const auto packed_with = [&](Compression compression) {
    return rewrite_entries(fatbin, target, destination, compression, [&](const FatbinEntry& entry) {
      const bool is_newer = entry.is_ptx() && entry.isa() > target.isa;
      return is_newer ? std::optional(lowerings.text(PtxSource(entry), target.isa)) : std::nullopt;
    });
  };
  std::string entries = packed_with(Compression::none);
  if (destination != Destination::same_place) return Fatbin::assemble(entries);
  // LZ4 first, which every driver reads.
  const std::size_t room = fatbin.bytes().size() - Fatbin::kHeaderSize;
  if (entries.size() > room) entries = packed_with(Compression::lz4);
  if (entries.size() > room && target.reads_zstd()) entries = packed_with(Compression::zstd);
  return Fatbin::assemble(entries, fatbin.bytes().size());
}

Arch compile_target(Arch ptx, Arch gpu) {
  return {gpu.number, ptx.scope == Arch::Scope::portable ? Arch::Scope::portable : Arch::Scope::exact};
}

struct PtxUnit {
  PtxSource source;
  Arch arch;
};

std::vector<PtxUnit> units_of(const Image& image, const Target& target) {
  std::vector<PtxUnit> units;
  for (const Arch& gpu : target.gpus) {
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
                                           Destination destination) {
  if (image.kind == Image::Kind::ptx)
    return std::make_unique<Replacement>(Kind::ptx,
                                         std::vector{lowerings.text(PtxSource(image.bytes), target.isa)});
  std::vector<std::string> parts;
  const bool is_relinked = needs_prelinked(image, target);
  const bool all_found = image.for_each_fatbin([&](const Fatbin& fatbin) {
    const bool is_needed = parts.empty() || is_relinked;
    parts.push_back(is_needed ? rewrite_fatbin(fatbin, target, lowerings, destination)
                              : std::string(fatbin.bytes()));
  });
  if (!all_found) throw BadImage("it is neither PTX nor a fatbin");
  return std::make_unique<Replacement>(Kind::fatbin, std::move(parts), image.wrapper);
}

std::unique_ptr<Replacement> compile_image(const Image& image, const Target& target,
                                           const CompilePtx& compile) {
  const std::vector<PtxUnit> units = units_of(image, target);
  const auto fatbin = Fatbin::at(image.bytes);
  // Under CUDA_FORCE_PTX_JIT the driver would pass over a cubin inside a fatbin.
  if (units.size() == 1 && (!fatbin || target.force_ptx))
    return std::make_unique<Replacement>(Kind::cubin,
                                         std::vector{compile(units.front().source, units.front().arch)});
  std::string entries;
  for (const auto& [source, arch] : units) entries += FatbinEntry::for_cubin(compile(source, arch), arch);
  if (fatbin) {
    entries += rewrite_entries(*fatbin, target, Destination::driver, Compression::none,
                               [](const FatbinEntry&) { return std::optional<std::string>(); });
  }
  return std::make_unique<Replacement>(Kind::fatbin, std::vector{Fatbin::assemble(entries)}, image.wrapper);
}

}  // namespace cudashim
