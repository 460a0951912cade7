// Whether PTX would do the same under another `.target`: one without its suffix, or that of an earlier GPU.
//
// Nothing is rewritten but that one word, so every form must be known to be valid there. Unlike lowering,
// this leaves no doubt to a compiler: what the table does not know is refused.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "tables/ptx_forms.h"
#include "tables/versions.h"

namespace cudashim {

// What keeps PTX from being given another target.
struct RetargetObstacle {
  enum class Kind : std::uint8_t {
    form,      // the new target lacks it, or is not known to have it
    limit,     // a kernel asks for more than the new target has
    lockstep,  // it could hang or differ where a warp has one program counter
  };

  Kind kind = Kind::form;
  // "`wgmma.fence.sync.aligned`", or "a loop that waits on memory".
  std::string what;
  std::size_t line = 0;
};

// "`wgmma.fence.sync.aligned` (line 6) is not known to be valid on sm_90"
std::string describe(const RetargetObstacle& obstacle, Arch target);

// The first that there is. The PTX must have a readable header.
std::optional<RetargetObstacle> find_retarget_obstacle(std::string_view ptx, Arch target,
                                                       const FormTable& table = ptx_forms());

std::string with_target(std::string ptx, Arch target);

}  // namespace cudashim
