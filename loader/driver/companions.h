// The libraries that go with a driver. It opens its compilers by name, and a mix of versions crashes.
// NVML is different: it must match the kernel module, whichever driver was chosen.
#pragma once

#include <optional>
#include <string_view>

#include "loader/driver/decision.h"
#include "loader/ldso/loader.h"

namespace cudashim {

// The file to open in place of a companion's name, or nothing to leave the name alone. Where the
// driver has no such file and the loader would find another version's, the path does not exist.
std::optional<Path> find_companion(const char* name, const Candidate& driver, const ldso::Loader& loader);

// False if it is NVIDIA's, opens a libnvidia-ptxjitcompiler, and would find none.
bool has_jit_compiler(const Candidate& driver);

// Nothing if the loader's own answer is good, or if there is no better one.
std::optional<Path> find_nvml(const char* name, const Context& context, const ldso::Loader& loader);

}  // namespace cudashim
