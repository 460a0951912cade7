// The libraries that go with a driver. It opens its compilers by name, and a mix of versions crashes.
// NVML is different: it must match the kernel module, whichever driver was chosen.
#pragma once

#include <optional>
#include <string_view>

#include "loader/driver/choice.h"
#include "loader/driver/decision.h"
#include "loader/ldso/loader.h"
#include "loader/support/context.h"

namespace cudashim {

// One of the libraries that the driver itself opens.
bool is_companion(std::string_view name);

// The file to open in place of a companion's name, or nothing to leave the name alone. Where the
// driver has no such file and the loader would find another version's, the path does not exist.
std::optional<Path> find_companion(const char* name, const Candidate& driver, const ldso::Loader& loader);

// False if it is NVIDIA's, opens a libnvidia-ptxjitcompiler, and would find none.
bool has_jit_compiler(const Candidate& driver);

// Nothing if the loader's own answer is good, or if there is no better one.
std::optional<Path> find_nvml(const char* name, const Context& context, const ldso::Loader& loader);

// The other libraries of the driver that fits the kernel module, such as those for video and for OptiX.
std::vector<Path> libraries_beside_driver(const Context& context, const ldso::Loader& loader);

// requests.cpp
struct DriverInProcess {
  // The one that is loaded, or whose constructors this thread is running; null if there is none.
  const CheckedCandidate* library = nullptr;
  bool is_loaded = false;
  bool is_being_loaded = false;
};

// For libcuda.so and libcuda.so.1. Nothing means the shim itself.
std::optional<Path> path_for_driver(const DriverRequest& request, const DriverInProcess& driver);

// For NVML and the driver's compilers. Nothing leaves the request as it is.
std::optional<Path> path_for_companion(const char* name, const void* caller, const Context& context,
                                       const DriverInProcess& driver);

}  // namespace cudashim
