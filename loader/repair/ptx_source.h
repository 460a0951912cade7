// The PTX of an image that a driver would use, and what becomes of it at older versions. The planner needs
// the findings, and carrying out a step needs the text, so both come through here and nothing is lowered
// twice.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "loader/image/image.h"
#include "loader/ptx/lowering.h"
#include "loader/ptx/portability.h"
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
  const char* address() const { return entry_ ? entry_->address() : text_.data(); }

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

// Remembers what lowering and retargeting found for each PTX. The images must outlive it. Throws BadImage.
class Lowerings {
 public:
  // To go through whole libraries, keep only the findings: the lowered text would fill the memory.
  enum class Keep : std::uint8_t { text_too, findings };

  explicit Lowerings(Keep keep = Keep::text_too, const FormTable& table = ptx_forms())
      : keep_(keep), table_(table) {}

  const PtxFindings& findings(const PtxSource& source, PtxIsa isa);
  // As it is, if it is no newer than `isa`.
  std::string text(const PtxSource& source, PtxIsa isa);
  // Nothing if it would compute the same under that target.
  const std::optional<RetargetObstacle>& retarget_obstacle(const PtxSource& source, Arch target);
  // The last version that the table of forms covers.
  PtxIsa newest_known() const { return table_.newest; }

 private:
  const LoweredPtx& lowered(const PtxSource& source, PtxIsa isa);

  Keep keep_;
  FormTable table_;
  std::map<std::tuple<const char*, Arch, PtxIsa>, LoweredPtx> done_;
  std::map<std::pair<const char*, Arch>, std::optional<RetargetObstacle>> retarget_obstacles_;
};

}  // namespace cudashim
