// Finds the PTX that a driver would use, and filters its options for an older compiler.
#include "loader/repair/ptx_source.h"

#include "loader/ptx/lexer.h"
#include "loader/ptx/portability.h"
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

}  // namespace cudashim
