// What the core does under CUDASHIM_OBSERVE, in place of the functions of the same names in hooks.h. The
// program gets what it would get without the shim, and the log says what the shim would have done.
#pragma once

#include "loader/driver/driver_request.h"
#include "shim/hooks/hooks.h"

namespace cudashim::hooks::observing {

// observe_requests.cpp
// Loads the driver that the system loader would, so that the hooks can watch it. False for any other outcome
// than a driver of NVIDIA's that loads: the system loader then handles the request itself.
bool load_driver(const DriverRequest& request);
const char* driver_to_open(const DriverRequest& request);
const char* library_to_open(const char* name, int flags, const void* caller);

// observe_calls.cpp
std::vector<Hook> hooks();

}  // namespace cudashim::hooks::observing
