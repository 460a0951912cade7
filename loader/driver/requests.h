// Where a dlopen of the driver, or of a library that is released with it, goes.
#pragma once

#include <optional>

#include "loader/driver/choice.h"
#include "loader/support/context.h"

namespace cudashim {

struct DriverInProcess {
  // The one that is loaded, or whose constructors this thread is running; null if there is none.
  const Judged* library = nullptr;
  bool is_loaded = false;
  bool is_being_loaded = false;
};

// For libcuda.so and libcuda.so.1. Nothing means the shim itself.
std::optional<Path> path_for_driver(const char* name, int flags, const void* caller, const Settings& settings,
                                    const DriverInProcess& driver);

// For NVML and the driver's compilers. Nothing leaves the request as it is.
std::optional<Path> path_for_companion(const char* name, const void* caller, const Context& context,
                                       const DriverInProcess& driver);

}  // namespace cudashim
