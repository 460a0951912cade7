// What only the shim says, because only a running program can meet it.
#pragma once

#include "loader/advice/diagnosis.h"
#include "loader/advice/gpu_code.h"
#include "loader/support/mode.h"
#include "loader/support/text.h"

namespace cudashim::words {

// For a program that gets no GPU.
std::string no_gpu(const Diagnosis& diagnosis, bool requires_gpu, Mode mode);
// The program has called a function that the driver lacks.
std::string missing_function(const char* symbol, CudaVersion driver, const DriverSituation& situation);
// Empty if the driver has them all.
std::string functions_lacking_in(CudaVersion driver);
// For a missing library of the driver's that NVIDIA's container runtime was told to leave out. Else it is
// empty.
std::string withheld_from_container(const std::string& library);
std::string interop_failed(const char* symbol, int error);
// `log` is the driver's error log, which may be empty.
std::string repair_refused(int error, const std::string& log, const PtxFindings& findings);

inline std::string cannot_load(const Path& file, const char* why) {
  return fmt::format("cannot load {}: {}", file.string(), why ? why : "the system loader gave no reason");
}

inline constexpr const char* kDriverIsSkipped =
    ". cudashim skips this driver. If you need it, install it again with all its libraries.";
inline constexpr const char* kLinkNeedsJit =
    "GPU code cannot be linked, because the driver's library libnvidia-ptxjitcompiler is missing. Install "
    "all of the driver's libraries.";
inline constexpr const char* kLinkMixesTargets =
    "GPU code cannot be linked: some inputs were built for a newer GPU than this one, and others were not. "
    "Build all of them for the same GPU.";
inline constexpr const char* kPtxIsInvalid =
    "the driver's compiler finds errors in its PTX. Rebuild it, or get another build.";

// The cures that `cudashim report` gives where a line has none of its own.
inline constexpr const char* kTurnItOn = "Turn cudashim on for these jobs.";
inline constexpr const char* kTryBeforeTurningOn =
    "These jobs work as they are. Try one with CUDASHIM_OBSERVE=0 before you turn cudashim on for all.";
inline constexpr const char* kKeepItOn = "Keep cudashim on for these jobs.";
inline constexpr const char* kAskDoctor =
    "Run `cudashim doctor` and `cudashim check` where the job ran. They say what to change.";

}  // namespace cudashim::words
