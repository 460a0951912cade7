// A hook is the shim's replacement for one of the driver's functions. Only a few have one, chiefly those that
// start CUDA, look functions up, or load and link GPU code; every other call goes to the driver.
//
// A program reaches a function by its exported symbol, or by the address that cuGetProcAddress returns, as
// the CUDA runtime does. Both ways must lead to the hook, so it can be looked up by either.
#pragma once

#include <cuda.h>

#include <string_view>
#include <vector>

#include "loader/driver/decision.h"
#include "loader/libraries/library_plan.h"

namespace cudashim::hooks {

struct Hook {
  const char* symbol;
  void* replacement;
};

template <class Function>
void* erased(Function* function) {
  return reinterpret_cast<void*>(function);
}

// One file for each family of calls.
std::vector<Hook> init_hooks();
std::vector<Hook> proc_address_hooks();
std::vector<Hook> module_hooks();
std::vector<Hook> library_hooks();
std::vector<Hook> resolving_hooks();
std::vector<Hook> context_hooks();
std::vector<Hook> link_hooks();
std::vector<Hook> interop_hooks();
std::vector<Hook> target_reporting_hooks();

// The families that are in place when the shim is on. observing.h has the other set.
std::vector<Hook> repairing_hooks();
// Once in a process, after the driver has been loaded.
void install_hooks(std::vector<Hook> (*make_set)());

// The hook that stands in for one of the driver's exports, or null.
void* hook_for_symbol(std::string_view symbol);
// The same for what cuGetProcAddress has answered to a name.
void* hook_for_address(const void* address, const char* name);

// complaints.cpp
// The two ways in which a program ends up without a GPU that it should have had. Each gets one line, or
// ends the process under CUDASHIM_REQUIRE_GPU.
void note_result_of_init(CUresult result, unsigned flags);
void note_failed_init(const Decision& decision, CUresult result);

// `text` is a string that a caller has passed us. If it lies among the strings of a CUDA runtime that is
// a major version ahead of the driver, that runtime is about to give error 35.
void note_possible_runtime(const char* text);

// null_driver.cpp
// Stands in where there is no real driver, and answers as a real one does on a node with no GPU.
void* null_driver_function(const char* symbol);

// redirect.cpp
// shim/core_api.h describes these three.
const char* driver_to_open(const DriverRequest& request);
const char* library_to_open(const char* name, int flags, const void* caller);
void note_loaded_libraries();
// Logs what is wrong with a load of CUDA's libraries, or its cure. The plan has files only if there is a
// cure.
LibraryPlan plan_and_log_cure(const char* name, int flags, const void* caller);
// A copy that dlopen can still read after the filter has returned.
const char* lasting_path(const Path& path);

}  // namespace cudashim::hooks
