// Lowers and checks PTX on first request, and remembers each result by the PTX's address in its image. Also
// finds the PTX that a driver would use, and filters its options for an older compiler.
#include "loader/repair/ptx_source.h"

#include "loader/repair/assessment.h"
#include "loader/support/text.h"
#include "tables/ptxas_options.h"

namespace cudashim {

PtxSource::PtxSource(std::string_view text) : text_(text) {
  const PtxHeader header = read_ptx_header(text).value();
  isa_ = header.isa;
  target_ = original_target_ = header.target;
}

PtxSource PtxSource::by_its_text() const {
  PtxSource source = *this;
  if (entry_) source.target_ = source.original_target_ = entry_->target_in_text();
  return source;
}

PtxSource PtxSource::retargeted(Arch target) const {
  PtxSource source = *this;
  source.target_ = target;
  return source;
}

std::string PtxSource::text() const {
  std::string text = entry_ ? entry_->contents() : std::string(text_);
  if (target_ != original_target_) return with_target(std::move(text), target_);
  return text;
}

std::string options_for(std::string_view options, CudaVersion compiler) {
  const std::vector<std::string_view> words = split(options, " ");
  std::vector<std::string> kept;
  for (std::size_t index = 0; index < words.size(); ++index) {
    const std::string_view word = words[index];
    const std::vector<std::string_view> parts = split(word.substr(word.starts_with("--") ? 2 : 1), "=");
    const auto* const newer = std::ranges::find_if(kHarmlessOptions, [&](const HarmlessOption& option) {
      return word.starts_with('-') && !parts.empty() && option.since > compiler &&
             (parts[0] == option.name || parts[0] == option.short_name);
    });
    if (newer == kHarmlessOptions.end()) {
      kept.emplace_back(word);
    } else if (newer->takes_value && parts.size() == 1) {
      ++index;
    }
  }
  return kept.size() == words.size() ? std::string(options) : join(kept, " ");
}

std::vector<PtxSource> used_ptx(const Image& image, const Target& target) {
  std::vector<PtxSource> sources;
  if (image.kind == Image::Kind::ptx && assess(image, target).uses_ptx) sources.emplace_back(image.bytes);
  const bool is_relinked = needs_prelinked(image, target);
  image.for_each_fatbin([&](const Fatbin& fatbin) {
    if (!is_relinked && fatbin.bytes().data() != image.bytes.data()) return;
    fatbin.for_each_entry([&](const FatbinEntry& entry) {
      if (entry.is_ptx() && is_used(entry, fatbin, target)) sources.emplace_back(entry);
    });
  });
  return sources;
}

const LoweredPtx& Lowerings::lowered(const PtxSource& source, PtxIsa isa) {
  const std::tuple key(source.address(), source.target(), isa);
  if (const auto known = done_.find(key); known != done_.end()) return known->second;
  LoweredPtx result = source.isa() > isa ? lower_ptx(source.text(), isa, table_) : LoweredPtx{};
  if (keep_ == Keep::findings || result.findings.obstacle) std::string().swap(result.text);
  return done_.emplace(key, std::move(result)).first->second;
}

const std::optional<RetargetObstacle>& Lowerings::retarget_obstacle(const PtxSource& source, Arch target) {
  const std::pair key(source.address(), target);
  if (const auto known = retarget_obstacles_.find(key); known != retarget_obstacles_.end())
    return known->second;
  const std::string text = source.text();
  return retarget_obstacles_[key] = read_ptx_header(text)
                                        ? find_retarget_obstacle(text, target, table_)
                                        : RetargetObstacle{RetargetObstacle::Kind::form, "its header", 1};
}

const PtxFindings& Lowerings::findings(const PtxSource& source, PtxIsa isa) {
  return lowered(source, isa).findings;
}

std::string Lowerings::text(const PtxSource& source, PtxIsa isa) {
  if (source.isa() <= isa) return source.text();
  return keep_ == Keep::findings ? lower_ptx(source.text(), isa, table_).text : lowered(source, isa).text;
}

}  // namespace cudashim
