// The one driver of this process: chosen, loaded, and never unloaded.
#pragma once

#include <cuda.h>
#include <optional>
#include <span>

#include "loader/advice/advice.h"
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
  decltype(&cuLibraryGetModule) library_get_module = Found{find("cuLibraryGetModule")};
  decltype(&cuLibraryGetKernel) library_get_kernel = Found{find("cuLibraryGetKernel")};
  decltype(&cuLibraryGetGlobal) library_get_global = Found{find("cuLibraryGetGlobal")};
  decltype(&cuKernelGetFunction) kernel_get_function = Found{find("cuKernelGetFunction")};
  decltype(&cuKernelGetAttribute) kernel_get_attribute = Found{find("cuKernelGetAttribute")};
  decltype(&cuKernelSetAttribute) kernel_set_attribute = Found{find("cuKernelSetAttribute")};
  decltype(&cuKernelGetLibrary) kernel_get_library = Found{find("cuKernelGetLibrary")};
  decltype(&cuModuleGetFunction) module_get_function = Found{find("cuModuleGetFunction")};
  decltype(&cuFuncGetAttribute) function_get_attribute = Found{find("cuFuncGetAttribute")};
  decltype(&cuFuncGetModule) function_get_module = Found{find("cuFuncGetModule")};
  decltype(&cuLibraryEnumerateKernels) library_enumerate_kernels = Found{find("cuLibraryEnumerateKernels")};
  decltype(&cuModuleEnumerateFunctions) module_enumerate_functions =
      Found{find("cuModuleEnumerateFunctions")};
  // Each has the form of CUDA 5.5, then _v2.
  decltype(&cuLinkCreate_v2) link_create[2] = {Found{find("cuLinkCreate")}, Found{find("cuLinkCreate_v2")}};
  decltype(&cuLinkAddData_v2) link_add_data[2] = {Found{find("cuLinkAddData")},
                                                  Found{find("cuLinkAddData_v2")}};
  decltype(&cuLinkAddFile_v2) link_add_file[2] = {Found{find("cuLinkAddFile")},
                                                  Found{find("cuLinkAddFile_v2")}};
  decltype(&cuLinkComplete) link_complete = Found{find("cuLinkComplete")};
  decltype(&cuLinkDestroy) link_destroy = Found{find("cuLinkDestroy")};

  CudaVersion cuda() const;
};

void load_driver(const char* requested, const void* caller, bool filtered);
void make_driver_global();
// Null until it is loaded, which it is whenever a hook runs.
const Driver* loaded_driver();
inline const Driver& driver() { return *loaded_driver(); }

// The library whose constructors this thread is running, or null.
const CheckedCandidate* driver_being_loaded();

// driver_report.cpp
// `requested` and `caller` are those of load_driver.
void report_driver(const Driver& driver, const char* requested, const void* caller);
// Under CUDASHIM_OBSERVE, chooses as if the shim were on, and logs that. It loads nothing.
void observe_driver_choice(const char* requested, const void* caller);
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

// For advice about a newer driver.
DriverSituation driver_situation();
bool loads_lazily();

}  // namespace cudashim::hooks
