// What becomes of PTX at older versions and under other targets.
//
// The planner needs the findings, and carrying out a step needs the text. Both come through here, so nothing
// is lowered twice in a process. With a cache, nothing is lowered or packed twice by a user either: ranks
// that start together share the work, and later starts only read the result.
#pragma once

#include <functional>
#include <map>
#include <tuple>

#include "loader/ptx/lowering.h"
#include "loader/ptx/portability.h"
#include "loader/repair/ptx_source.h"
#include "loader/support/cache.h"

namespace cudashim {

// The images must outlive it. Throws BadImage.
class Lowerings {
 public:
  // To go through whole libraries, keep only the findings: the lowered text would fill the memory.
  enum class Keep : std::uint8_t { text_too, findings };
  // It is called only when there is something to look up.
  using OpenCache = std::function<const Cache&()>;

  explicit Lowerings(Keep keep = Keep::text_too, OpenCache cache = {})
      : keep_(keep), cache_(std::move(cache)) {}

  const PtxFindings& findings(const PtxSource& source, PtxIsa isa);
  // As it is, if it is no newer than `isa`.
  std::string text(const PtxSource& source, PtxIsa isa);
  // Nothing if it would compute the same under that target.
  const std::optional<RetargetObstacle>& retarget_obstacle(const PtxSource& source, Arch target);

  // What `make` gives, or has given before. `recipe` must name all that the result depends on, apart from the
  // stored code and this release's rules.
  std::string remembered(const StoredCode& code, const std::string& recipe,
                         const std::function<std::string()>& make);

 private:
  LoweredPtx& lowered(const PtxSource& source, PtxIsa isa);

  Keep keep_;
  OpenCache cache_;
  // All by the code's address in its image.
  std::map<const char*, std::string> digests_;
  std::map<std::tuple<const char*, Arch, PtxIsa>, LoweredPtx> done_;
  std::map<std::pair<const char*, Arch>, std::optional<RetargetObstacle>> retarget_obstacles_;
};

}  // namespace cudashim
