#pragma once

#include <dlfcn.h>

#include <stdexcept>
#include <string>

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

// One of NVIDIA's libraries, whose functions all return an error number. Throws what dlerror says.
class Library {
 public:
  explicit Library(const char* path) : handle_(dlopen(path, RTLD_LAZY)) {
    if (!handle_) throw std::runtime_error(dlerror());
  }

  bool has(const std::string& function) const { return dlsym(handle_, function.c_str()) != nullptr; }

  // The arguments must have the types of the function's parameters.
  template <class... Arguments>
  int call(const std::string& function, Arguments... arguments) const {
    void* address = dlsym(handle_, function.c_str());
    if (!address) throw std::runtime_error("it has no " + function);
    return reinterpret_cast<int (*)(Arguments...)>(address)(arguments...);
  }

 private:
  void* handle_;
};

}  // namespace cudashim::helper
