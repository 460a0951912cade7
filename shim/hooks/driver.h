// The one driver of this process: chosen, loaded, and never unloaded.
#pragma once

#include <cuda.h>
#include <optional>
#include <span>

#include "loader/advice/diagnosis.h"
#include "loader/driver/decision.h"
#include "loader/repair/target.h"

namespace cudashim::hooks {

struct LoadedDriver {
  // Its choice starts with the library that did load.
  Decision decision;
  // Null for the null driver.
  void* handle = nullptr;

  // The driver's own function, never a hook.
  void* find(const char* symbol) const;
  const CheckedCandidate* library() const { return decision.choice.selected(); }
  bool is(DriverKind kind) const { return library() && library()->kind == kind; }
};

// With the functions that the shim itself calls; null where it has none.
struct Driver : LoadedDriver {
  struct Found {
    void* address;
    template <class Function>
    operator Function*() const {
      return reinterpret_cast<Function*>(address);
    }
  };

  decltype(&cuInit) init = Found{find("cuInit")};
  decltype(&cuDriverGetVersion) get_version = Found{find("cuDriverGetVersion")};
  CUresult (*get_proc_address_v1)(const char*, void**, int, cuuint64_t) = Found{find("cuGetProcAddress")};
  decltype(&cuGetProcAddress_v2) get_proc_address_v2 = Found{find("cuGetProcAddress_v2")};
  decltype(&cuDeviceGetCount) device_get_count = Found{find("cuDeviceGetCount")};
  decltype(&cuDeviceGet) device_get = Found{find("cuDeviceGet")};
  decltype(&cuDeviceGetName) device_get_name = Found{find("cuDeviceGetName")};
  decltype(&cuDeviceGetAttribute) device_get_attribute = Found{find("cuDeviceGetAttribute")};
  CUresult (*context_get_device)(CUdevice*) = Found{find("cuCtxGetDevice")};
  decltype(&cuModuleGetLoadingMode) get_loading_mode = Found{find("cuModuleGetLoadingMode")};
  decltype(&cuModuleLoad) module_load = Found{find("cuModuleLoad")};
  decltype(&cuModuleLoadData) module_load_data = Found{find("cuModuleLoadData")};
  decltype(&cuModuleLoadDataEx) module_load_data_ex = Found{find("cuModuleLoadDataEx")};
  decltype(&cuModuleLoadFatBinary) module_load_fatbin = Found{find("cuModuleLoadFatBinary")};
  decltype(&cuModuleUnload) module_unload = Found{find("cuModuleUnload")};
  decltype(&cuLibraryLoadData) library_load_data = Found{find("cuLibraryLoadData")};
  decltype(&cuLibraryLoadFromFile) library_load_file = Found{find("cuLibraryLoadFromFile")};
  decltype(&cuLibraryUnload) library_unload = Found{find("cuLibraryUnload")};
  decltype(&cuKernelGetAttribute) kernel_get_attribute = Found{find("cuKernelGetAttribute")};
  decltype(&cuKernelGetLibrary) kernel_get_library = Found{find("cuKernelGetLibrary")};
  decltype(&cuFuncGetAttribute) function_get_attribute = Found{find("cuFuncGetAttribute")};
  decltype(&cuFuncGetModule) function_get_module = Found{find("cuFuncGetModule")};
  decltype(&cuLibraryEnumerateKernels) library_enumerate_kernels = Found{find("cuLibraryEnumerateKernels")};
  decltype(&cuModuleEnumerateFunctions) module_enumerate_functions =
      Found{find("cuModuleEnumerateFunctions")};
  decltype(&cuCtxGetCurrent) context_get_current = Found{find("cuCtxGetCurrent")};
  decltype(&cuDevicePrimaryCtxGetState) primary_context_state = Found{find("cuDevicePrimaryCtxGetState")};
  decltype(&cuDevicePrimaryCtxRetain) primary_context_retain = Found{find("cuDevicePrimaryCtxRetain")};
  // Each of these has its first form, and then _v2.
  decltype(&cuCtxDestroy_v2) context_destroy[2] = {Found{find("cuCtxDestroy")},
                                                   Found{find("cuCtxDestroy_v2")}};
  decltype(&cuDevicePrimaryCtxReset_v2) primary_context_reset[2] = {
      Found{find("cuDevicePrimaryCtxReset")}, Found{find("cuDevicePrimaryCtxReset_v2")}};
  decltype(&cuDevicePrimaryCtxRelease_v2) primary_context_release[2] = {
      Found{find("cuDevicePrimaryCtxRelease")}, Found{find("cuDevicePrimaryCtxRelease_v2")}};
  decltype(&cuLinkCreate_v2) link_create[2] = {Found{find("cuLinkCreate")}, Found{find("cuLinkCreate_v2")}};
  decltype(&cuLinkAddData_v2) link_add_data[2] = {Found{find("cuLinkAddData")},
                                                  Found{find("cuLinkAddData_v2")}};
  decltype(&cuLinkAddFile_v2) link_add_file[2] = {Found{find("cuLinkAddFile")},
                                                  Found{find("cuLinkAddFile_v2")}};
  decltype(&cuLinkComplete) link_complete = Found{find("cuLinkComplete")};
  decltype(&cuLinkDestroy) link_destroy = Found{find("cuLinkDestroy")};

  CudaVersion cuda() const;
};

// False if the request is to go on as it would without the shim. Nothing is settled then, so a later request,
// such as one for a path that only the program knows, starts afresh.
bool load_chosen_driver(const DriverRequest& request);
// The null driver if none loads.
LoadedDriver open_first_that_loads(const Decision& decision);
// Of racing threads, the first wins.
void keep_driver(LoadedDriver driver);
void make_driver_global();
// Null until it is loaded, which it is whenever a hook runs.
const Driver* loaded_driver();
inline const Driver& driver() { return *loaded_driver(); }

// What the shim would choose for a request if it were on.
Decision decide_for(const DriverRequest& request, bool stops_early = true);

// The library whose constructors this thread is running, or null.
const CheckedCandidate* driver_being_loaded();

// driver_report.cpp
// Logs the choice of the loaded driver, once.
void report_driver(const DriverRequest& request);
void log_skipped_drivers(const Decision& decision);
// Under CUDASHIM_OBSERVE, chooses as if the shim were on, and logs that. It loads nothing.
void observe_driver_choice(const DriverRequest& request);
// That choice, or outside that mode the loaded driver's. Null until it is made.
const Decision* decision_when_on();
// Under CUDASHIM_OBSERVE, whether the program has another driver than it would have got.
bool would_replace_driver();
// Whether a replacement has been logged as a mere preference. A runtime that shows itself later may make it a
// rescue.
bool is_driver_a_preference();
void note_driver_was_needed();
void note_runtime_major(int major);

// target.cpp
// Without GPUs.
const Target& driver_target();
// With the visible GPUs, once the driver names them.
const Target& node_target();
// The same without any work: null until that has had them.
const Target* known_node_target();

// One of each kind. Both are empty where the driver will not say, as before cuInit.
std::span<const Arch> current_gpu();
std::span<const Arch> visible_gpus();
// For the log. Empty until note_cuda_has_started, since the driver is not asked before the program's cuInit.
std::vector<Gpu> gpus_named_by_driver();
void note_cuda_has_started();

// For advice about a newer driver.
DriverSituation driver_situation();
bool loads_lazily();

}  // namespace cudashim::hooks
