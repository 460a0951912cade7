#pragma once

#include <optional>
#include <string>

#include "loader/image/ptx_instruction.h"

namespace cudashim {

// One line of older PTX that does exactly what the instruction does; nothing for a form that has none.
std::optional<std::string> expand_instruction(const PtxInstruction& instruction);

}  // namespace cudashim
