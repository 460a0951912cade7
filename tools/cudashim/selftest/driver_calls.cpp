// What a trial's child asks of the driver: once through the shim, as a program would, and once directly.
#include <cuda.h>
#include <dlfcn.h>

#include <array>
#include <span>
#include <stdexcept>

#include "loader/driver/called_library.h"
#include "loader/image/fatbin.h"
#include "tools/cudashim/selftest/trial.h"

namespace cudashim::cli {
namespace {

// Makes calls until one fails, and notes which that was.
class Calls {
 public:
  Calls(const CalledLibrary& driver, KernelRun& run) : driver_(driver), run_(run) {}

  template <class... Arguments>
  void operator()(const char* function, Arguments... arguments) const {
    if (run_.error != 0) return;
    run_.error = driver_.call(function, arguments...);
    if (run_.error != 0) run_.call = function;
  }

 private:
  const CalledLibrary& driver_;
  KernelRun& run_;
};

CUfunction load_kernel(const Calls& call, Route route, const std::string& gpu_code, std::span<char> log) {
  std::array keys{CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the driver takes a number in a pointer's place
  std::array<void*, 2> values{log.data(), reinterpret_cast<void*>(log.size() - 1)};
  const auto count = static_cast<unsigned>(keys.size());
  CUmodule module = nullptr;
  if (route == Route::library) {
    CUlibrary library = nullptr;
    call("cuLibraryLoadData", &library, gpu_code.c_str(), keys.data(), values.data(), count, nullptr, nullptr,
         0U);
    call("cuLibraryGetModule", &module, library);
  } else if (route == Route::link) {
    CUlinkState link = nullptr;
    void* cubin = nullptr;
    call("cuLinkCreate_v2", count, keys.data(), values.data(), &link);
    call("cuLinkAddData_v2", link, CU_JIT_INPUT_PTX, gpu_code.c_str(), gpu_code.size() + 1, "selftest", 0U,
         nullptr, nullptr);
    call("cuLinkComplete", link, &cubin, nullptr);
    call("cuModuleLoadData", &module, cubin);
  } else {
    call("cuModuleLoadDataEx", &module, gpu_code.c_str(), count, keys.data(), values.data());
  }
  CUfunction kernel = nullptr;
  call("cuModuleGetFunction", &kernel, module, kKernelName);
  return kernel;
}

void run_kernel(const CalledLibrary& driver, const Trial& trial, const std::string& ptx, KernelRun& run) {
  const Calls call(driver, run);
  const bool is_fatbin = trial.route == Route::fatbin || trial.packing != Compression::none;
  const std::string gpu_code = is_fatbin ? Fatbin::assemble(FatbinEntry::for_ptx(ptx, {trial.packing})) : ptx;
  std::array<char, 2048> log{};
  CUfunction kernel = load_kernel(call, trial.route, gpu_code, log);
  call("cuFuncGetAttribute", &run.target, CU_FUNC_ATTRIBUTE_PTX_VERSION, kernel);
  run.words = initial_words();
  const std::size_t size = run.words.size() * sizeof run.words[0];
  CUdeviceptr memory = 0;
  std::array<void*, 1> arguments{&memory};
  call("cuMemAlloc_v2", &memory, size);
  call("cuMemcpyHtoD_v2", memory, run.words.data(), size);
  call("cuLaunchKernel", kernel, 1U, 1U, 1U, kThreads, 1U, 1U, 0U, nullptr, arguments.data(), nullptr);
  call("cuCtxSynchronize");
  call("cuMemcpyDtoH_v2", run.words.data(), memory, size);
  run.log = log.data();
}

// The driver that the shim has loaded. The shim would answer a dlopen of it with itself, but sees no dlmopen.
CalledLibrary driver_behind(const CalledLibrary& shim, std::string& path) {
  Dl_info place{};
  dladdr(shim.find("cuDriverGetVersion"), &place);
  path = place.dli_fname ? place.dli_fname : "";
  return CalledLibrary(dlmopen(LM_ID_BASE, path.c_str(), RTLD_LAZY | RTLD_NOLOAD));
}

}  // namespace

TrialResult carry_out(const Trial& trial) {
  if (!dlsym(RTLD_DEFAULT, "cudashim_front")) throw std::runtime_error("the shim could not be preloaded");
  TrialResult result;
  const CalledLibrary shim("libcuda.so.1");
  const Calls call(shim, result.shimmed);
  int version = 0;
  call("cuDriverGetVersion", &version);
  call("cuInit", 0U);
  result.cuda = CudaVersion::from_api(version);
  if (result.shimmed.error != 0) return result;
  result.gpus = list_gpus(shim);
  const CalledLibrary driver = driver_behind(shim, result.driver);
  if (trial.route == Route::none) return result;

  CUdevice device = 0;
  CUcontext context = nullptr;
  call("cuDeviceGet", &device, trial.device);
  call("cuDevicePrimaryCtxRetain", &context, device);
  call("cuCtxSetCurrent", context);
  run_kernel(shim, trial, trial.ptx, result.shimmed);
  if (!trial.bare_ptx.empty()) run_kernel(driver, trial, trial.bare_ptx, result.bare);
  return result;
}

}  // namespace cudashim::cli
