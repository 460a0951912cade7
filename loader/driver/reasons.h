// Verdicts in words, for the log and for `doctor` alike.
#pragma once

#include <string>
#include <string_view>

#include "loader/driver/choice.h"

namespace cudashim {

std::string_view name_of(DriverKind kind);
std::string reason_for(const Judged& judged, const Node& node);
std::string describe(const ProbeResult& result);
// "803 (CUDA_ERROR_SYSTEM_DRIVER_MISMATCH)"
std::string describe_error(int code);

}  // namespace cudashim
