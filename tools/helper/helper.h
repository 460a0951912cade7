// The tasks of cudashim-helper: trying a driver library, and running one of three compilers (ptxas, the
// driver's JIT library, nvJitLink). Any of them may crash or hang, so they run outside the application.
#pragma once

#include <string>

#include "loader/driver/called_library.h"
#include "loader/driver/probe.h"
#include "loader/repair/compile_job.h"
#include "loader/support/text.h"

namespace cudashim::helper {

ProbeResult probe(const char* path);

CompileReply run_ptxas(const CompileJob& job);
CompileReply run_driver_jit(const CompileJob& job);
CompileReply run_nvjitlink(const CompileJob& job);

// For a compute_ target, a compiler reads the PTX and makes no code. Those of CUDA 12.3 to 12.8 know no
// compute_90a.
inline std::string gpu_name(const CompileJob& job) {
  const bool needs_no_code = job.only_checks && job.arch.scope == Arch::Scope::portable;
  return needs_no_code ? fmt::format("compute_{}", job.arch.number) : job.arch.str();
}

// The reply to such a job. A compiler that fails without naming a place in the PTX has given no answer.
inline CompileReply verdict(bool is_valid, const std::string& log) {
  return {is_valid || log.find(", line ") != std::string::npos, {}, {}, is_valid ? "" : log};
}

}  // namespace cudashim::helper
