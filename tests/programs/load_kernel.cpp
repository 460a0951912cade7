// usage: load_kernel ROUTE ENTRY FILE... [KEY=VALUE...]
// Loads code through one of the driver's entry points, and looks up a kernel in it.
//
//   ROUTE     how it finds the driver's functions: linked, dlsym or proc (cuGetProcAddress)
//   ENTRY     the loading function. Only a link takes several files. A FILE named *.so is opened, and
//             its function `wrapper` gives the image
//   kernel=   the kernel's name; "scale" by default
//   by=kernel in a library, ask for the kernel and its function, as cudart 13 does, and not for the module.
//             by=attribute and by=global first ask for those, as it may too
//   device=   the context's GPU
//   jit.N=V   JIT option number N
//   inputI.N=V  the same for a link's input number I alone
//   early=I   complete a link after input number I too
//   threads=  first load it on this many threads at once
//   repeat=   load and unload this many times, and report the growth of memory
//   targets=  print the target that the kernel reports; with `all`, also by CUDA 12.4's enumerations
//   launch=N  run the kernel on 32 threads and an array of N words, counting from 1, and print it
#include <cuda.h>
#include <dlfcn.h>
#include <sys/mman.h>

#include <array>
#include <atomic>
#include <cstdint>
#include <cstring>
#include <fstream>
#include <iostream>
#include <map>
#include <numeric>
#include <sstream>
#include <string>
#include <thread>
#include <vector>

// Weak, so that this starts on drivers without libraries. cuda.h hides the first forms of the link calls.
#undef cuLinkAddData
#undef cuLinkAddFile
extern "C" decltype(cuLinkAddData_v2) cuLinkAddData;
extern "C" decltype(cuLinkAddFile_v2) cuLinkAddFile;
#pragma weak cuKernelGetAttribute
#pragma weak cuKernelGetFunction
#pragma weak cuLibraryEnumerateKernels
#pragma weak cuLibraryGetGlobal
#pragma weak cuLibraryGetKernel
#pragma weak cuLibraryGetModule
#pragma weak cuLibraryLoadData
#pragma weak cuLibraryLoadFromFile
#pragma weak cuLibraryUnload
#pragma weak cuModuleEnumerateFunctions

namespace {

std::string route;
std::map<std::string, std::string> settings;

void* by_proc_address(std::string name) {
  using GetProcAddress = CUresult (*)(const char*, void**, int, cuuint64_t);
  void* driver = dlopen("libcuda.so.1", RTLD_NOW);
  void* function = dlsym(driver, "cuGetProcAddress");
  // As cudart does, it begins with cuGetProcAddress itself.
  reinterpret_cast<GetProcAddress>(function)("cuGetProcAddress", &function, 11030, 0);
  int version = name.starts_with("cuLibrary") || name.starts_with("cuKernel")
                    ? 12000
                    : (name.starts_with("cuLinkAdd") ? 5050 : 11030);
  if (name.find("Enumerate") != std::string::npos) version = 12040;
  if (name.ends_with("_v2")) {
    name.resize(name.size() - 3);
    version = 11030;
  }
  reinterpret_cast<GetProcAddress>(function)(name.c_str(), &function, version, 0);
  return function;
}

template <class Function>
Function* find(const char* name, Function* linked) {
  if (route == "linked") return linked;
  return reinterpret_cast<Function*>(route == "dlsym" ? dlsym(dlopen("libcuda.so.1", RTLD_NOW), name)
                                                      : by_proc_address(name));
}

#define DRIVER(function) find(#function, function)

struct File {
  std::string path;
  const void* image = nullptr;
  std::size_t size = 0;

  // Read-only, so that a write to the caller's image is a crash.
  explicit File(const std::string& name) : path(name) {
    if (name.ends_with(".so")) {
      image = reinterpret_cast<const void* (*)()>(dlsym(dlopen(name.c_str(), RTLD_NOW), "wrapper"))();
      return;
    }
    std::ostringstream bytes;
    bytes << std::ifstream(name).rdbuf();
    size = bytes.view().size();
    void* memory = mmap(nullptr, size + 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    memcpy(memory, bytes.view().data(), size);
    mprotect(memory, size + 1, PROT_READ);
    image = memory;
  }

  CUjitInputType type() const {
    if (path.ends_with(".cubin")) return CU_JIT_INPUT_CUBIN;
    if (path.ends_with(".o")) return CU_JIT_INPUT_OBJECT;
    if (path.ends_with(".a")) return CU_JIT_INPUT_LIBRARY;
    return path.ends_with(".fatbin") ? CU_JIT_INPUT_FATBINARY : CU_JIT_INPUT_PTX;
  }
};

struct Options {
  std::array<char, 4096> info{};
  std::array<char, 4096> errors{};
  std::vector<CUjit_option> keys;
  std::vector<void*> values;

  Options() {
    add(CU_JIT_INFO_LOG_BUFFER, reinterpret_cast<std::uintptr_t>(info.data()));
    add(CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES, info.size());
    add(CU_JIT_ERROR_LOG_BUFFER, reinterpret_cast<std::uintptr_t>(errors.data()));
    add(CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES, errors.size());
    add(CU_JIT_WALL_TIME, 0);
    add_settings("jit.");
  }
  explicit Options(const std::string& prefix) { add_settings(prefix); }
  void add_settings(const std::string& prefix) {
    for (const auto& [key, value] : settings) {
      if (key.starts_with(prefix))
        add(static_cast<CUjit_option>(std::stoi(key.substr(prefix.size()))), std::stoul(value));
    }
  }
  void add(CUjit_option key, std::uintptr_t value) {
    keys.push_back(key);
    values.push_back(reinterpret_cast<void*>(value));  // NOLINT(performance-no-int-to-ptr)
  }
  unsigned count() const { return static_cast<unsigned>(keys.size()); }
};

CUresult link(CUmodule* module, const std::string& entry, const std::vector<File>& files, Options& options) {
  CUlinkState state = nullptr;
  CUresult result =
      DRIVER(cuLinkCreate_v2)(options.count(), options.keys.data(), options.values.data(), &state);
  if (result) return result;
  const bool is_v2 = entry.ends_with("_v2");
  void* cubin = nullptr;
  for (const File& file : files) {
    if (result) break;
    const std::string number = std::to_string(&file - files.data());
    Options own("input" + number + '.');
    if (entry.starts_with("cuLinkAddFile")) {
      result = (is_v2 ? DRIVER(cuLinkAddFile_v2) : DRIVER(cuLinkAddFile))(
          state, file.type(), file.path.c_str(), own.count(), own.keys.data(), own.values.data());
    } else {  // the size leaves out the NUL, as Numba's does
      result = (is_v2 ? DRIVER(cuLinkAddData_v2) : DRIVER(cuLinkAddData))(
          state, file.type(), const_cast<void*>(file.image), file.size, "input", own.count(), own.keys.data(),
          own.values.data());
    }
    if (!result && settings.at("early") == number) result = DRIVER(cuLinkComplete)(state, &cubin, nullptr);
  }
  if (!result) result = DRIVER(cuLinkComplete)(state, &cubin, nullptr);
  if (!result) result = DRIVER(cuModuleLoadData)(module, cubin);
  DRIVER(cuLinkDestroy)(state);
  return result;
}

CUresult load(CUmodule* module, CUlibrary* library, const std::string& entry, const std::vector<File>& files,
              Options& options) {
  const File& file = files.front();
  CUjit_option* keys = options.keys.data();
  void** values = options.values.data();
  if (entry == "cuModuleLoad") return DRIVER(cuModuleLoad)(module, file.path.c_str());
  if (entry == "cuModuleLoadData") return DRIVER(cuModuleLoadData)(module, file.image);
  if (entry == "cuModuleLoadFatBinary") return DRIVER(cuModuleLoadFatBinary)(module, file.image);
  if (entry == "cuModuleLoadDataEx")
    return DRIVER(cuModuleLoadDataEx)(module, file.image, options.count(), keys, values);
  if (entry.starts_with("cuLink")) return link(module, entry, files, options);

  CUlibraryOption preserved = CU_LIBRARY_BINARY_IS_PRESERVED;
  void* yes = &preserved;
  return entry == "cuLibraryLoadData"
             ? DRIVER(cuLibraryLoadData)(library, file.image, keys, values, options.count(), &preserved, &yes,
                                         1)
             : DRIVER(cuLibraryLoadFromFile)(library, file.path.c_str(), keys, values, options.count(),
                                             nullptr, nullptr, 0);
}

// The kernel's CU_FUNC_ATTRIBUTE_PTX_VERSION, by each route that leads to it.
void print_targets(CUfunction function, CUmodule module, CUlibrary library) {
  const auto of_function = [](CUfunction one) {
    int target = 0;
    DRIVER(cuFuncGetAttribute)(&target, CU_FUNC_ATTRIBUTE_PTX_VERSION, one);
    std::cout << target << ' ';
  };
  const auto of_kernel = [](CUkernel kernel) {
    int target = 0;
    DRIVER(cuKernelGetAttribute)(&target, CU_FUNC_ATTRIBUTE_PTX_VERSION, kernel,
                                 std::stoi(settings.at("device")));
    std::cout << target << ' ';
  };
  const bool enumerates = settings.at("targets") == "all";
  CUkernel kernel = nullptr;
  std::cout << "targets=";
  of_function(function);
  CUmodule its_own = nullptr;
  if (enumerates && !DRIVER(cuFuncGetModule)(&its_own, function) &&
      !DRIVER(cuModuleGetFunction)(&function, its_own, settings.at("kernel").c_str()))
    of_function(function);
  if (module && enumerates && !DRIVER(cuModuleEnumerateFunctions)(&function, 1, module))
    of_function(function);
  if (library && enumerates && !DRIVER(cuLibraryEnumerateKernels)(&kernel, 1, library)) of_kernel(kernel);
  if (library && !DRIVER(cuLibraryGetKernel)(&kernel, library, settings.at("kernel").c_str()))
    of_kernel(kernel);
  std::cout << '\n';
}

CUresult find_function(CUfunction* function, CUmodule module, CUlibrary library) {
  const char* name = settings.at("kernel").c_str();
  if (settings.contains("by")) {
    CUkernel kernel = nullptr;
    CUresult result = DRIVER(cuLibraryGetKernel)(&kernel, library, name);
    int registers = 0;
    std::size_t size = 0;
    if (!result && settings.at("by") == "attribute")
      result = DRIVER(cuKernelGetAttribute)(&registers, CU_FUNC_ATTRIBUTE_NUM_REGS, kernel,
                                            std::stoi(settings.at("device")));
    if (!result && settings.at("by") == "global")
      result = DRIVER(cuLibraryGetGlobal)(nullptr, &size, library, "absent");
    if (result == CUDA_ERROR_NOT_FOUND) result = CUDA_SUCCESS;
    return result ? result : DRIVER(cuKernelGetFunction)(function, kernel);
  }
  const CUresult result = library ? DRIVER(cuLibraryGetModule)(&module, library) : CUDA_SUCCESS;
  return result ? result : DRIVER(cuModuleGetFunction)(function, module, name);
}

CUresult launch(CUfunction kernel, std::size_t count) {
  std::vector<std::uint32_t> words(count);
  std::iota(words.begin(), words.end(), 1);
  const std::size_t size = count * sizeof words[0];
  CUdeviceptr memory = 0;
  void* arguments[] = {&memory};
  CUresult result = DRIVER(cuMemAlloc_v2)(&memory, size);
  if (!result) result = DRIVER(cuMemcpyHtoD_v2)(memory, words.data(), size);
  if (!result) result = DRIVER(cuLaunchKernel)(kernel, 1, 1, 1, 32, 1, 1, 0, nullptr, arguments, nullptr);
  if (!result) result = DRIVER(cuMemcpyDtoH_v2)(words.data(), memory, size);
  std::cout << "words=";
  for (const std::uint32_t word : words) std::cout << word << ' ';
  std::cout << '\n';
  return result;
}

CUresult use_once(const std::string& entry, const std::vector<File>& files, Options& options) {
  CUmodule module = nullptr;
  CUlibrary library = nullptr;
  CUfunction kernel = nullptr;
  CUresult result = load(&module, &library, entry, files, options);
  if (!result) result = find_function(&kernel, module, library);
  if (!result && settings.contains("targets")) print_targets(kernel, module, library);
  if (!result && settings.contains("launch")) result = launch(kernel, std::stoul(settings.at("launch")));
  if (library) DRIVER(cuLibraryUnload)(library);
  if (module) DRIVER(cuModuleUnload)(module);
  return result;
}

CUresult use_on_threads(CUcontext context, const std::string& entry, const std::vector<File>& files) {
  std::atomic<CUresult> failure = CUDA_SUCCESS;
  for (std::vector<std::jthread> threads; threads.size() < std::stoul(settings.at("threads"));) {
    threads.emplace_back([&] {
      CUresult result = DRIVER(cuCtxSetCurrent)(context);
      for (int round = 0; round < 10 && !result; ++round) {
        Options options;
        result = use_once(entry, files, options);
      }
      if (result) failure = result;
    });
  }
  return failure;
}

long resident_kilobytes() {
  long size = 0;
  long resident = 0;
  std::ifstream("/proc/self/statm") >> size >> resident;
  return resident * 4;
}

std::string on_one_line(std::string text) {
  for (char& c : text) c = c == '\n' ? ' ' : c;
  return text;
}

}  // namespace

int main(int count, char** arguments) {
  route = arguments[1];
  const std::string entry = arguments[2];
  settings = {{"kernel", "scale"}, {"repeat", "0"}, {"device", "0"}, {"early", ""}, {"threads", "0"}};
  std::vector<File> files;
  for (const std::string& word : std::vector<std::string>(arguments + 3, arguments + count)) {
    if (const std::size_t equals = word.find('='); equals != std::string::npos) {
      settings[word.substr(0, equals)] = word.substr(equals + 1);
    } else {
      files.emplace_back(word);
    }
  }

  CUcontext context = nullptr;
  Options options;
  CUresult result = DRIVER(cuInit)(0);
  if (!result) result = DRIVER(cuDevicePrimaryCtxRetain)(&context, std::stoi(settings.at("device")));
  if (!result) result = DRIVER(cuCtxSetCurrent)(context);
  if (!result) result = use_on_threads(context, entry, files);
  if (!result) result = use_once(entry, files, options);
  const long before = resident_kilobytes();
  for (int round = std::stoi(settings.at("repeat")); round > 0 && !result; --round) {
    Options fresh;
    result = use_once(entry, files, fresh);
  }

  float milliseconds = 0;
  memcpy(&milliseconds, static_cast<void*>(&options.values[4]), sizeof milliseconds);
  std::cout << "result=" << result << "\nimage=" << files.front().image << "\noptions=" << options.keys.data()
            << "\ngrowth=" << resident_kilobytes() - before << "\nmilliseconds=" << milliseconds
            << "\ninfo=" << on_one_line(options.info.data())
            << "\nerrors=" << on_one_line(options.errors.data())
            << "\nerror_size=" << reinterpret_cast<std::uintptr_t>(options.values[3]) << '\n';
  return 0;
}
