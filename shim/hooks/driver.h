// The one driver of this process: chosen, loaded, and never unloaded.
#pragma once

#include <cuda.h>

#include "loader/driver/decision.h"

namespace cudashim::hooks {

// The driver's functions that the shim itself calls; null where it has none.
struct DriverApi {
  using LinkCreate = decltype(&cuLinkCreate_v2);
  using LinkAddData = decltype(&cuLinkAddData_v2);
  using LinkAddFile = decltype(&cuLinkAddFile_v2);

  decltype(&cuInit) init;
  decltype(&cuDriverGetVersion) get_version;
  CUresult (*get_proc_address_v1)(const char*, void**, int, cuuint64_t);
  decltype(&cuGetProcAddress_v2) get_proc_address_v2;
  decltype(&cuDeviceGetCount) device_get_count;
  decltype(&cuDeviceGet) device_get;
  decltype(&cuDeviceGetAttribute) device_get_attribute;
  CUresult (*context_get_device)(CUdevice*);
  decltype(&cuModuleGetLoadingMode) get_loading_mode;
  decltype(&cuModuleLoad) module_load;
  decltype(&cuModuleLoadData) module_load_data;
  decltype(&cuModuleLoadDataEx) module_load_data_ex;
  decltype(&cuModuleLoadFatBinary) module_load_fatbin;
  decltype(&cuModuleUnload) module_unload;
  decltype(&cuLibraryLoadData) library_load_data;
  decltype(&cuLibraryLoadFromFile) library_load_file;
  decltype(&cuLibraryUnload) library_unload;
  decltype(&cuLibraryGetModule) library_get_module;
  decltype(&cuLibraryGetKernel) library_get_kernel;
  decltype(&cuLibraryGetGlobal) library_get_global;
  decltype(&cuKernelGetFunction) kernel_get_function;
  decltype(&cuKernelGetAttribute) kernel_get_attribute;
  decltype(&cuKernelSetAttribute) kernel_set_attribute;
  decltype(&cuKernelGetLibrary) kernel_get_library;
  decltype(&cuModuleGetFunction) module_get_function;
  // Each has the form of CUDA 5.5, then _v2.
  LinkCreate link_create[2];
  LinkAddData link_add_data[2];
  LinkAddFile link_add_file[2];
  decltype(&cuLinkComplete) link_complete;
  decltype(&cuLinkDestroy) link_destroy;
};

struct Driver : DriverApi {
  // Its choice starts with the library that did load.
  Decision decision;
  // Null for the null driver.
  void* handle = nullptr;

  // The driver's own function, never a hook.
  void* find(const char* symbol) const;
  const Judged* library() const { return decision.choice.selected(); }
  bool is(DriverKind kind) const { return library() && library()->kind == kind; }
  CudaVersion cuda() const;
};

void load_driver(const char* requested, const void* caller, bool filtered);
void make_driver_global();
// Null until it is loaded, which it is whenever a hook runs.
const Driver* loaded_driver();
inline const Driver& driver() { return *loaded_driver(); }

// The library whose constructors this thread is running, or null.
const Judged* driver_being_loaded();

}  // namespace cudashim::hooks
