#include <dlfcn.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <numeric>

#include "tests/sim/sim.h"

namespace sim {
namespace {

std::atomic<bool> initialized;
// A context is its device's ordinal plus one.
thread_local std::vector<std::intptr_t> contexts;

std::vector<int> visible_indices() {
  std::vector<int> all(numbers_in(variable("SIM_GPUS")).size());
  std::iota(all.begin(), all.end(), 0);
  if (!getenv("CUDA_VISIBLE_DEVICES")) return all;
  std::string listed = variable("CUDA_VISIBLE_DEVICES");
  std::ranges::replace(listed, ',', ' ');
  // The list ends at its first entry that is no GPU.
  std::vector<int> visible = numbers_in(listed);
  visible.erase(std::ranges::find_if(visible, [&](int index) { return std::ranges::count(all, index) == 0; }),
                visible.end());
  return visible;
}

int init_result() {
  const std::string kernel = variable("SIM_KERNEL");
  const std::string behaviour = setting("init");
  if (behaviour == "hang") pause();
  if (behaviour == "slow") sleep(2);
  if (behaviour == "crash" || variable("SIM_INIT") == "die") abort();
  if (!variable("SIM_INIT").empty()) return std::stoi(variable("SIM_INIT"));
  if (gpus().empty() || behaviour == "100") return 100;
  if (kernel == setting("version") || behaviour == "0") return 0;
  if (kernel.empty() || std::ranges::count(numbers_in(setting("kernels")), std::stoi(kernel)) == 0)
    return 803;
  // SIM_GEFORCE_AT lists the node's GPUs that are GeForces, where not all are.
  const auto is_geforce = [](int index) {
    return std::ranges::count(numbers_in(variable("SIM_GEFORCE_AT")), index) > 0;
  };
  return variable("SIM_GEFORCE").empty() && std::ranges::none_of(visible_indices(), is_geforce) ? 0 : 804;
}

template <class T>
int give(T* out, T value) {
  if (!initialized) return 3;
  *out = value;
  return 0;
}

int create_context(std::intptr_t* context, int device) {
  if (!initialized) return 3;
  // Such a driver initialises on a GPU that it has dropped, and fails only here.
  if (std::stoi(setting("version")) >= 590 && gpus().at(static_cast<std::size_t>(device)) < 75) return 101;
  return give<std::intptr_t>(context, device + 1);
}

}  // namespace

bool is_initialized() { return initialized; }

std::vector<int> gpus() {
  const std::vector<int> all = numbers_in(variable("SIM_GPUS"));
  std::vector<int> visible;
  for (const int index : visible_indices()) visible.push_back(all.at(static_cast<std::size_t>(index)));
  return visible;
}

int current_gpu() { return contexts.empty() ? 0 : gpus().at(static_cast<std::size_t>(contexts.back() - 1)); }

SIM_API cuInit(unsigned /*flags*/) {
  trace("init " + setting("version"));
  dlopen("libcuda.so.1", RTLD_LAZY);  // as the real one does
  const int result = init_result();
  initialized = result == 0;
  return result;
}

SIM_API cuDriverGetVersion(int* version) {
  *version = std::stoi(setting("cuda"));
  return 0;
}

SIM_API cuGetErrorName(int error, const char** name) {
  switch (error) {
#define CUDASHIM_ERROR(text, code) \
  case code:                       \
    *name = #text;                 \
    return 0;
#include "tables/driver_errors.inc"
    default:
      return 1;
  }
}

SIM_API cuGetErrorString(int error, const char** text) { return cuGetErrorName(error, text); }

SIM_API cuGetProcAddress_v2(const char* name, void** function, int version, std::uint64_t /*flags*/,
                            int* status) {
  struct Row {
    const char* symbol;
    const char* name;
    int since;
    bool per_thread;
  };
  static constexpr Row kRows[] = {
#define CUDASHIM_FUNCTION(symbol, name, since, per_thread) {#symbol, #name, since, per_thread},
#include "tables/driver_api.inc"
  };
  static void* const self = dlopen(own_path().c_str(), RTLD_LAZY | RTLD_NOLOAD);
  static const int newest = std::stoi(setting("cuda"));
  if (version / 1000 > newest / 1000) return 1;
  *function = nullptr;
  for (const Row& row : kRows) {
    if (strcmp(row.name, name) != 0 || row.since > version || row.per_thread) continue;
    if (void* found = dlsym(self, row.symbol)) *function = found;
  }
  if (status) *status = *function ? 0 : 1;
  return 0;
}

SIM_API cuGetProcAddress(const char* name, void** function, int version, std::uint64_t flags) {
  const int result = cuGetProcAddress_v2(name, function, version, flags, nullptr);
  return result == 0 && !*function ? 500 : result;
}

SIM_API cuDeviceGetCount(int* count) { return give(count, static_cast<int>(gpus().size())); }
SIM_API cuDeviceGet(int* device, int ordinal) { return give(device, ordinal); }
SIM_API cuDeviceTotalMem_v2(std::size_t* bytes, int /*device*/) { return give(bytes, std::size_t{1} << 34); }

SIM_API cuDeviceGetName(char* name, int length, int /*device*/) {
  snprintf(name, static_cast<std::size_t>(length), "Simulated GPU");
  return 0;
}

SIM_API cuDeviceGetUuid(char* uuid, int device) {
  memset(uuid, device + 1, 16);
  return 0;
}
SIM_API cuDeviceGetUuid_v2(char* uuid, int device) { return cuDeviceGetUuid(uuid, device); }

SIM_API cuDeviceGetAttribute(int* value, int attribute, int device) {
  const int arch = gpus().at(static_cast<std::size_t>(device));
  // Threads, block and grid sizes, shared memory, warp size, registers, clock, multiprocessors, capability.
  const std::map<int, int> known{{1, 1024},     {2, 1024},  {3, 1024},  {4, 64},         {5, 1 << 30},
                                 {6, 65535},    {7, 65535}, {8, 49152}, {10, 32},        {12, 65536},
                                 {13, 1000000}, {16, 4},    {39, 2048}, {75, arch / 10}, {76, arch % 10}};
  return give(value, known.contains(attribute) ? known.at(attribute) : 0);
}

SIM_API cuDeviceComputeCapability(int* major, int* minor, int device) {
  cuDeviceGetAttribute(major, 75, device);
  return cuDeviceGetAttribute(minor, 76, device);
}

SIM_API cuDevicePrimaryCtxRetain(std::intptr_t* context, int device) {
  return create_context(context, device);
}

SIM_API cuCtxPushCurrent_v2(std::intptr_t context) {
  contexts.push_back(context);
  return 0;
}

SIM_API cuCtxCreate_v2(std::intptr_t* context, unsigned /*flags*/, int device) {
  const int result = create_context(context, device);
  return result ? result : cuCtxPushCurrent_v2(*context);
}

SIM_API cuCtxPopCurrent_v2(std::intptr_t* context) {
  if (contexts.empty()) return 201;
  if (context) *context = contexts.back();
  contexts.pop_back();
  return 0;
}

SIM_API cuCtxSetCurrent(std::intptr_t context) {
  cuCtxPopCurrent_v2(nullptr);
  return context ? cuCtxPushCurrent_v2(context) : 0;
}

SIM_API cuCtxGetCurrent(std::intptr_t* context) {
  return give(context, contexts.empty() ? 0 : contexts.back());
}
SIM_API cuCtxGetDevice(int* device) {
  return contexts.empty() ? 201 : give(device, static_cast<int>(contexts.back() - 1));
}

}  // namespace sim
