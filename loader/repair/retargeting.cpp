// For each GPU without code, tries the image's PTX from the nearest target outwards; ptx/portability.h says
// whether a change is safe. On a node with different GPUs, new PTX must not draw another from its own code.
#include "loader/repair/retargeting.h"

#include <algorithm>

#include "loader/image/cubin.h"
#include "loader/repair/assessment.h"
#include "tables/architectures.h"

namespace cudashim {
namespace {

// What one GPU finds in PTX text, or in one fatbin.
struct CodeForGpu {
  bool serves = false;
  std::optional<Arch> hidden_target;
  // Where it does not serve: all its PTX, with the targets that the headers name.
  std::vector<PtxSource> sources;
  // What it gives to the other GPUs, where that is PTX.
  std::vector<std::pair<Arch, Arch>> ptx_of_others;
  std::vector<FatbinEntry> cubins_of_others;
};

CodeForGpu code_in_fatbin(const Fatbin& fatbin, Arch gpu, const Target& target) {
  CodeForGpu offer;
  const auto selected = select_entry(fatbin, gpu, target);
  offer.serves = selected && (!selected->is_ptx() || ptx_runs_on(selected->target_in_text(), gpu));
  if (offer.serves) return offer;
  if (selected) offer.hidden_target = selected->target_in_text();
  fatbin.for_each_entry([&](const FatbinEntry& entry) {
    if (entry.is_ptx()) offer.sources.emplace_back(entry);
  });
  for (const Arch other : target.gpus) {
    const auto entry = select_entry(fatbin, other, target);
    if (entry && entry->is_ptx()) offer.ptx_of_others.emplace_back(other, entry->target_in_text());
    if (entry && entry->is_cubin()) offer.cubins_of_others.push_back(*entry);
  }
  return offer;
}

// Each must serve the GPU: the parts of separately compiled code are linked together.
std::vector<CodeForGpu> code_in_image(const Image& image, Arch gpu, const Target& target) {
  if (image.kind == Image::Kind::ptx) {
    const PtxSource source(image.bytes);
    return {{ptx_runs_on(source.target(), gpu), {}, {source}, {}, {}}};
  }
  std::vector<CodeForGpu> offers;
  const bool is_relinked = needs_prelinked(image, target.for_gpu(gpu));
  image.for_each_fatbin([&](const Fatbin& fatbin) {
    const bool is_prelinked = fatbin.bytes().data() != image.bytes.data();
    if (is_prelinked == is_relinked) offers.push_back(code_in_fatbin(fatbin, gpu, target));
  });
  return offers;
}

// The target without its suffix, or else the latest that the GPU runs and the module's version knows.
std::optional<Arch> new_target(const PtxSource& source, Arch gpu) {
  if (source.target().number <= gpu.number) return Arch{source.target().number};
  std::optional<Arch> latest;
  for (const Architecture& known : architectures()) {
    if (known.number <= gpu.number && known.since <= source.isa()) latest = Arch{known.number};
  }
  return latest;
}

// The driver takes the latest target that a GPU can run, so new PTX could draw another GPU away from its own.
bool draws_another_gpu(const CodeForGpu& offer, Arch added) {
  return std::ranges::any_of(offer.ptx_of_others, [&](const std::pair<Arch, Arch>& other) {
    const auto [gpu, own] = other;
    return ptx_runs_on(own, gpu) && ptx_runs_on(added, gpu) && added > own;
  });
}

// The original target is reported in the lowered one's place, so no other GPU's code may have that as its
// own.
bool is_target_of_a_cubin(const CodeForGpu& offer, Arch lowered) {
  return std::ranges::any_of(offer.cubins_of_others, [&](const FatbinEntry& cubin) {
    const int its_own = cubin_ptx_target(cubin.contents());
    return its_own == 0 || its_own == lowered.number;
  });
}

class Retargeter {
 public:
  Retargeter(const RetargetRules& rules, Lowerings& lowerings, Retargeting& result)
      : rules_(rules), lowerings_(lowerings), result_(result) {}

  // False if the GPU is left as it is.
  bool serve(Arch gpu, std::vector<CodeForGpu> offers) {
    const std::size_t parts = offers.size();
    std::erase_if(offers, [](const CodeForGpu& offer) { return offer.serves; });
    if (offers.empty()) return false;
    const auto hiding =
        std::ranges::find_if(offers, [](const CodeForGpu& offer) { return offer.hidden_target.has_value(); });
    const auto hidden_target = hiding == offers.end() ? std::nullopt : hiding->hidden_target;
    const bool has_ptx =
        std::ranges::none_of(offers, [](const CodeForGpu& offer) { return offer.sources.empty(); });
    // A program may expect error 209 and go on to other kernels, but never the 218 of a hidden target.
    const bool may_try = has_ptx && rules_.policy != RetargetPolicy::off &&
                         (hidden_target || !rules_.has_alternatives || !rules_.has_alternatives(gpu));
    std::vector<PtxSource> chosen;
    for (auto offer = offers.begin(); may_try && offer != offers.end(); ++offer) {
      const auto source = choose(*offer, gpu);
      if (!source) break;
      chosen.push_back(*source);
    }
    if (chosen.size() < offers.size() || !has_one_origin(chosen, parts)) {
      if (hidden_target) result_.hidden_target = hidden_target;
      return false;
    }
    for (const PtxSource& source : chosen) result_.units.push_back({gpu, source});
    return true;
  }

 private:
  // Dropping a suffix comes first, and then the least lowering.
  std::optional<PtxSource> choose(CodeForGpu& offer, Arch gpu) {
    // This is done late because it unpacks a block of each entry, and a library has hundreds of modules.
    for (PtxSource& source : offer.sources) source = source.by_its_text();
    std::ranges::stable_sort(offer.sources, {}, [&](const PtxSource& source) {
      const int distance = source.target().number - gpu.number;
      return std::tuple(distance > 0, std::abs(distance), source.target().scope);
    });
    std::string refusal;
    for (const PtxSource& source : offer.sources) {
      const auto target = new_target(source, gpu);
      const bool is_allowed = source.target().number <= gpu.number || rules_.policy == RetargetPolicy::older;
      if (!target || !is_allowed || draws_another_gpu(offer, *target)) continue;
      if (target->number < source.target().number && is_target_of_a_cubin(offer, *target)) {
        refusal = "its kernels could be confused with those for another GPU of this node";
        continue;
      }
      const auto& obstacle = lowerings_.retarget_obstacle(source, *target);
      if (!obstacle) return source.retargeted(*target);
      if (refusal.empty())
        refusal = "its PTX is for " + source.target().str() + ", and " + describe(*obstacle, *target);
    }
    if (result_.refusal.empty()) result_.refusal = refusal;
    return std::nullopt;
  }

  // A lowered kernel's original target is known by its module alone.
  bool has_one_origin(const std::vector<PtxSource>& chosen, std::size_t parts) {
    const auto is_like_first = [&](const PtxSource& source) {
      return source.original_target().number == chosen.front().original_target().number;
    };
    const bool is_clear = std::ranges::none_of(chosen, &PtxSource::has_lowered_target) ||
                          (chosen.size() == parts && std::ranges::all_of(chosen, is_like_first));
    if (!is_clear) result_.refusal = "its separately compiled parts are for different targets";
    return is_clear;
  }

  const RetargetRules& rules_;
  Lowerings& lowerings_;
  Retargeting& result_;
};

}  // namespace

Retargeting find_retargeting(const Image& image, const Target& target, const RetargetRules& rules,
                             Lowerings& lowerings) {
  Retargeting result;
  if (!image.is_repairable() || !may_lack_code(image, target)) return result;
  Retargeter retargeter(rules, lowerings, result);
  std::vector<Arch> seen;
  for (const Arch gpu : target.gpus) {
    if (std::ranges::count(seen, gpu) > 0) continue;
    seen.push_back(gpu);
    if (!retargeter.serve(gpu, code_in_image(image, gpu, target))) result.other_gpus.push_back(gpu);
  }
  return result;
}

std::vector<PtxSource> used_ptx(const Image& image, const Target& target, const Retargeting& retargeting) {
  const Target others = retargeting.for_other_gpus(target);
  const bool has_others = retargeting.units.empty() || !others.gpus.empty();
  std::vector<PtxSource> sources = has_others ? used_ptx(image, others) : std::vector<PtxSource>();
  for (const Retargeting::Unit& unit : retargeting.units) sources.push_back(unit.source);
  return sources;
}

}  // namespace cudashim
