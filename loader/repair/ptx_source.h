// The PTX of an image that a driver would use.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "loader/image/image.h"
#include "loader/repair/target.h"

namespace cudashim {

// A module that is PTX, or a PTX entry of a fatbin.
class PtxSource {
 public:
  explicit PtxSource(std::string_view text);
  // As its header describes it.
  explicit PtxSource(const FatbinEntry& entry)
      : entry_(entry), isa_(entry.isa()), target_(entry.arch()), original_target_(target_) {}

  // The same with the target that its text names. A fatbin's header may name another.
  PtxSource by_its_text() const;
  // The same with another `.target`.
  PtxSource retargeted(Arch target) const;
  Arch original_target() const { return original_target_; }
  bool has_lowered_target() const { return target_.number < original_target_.number; }

  // Throws BadImage.
  std::string text() const;
  PtxIsa isa() const { return isa_; }
  Arch target() const { return target_; }
  // What nvcc would have passed to ptxas.
  std::string_view options() const { return entry_ ? entry_->compiler_options() : std::string_view(); }
  StoredCode stored() const { return entry_ ? entry_->stored() : StoredCode{{}, text_}; }
  const char* address() const { return stored().address(); }
  // For a cache's key: all that its text at a version depends on, apart from the stored code.
  std::string recipe(PtxIsa isa) const {
    return original_target_.str() + " as " + target_.str() + " at " + isa.str();
  }

 private:
  std::optional<FatbinEntry> entry_;
  std::string_view text_;
  PtxIsa isa_;
  Arch target_;
  Arch original_target_;
};

// A PTX entry's options, without the harmless ones that this version's compiler does not know.
std::string options_for(std::string_view options, CudaVersion compiler);

std::vector<PtxSource> used_ptx(const Image& image, const Target& target);

}  // namespace cudashim
