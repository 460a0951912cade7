// Modules, libraries and links.
#include <dlfcn.h>
#include <elf.h>
#include <link.h>
#include <unistd.h>

#include <cstdint>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <map>
#include <mutex>
#include <sstream>

#include "tests/sim/sim.h"

namespace sim {
namespace {

namespace fs = std::filesystem;

constexpr int kInputPtx = 1;

struct Options {
  unsigned count = 0;
  const int* keys = nullptr;
  void** values = nullptr;

  void** find(int key) const {
    for (unsigned index = 0; index < count; ++index) {
      if (keys[index] == key) return &values[index];
    }
    return nullptr;
  }
  std::uintptr_t number(int key, std::uintptr_t otherwise) const {
    return find(key) ? reinterpret_cast<std::uintptr_t>(*find(key)) : otherwise;
  }
};

// Like the real driver, it overwrites the size with the amount written.
struct Log {
  char* buffer = nullptr;
  void** size = nullptr;
  std::size_t capacity = 0;

  Log(const Options& options, int key) : size(options.find(key + 1)), capacity(options.number(key + 1, 0)) {
    if (options.find(key)) buffer = static_cast<char*>(*options.find(key));
  }
  void write(const std::string& text) const {
    if (!buffer || capacity == 0) return;
    const std::size_t length = text.copy(buffer, capacity - 1);
    buffer[length] = '\0';
    memcpy(static_cast<void*>(size), &length, sizeof length);
  }
};

struct Job {
  explicit Job(const Options& options, int default_gpu = current_gpu())
      : gpu(static_cast<int>(options.number(9, static_cast<std::uintptr_t>(default_gpu)) & 0xffff)),
        prefers_ptx(options.number(10, 1) == 0),
        info(options, 3),
        errors(options, 5) {}

  int gpu;
  bool prefers_ptx;
  Log info;
  Log errors;
};

struct Verdict {
  int result = 0;
  std::string cubin;
  std::string log;
};

std::string read_file(const fs::path& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path).rdbuf();
  return bytes.str();
}

template <class T>
T field(const void* start, std::size_t offset) {
  T value;
  memcpy(static_cast<void*>(&value), static_cast<const char*>(start) + offset, sizeof value);
  return value;
}

bool is_wrapper(const void* image) {
  return strncmp(static_cast<const char*>(image), "\xb1\x43\x62\x46", 4) == 0;
}

// The image; for a wrapper its fatbin, and then the prelinked ones.
std::vector<std::string> copy_image(const void* image) {
  const auto* start = static_cast<const char*>(image);
  if (is_wrapper(image)) {
    std::vector<std::string> parts = copy_image(field<const void*>(image, 8));
    const auto* next = field<int>(image, 4) == 2 ? field<const void* const*>(image, 16) : nullptr;
    for (; next && *next; ++next) parts.push_back(copy_image(*next).front());
    return parts;
  }
  if (strncmp(start, "\x50\xed\x55\xba", 4) == 0)
    return {std::string(start, 16 + field<std::uint64_t>(image, 8))};
  if (strncmp(start, ELFMAG, 4) != 0) return {start};
  const auto elf = field<Elf64_Ehdr>(image, 0);
  return {std::string(start, std::max(elf.e_shoff + elf.e_shnum * sizeof(Elf64_Shdr),
                                      elf.e_phoff + elf.e_phnum * sizeof(Elf64_Phdr)))};
}

// Like the real driver, it opens its compiler by name, and crashes on another version's.
bool open_jit() {
  void* jit = dlopen("libnvidia-ptxjitcompiler.so.1", RTLD_LAZY);
  const link_map* loaded = nullptr;
  if (!jit || dlinfo(jit, RTLD_DI_LINKMAP, static_cast<void*>(&loaded)) != 0) return false;
  if (!fs::canonical(loaded->l_name).string().ends_with(setting("version"))) abort();
  return true;
}

Verdict ask_judge(const std::string& task, const std::vector<std::string>& parts) {
  std::string directory = fs::temp_directory_path() / "sim-XXXXXX";
  if (!mkdtemp(directory.data())) abort();
  for (std::size_t index = 0; index < parts.size(); ++index)
    std::ofstream(directory + "/input" + std::to_string(index)) << parts[index];
  const std::string command =
      "env -u LD_PRELOAD " + setting("judge") + " '" + own_path() + ".conf' '" + directory + "' " + task;
  // NOLINTNEXTLINE(bugprone-command-processor): the rig writes all of it
  if (system(command.c_str()) != 0) abort();
  Verdict verdict{std::stoi(read_file(directory + "/result")), read_file(directory + "/cubin"),
                  read_file(directory + "/log")};
  fs::remove_all(directory);
  return verdict;
}

// $SIM_DUMP gets the last image, or if it is a directory, each one.
void dump(const std::string& image) {
  fs::path path = variable("SIM_DUMP");
  if (fs::is_directory(path)) path /= std::to_string(std::hash<std::string>()(image));
  if (!path.empty()) std::ofstream(path) << image;
}

// ThreadSanitizer cannot see the dynamic loader's own lock, so this covers opening the JIT library too.
std::mutex judge_mutex;

Verdict judge(const char* step, const Job& job, const std::vector<std::string>& parts) {
  static std::map<std::pair<std::string, std::vector<std::string>>, Verdict> verdicts;
  const std::scoped_lock lock(judge_mutex);
  const std::string task = step + (' ' + std::to_string(job.gpu)) + (job.prefers_ptx ? " ptx" : " binary") +
                           (open_jit() ? " jit" : " no-jit");
  if (!parts.empty()) dump(parts.front());

  const auto [entry, is_new] = verdicts.try_emplace({task, parts});
  if (is_new) entry->second = ask_judge(task, parts);
  job.info.write("");
  job.errors.write(entry->second.log);
  return entry->second;
}

void trace_image(const void* image, const void* options) {
  std::ostringstream event;
  event << "image " << image << ' ' << options;
  trace(event.str());
}

int load_module(std::string** module, const std::vector<std::string>& parts, const Options& options) {
  if (!current_gpu()) return is_initialized() ? 201 : 3;
  const Verdict verdict = judge("load", Job(options), parts);
  if (verdict.result == 0) *module = new std::string(verdict.cubin);
  return verdict.result;
}

struct Library {
  const void* borrowed;
  std::vector<std::string> copy;

  Verdict load_on(int gpu, const Options& options = {}) const {
    return judge("load", Job(options, gpu), borrowed ? copy_image(borrowed) : copy);
  }
};

const char* function_in(const std::string* module) { return reinterpret_cast<const char*>(module) + 1; }
const std::string* module_of(const char* function) {
  return reinterpret_cast<const std::string*>(function - 1);
}
Library* library_of(char* kernel) { return reinterpret_cast<Library*>(kernel - 1); }

bool is_lazy() { return variable("CUDA_MODULE_LOADING") != "EAGER"; }

int load_library(Library** out, const Library& library, const Options& options) {
  if (!is_initialized()) return 3;
  for (const int gpu : is_lazy() ? std::vector<int>() : gpus()) {
    if (const int error = library.load_on(gpu, options).result) return error;
  }
  // As driver 580 can, where there is a context. Missing code still shows only when a kernel is needed.
  if (is_lazy() && setting("compiles_at") == "load" && current_gpu()) {
    if (const int error = library.load_on(current_gpu(), options).result; error != 0 && error != 209)
      return error;
  }
  *out = new Library(library);
  return 0;
}

// The target of the PTX that a cubin was made from, as ptxas has recorded it in the header or in a note.
int ptx_target_of(const std::string& cubin) {
  const auto elf = field<Elf64_Ehdr>(cubin.data(), 0);
  if (elf.e_ident[EI_ABIVERSION] < 8) return static_cast<int>(elf.e_flags >> 16 & 0xff);
  const auto section = [&](std::size_t index) {
    return field<Elf64_Shdr>(cubin.data(), elf.e_shoff + index * sizeof(Elf64_Shdr));
  };
  for (std::size_t index = 0; index < elf.e_shnum; ++index) {
    const std::string_view name = cubin.data() + section(elf.e_shstrndx).sh_offset + section(index).sh_name;
    // After the note's header, its owner's name and its version.
    if (name == ".note.nv.cuinfo" || name == ".note.nv.cuver")
      return field<std::uint16_t>(cubin.data(), section(index).sh_offset + 26);
  }
  return 0;
}

int attribute_of(const std::string& cubin, int attribute) {
  constexpr int kMostThreads = 0;
  constexpr int kPtxVersion = 5;
  if (attribute == kPtxVersion) return ptx_target_of(cubin);
  return attribute == kMostThreads ? 1024 : 0;
}

struct Link {
  Job job;
  std::vector<std::string> objects;
  std::string cubin;
};

}  // namespace

SIM_API cuModuleLoadDataEx(std::string** module, const void* image, unsigned count, const int* keys,
                           void** values) {
  if (!image) return 1;
  trace_image(image, keys);
  return load_module(module, copy_image(image), {count, keys, values});
}
SIM_API cuModuleLoadData(std::string** module, const void* image) {
  return cuModuleLoadDataEx(module, image, 0, nullptr, nullptr);
}
SIM_API cuModuleLoadFatBinary(std::string** module, const void* image) {
  return cuModuleLoadData(module, image);
}

SIM_API cuModuleLoad(std::string** module, const char* path) {
  trace(std::string("file ") + path);
  return fs::exists(path) ? load_module(module, {read_file(path)}, {}) : 301;
}

// A function's handle is one byte into its module.
SIM_API cuModuleGetFunction(const char** function, const std::string* module, const char* name) {
  *function = function_in(module);
  return module->find(std::string(".text.") + name + '\0') == std::string::npos ? 500 : 0;
}

SIM_API cuFuncGetAttribute(int* value, int attribute, const char* function) {
  *value = attribute_of(*module_of(function), attribute);
  return 0;
}

SIM_API cuFuncGetModule(const std::string** module, const char* function) {
  *module = module_of(function);
  return 0;
}

SIM_API cuModuleEnumerateFunctions(const char** functions, unsigned /*count*/, const std::string* module) {
  *functions = function_in(module);
  return 0;
}

SIM_API cuModuleUnload(const std::string* module) {
  delete module;
  return 0;
}

SIM_API cuModuleGetLoadingMode(int* mode) {
  *mode = is_lazy() ? 2 : 1;
  return 0;
}

SIM_API cuLibraryLoadData(Library** library, const void* image, const int* keys, void** values,
                          unsigned count, const int* library_keys, void** library_values,
                          unsigned library_count) {
  // For timing what the shim adds to a load.
  static const bool is_instant = setting("loads") == "instantly";
  if (is_instant) {
    *library = static_cast<Library*>(const_cast<void*>(image));
    return 0;
  }
  trace_image(image, keys);
  const bool is_preserved =
      is_wrapper(image) || Options{library_count, library_keys, library_values}.number(1, 0);
  return load_library(library, is_preserved ? Library{image, {}} : Library{nullptr, copy_image(image)},
                      {count, keys, values});
}

SIM_API cuLibraryLoadFromFile(Library** library, const char* path, const int* keys, void** values,
                              unsigned count, const int* library_keys, void** library_values,
                              unsigned library_count) {
  trace(std::string("file ") + path);
  if (Options{library_count, library_keys, library_values}.find(1)) return 1;
  return fs::exists(path) ? load_library(library, {nullptr, {read_file(path)}}, {count, keys, values}) : 301;
}

SIM_API cuLibraryGetModule(std::string** module, Library* library) {
  Verdict verdict = library->load_on(current_gpu());
  static thread_local std::string newest;
  newest = std::move(verdict.cubin);
  *module = &newest;
  return verdict.result;
}

// A kernel's handle is one byte into its library. It loads nothing until its function is asked for.
SIM_API cuLibraryGetKernel(char** kernel, Library* library, const char* /*name*/) {
  *kernel = reinterpret_cast<char*>(library) + 1;
  return 0;
}
SIM_API cuKernelGetLibrary(Library** library, char* kernel) {
  *library = library_of(kernel);
  return 0;
}
SIM_API cuKernelGetFunction(const char** function, char* kernel) {
  std::string* module = nullptr;
  const int result = cuLibraryGetModule(&module, library_of(kernel));
  *function = function_in(module);
  return result;
}

SIM_API cuLibraryEnumerateKernels(char** kernels, unsigned /*count*/, Library* library) {
  return cuLibraryGetKernel(kernels, library, "");
}
SIM_API cuKernelGetAttribute(int* value, int attribute, char* kernel, int device) {
  const Verdict verdict = library_of(kernel)->load_on(gpus().at(static_cast<std::size_t>(device)));
  if (verdict.result == 0) *value = attribute_of(verdict.cubin, attribute);
  return verdict.result;
}

SIM_API cuLibraryUnload(const Library* library) {
  delete library;
  return 0;
}

SIM_API cuLinkCreate_v2(unsigned count, const int* keys, void** values, Link** link) {
  if (!current_gpu()) return 201;
  if (const std::scoped_lock lock(judge_mutex); !open_jit()) return 221;
  *link = new Link{Job({count, keys, values}), {}, {}};
  return 0;
}

SIM_API cuLinkAddData_v2(Link* link, int type, const char* data, std::size_t size) {
  trace_image(data, nullptr);
  const Verdict verdict =
      judge("add", link->job, {type == kInputPtx ? std::string(data) : std::string(data, size)});
  if (verdict.result == 0) link->objects.push_back(verdict.cubin);
  return verdict.result;
}

SIM_API cuLinkAddFile_v2(Link* link, int type, const char* path) {
  if (!fs::exists(path)) return 301;
  trace(std::string("file ") + path);
  const std::string bytes = read_file(path);
  return cuLinkAddData_v2(link, type, bytes.c_str(), bytes.size());
}

SIM_API cuLinkCreate(unsigned count, const int* keys, void** values, Link** link) {
  return cuLinkCreate_v2(count, keys, values, link);
}
SIM_API cuLinkAddData(Link* link, int type, const char* data, std::size_t size) {
  return cuLinkAddData_v2(link, type, data, size);
}
SIM_API cuLinkAddFile(Link* link, int type, const char* path) { return cuLinkAddFile_v2(link, type, path); }

SIM_API cuLinkComplete(Link* link, const char** cubin, std::size_t* size) {
  const Verdict verdict = judge("link", link->job, link->objects);
  link->cubin = verdict.cubin;
  *cubin = link->cubin.data();
  if (size) *size = link->cubin.size();
  return verdict.result;
}

SIM_API cuLinkDestroy(const Link* link) {
  delete link;
  return 0;
}

}  // namespace sim
