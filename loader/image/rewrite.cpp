#include "loader/image/rewrite.h"

#include <algorithm>

#include "loader/image/ptx_lexer.h"
#include "tables/architectures.h"

namespace cudashim {
namespace {

using Kind = Replacement::Kind;

void merge(Lowered& into, const LoweredPtx& part) {
  for (const std::string_view feature : part.rewritten) {
    if (std::ranges::count(into.rewritten, feature) == 0) into.rewritten.push_back(feature);
  }
  if (part.obstacle && (!into.obstacle || part.obstacle->needs_driver)) into.obstacle = part.obstacle;
}

// `change` gives an entry's new bytes, or nothing to keep it. Kinds that we do not know are kept.
template <class Change>
std::string rewrite_entries(const Fatbin& fatbin, const Target& target, Change change) {
  std::string entries;
  const bool is_whole = fatbin.for_each_entry([&](const FatbinEntry& entry) {
    // Where nothing would take a cubin's place, the driver's error about it is the truthful one.
    if (target.is_too_new(entry) && select_entry(fatbin, {entry.arch().number}, target)) return;
    const std::optional<std::string> changed = is_used(entry, fatbin, target) ? change(entry) : std::nullopt;
    entries += changed ? *changed : entry.bytes();
    if (entries.size() > kImageLimit) throw BadImage("the repaired fatbin would be over the limit of 2 GiB");
  });
  if (!is_whole) throw BadImage("a fatbin entry's sizes reach past the end of the fatbin");
  return entries;
}

std::optional<std::string> unpacked_if_needed(const FatbinEntry& entry, const Target& target,
                                              Compression as) {
  if (entry.compression() != Compression::zstd || target.reads_zstd()) return std::nullopt;
  return entry.with_contents(entry.contents(), as);
}

std::string lower_fatbin(const Fatbin& fatbin, const Target& target, bool keep_size, Lowered& result) {
  const auto lower_entries = [&](Compression compression) {
    return rewrite_entries(fatbin, target, [&](const FatbinEntry& entry) -> std::optional<std::string> {
      if (!entry.is_ptx() || entry.isa() <= target.isa) return unpacked_if_needed(entry, target, compression);
      const LoweredPtx lowered = lower_ptx(entry.contents(), target.isa);
      merge(result, lowered);
      return entry.with_contents(lowered.text, compression);
    });
  };
  std::string entries = lower_entries(Compression::none);
  if (!keep_size) return Fatbin::assemble(entries);
  // LZ4 first, which every driver reads.
  const std::size_t room = fatbin.bytes().size() - Fatbin::kHeaderSize;
  if (entries.size() > room && !result.obstacle) entries = lower_entries(Compression::lz4);
  if (entries.size() > room && !result.obstacle && target.reads_zstd())
    entries = lower_entries(Compression::zstd);
  return Fatbin::assemble(entries, fatbin.bytes().size());
}

Arch compile_target(Arch ptx, Arch gpu) {
  return {gpu.number, ptx.scope == Arch::Scope::portable ? Arch::Scope::portable : Arch::Scope::exact};
}

std::vector<PtxUnit> units_of(const Image& image, const Target& target) {
  std::vector<PtxUnit> units;
  const auto fatbin = Fatbin::at(image.bytes);
  const auto header = read_ptx_header(image.bytes);
  for (const Arch gpu : target.gpus) {
    if (std::ranges::any_of(units, [&](const PtxUnit& unit) { return unit.arch.number == gpu.number; }))
      continue;
    if (header && ptx_runs_on(header->target, gpu)) {
      units.push_back({std::string(image.bytes), {}, compile_target(header->target, gpu)});
    } else if (const auto entry = fatbin ? select_entry(*fatbin, gpu, target) : std::nullopt;
               entry && entry->is_ptx()) {
      units.push_back({entry->contents(), entry->compiler_options(), compile_target(entry->arch(), gpu)});
    }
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

Lowered lower_image(const Image& image, const Target& target, bool keep_size) {
  Lowered result;
  std::vector<std::string> parts;
  if (image.kind == Image::Kind::ptx) {
    LoweredPtx lowered = lower_ptx(image.bytes, target.isa);
    merge(result, lowered);
    parts.push_back(std::move(lowered.text));
  } else if (!image.for_each_fatbin([&](const Fatbin& fatbin) {
               parts.push_back(lower_fatbin(fatbin, target, keep_size, result));
             })) {
    throw BadImage("it is neither PTX nor a fatbin");
  }
  if (!result.obstacle) {
    const Kind kind = image.kind == Image::Kind::ptx ? Kind::ptx : Kind::fatbin;
    result.image = std::make_unique<Replacement>(kind, std::move(parts), image.wrapper);
  }
  return result;
}

std::unique_ptr<Replacement> compile_image(const Image& image, const Target& target,
                                           const CompilePtx& compile) {
  const std::vector<PtxUnit> units = units_of(image, target);
  if (units.empty())
    throw BadImage("its PTX is in separately compiled parts, which only the driver can link");

  const auto fatbin = Fatbin::at(image.bytes);
  // Under CUDA_FORCE_PTX_JIT the driver would pass over a cubin inside a fatbin.
  if (units.size() == 1 && (!fatbin || target.force_ptx)) {
    return std::make_unique<Replacement>(Kind::cubin, std::vector{compile(units.front())});
  }
  std::string entries;
  for (const PtxUnit& unit : units) entries += FatbinEntry::for_cubin(compile(unit), unit.arch);
  if (fatbin) {
    entries += rewrite_entries(*fatbin, target, [&](const FatbinEntry& entry) {
      return unpacked_if_needed(entry, target, Compression::none);
    });
  }
  return std::make_unique<Replacement>(Kind::fatbin, std::vector{Fatbin::assemble(entries)}, image.wrapper);
}

}  // namespace cudashim
