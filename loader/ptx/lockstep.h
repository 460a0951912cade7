// What could hang or differ if code for Volta or later ran on an earlier GPU, where a warp has one program
// counter.
//
// There, while some threads of a warp take a branch, the others stand still. So a thread that waits for
// another may wait for ever, and an instruction for the whole warp may find only a part of it. Wherever the
// code's text cannot rule that out, this names a hazard.
#pragma once

#include <optional>

#include "loader/ptx/function_body.h"

namespace cudashim {

std::optional<PtxSpot> find_lockstep_hazard(const FunctionBody& body);

}  // namespace cudashim
