// usage: fail_allocations STEP PTX FATBIN [PLUGIN]
// Runs one step again and again, each time in a fresh child, and fails the next allocation each time. Then
// the child checks that the driver holds no image that has been freed, and that the step works once memory is
// back. Prints the number of allocations, the results that the step gave, and each allocation whose failure
// did harm.
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <new>
#include <set>
#include <utility>

#include "tests/programs/borrowed_code.h"

namespace {

// The allocation that takes it to zero fails.
long countdown = -1;

[[gnu::no_sanitize("address", "undefined")]] bool is_to_fail() {
  if (countdown <= 0) return false;
  if (--countdown > 0) return false;
  errno = ENOMEM;
  return true;
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier): the allocators' own names
#if defined(__SANITIZE_ADDRESS__)
#define NEXT(function) __interceptor_##function
#else
#define NEXT(function) __libc_##function
#endif
#define ALLOCATOR [[gnu::visibility("default"), gnu::no_sanitize("address", "undefined")]]

extern "C" {
void* NEXT(malloc)(std::size_t);
void* NEXT(calloc)(std::size_t, std::size_t);
void* NEXT(realloc)(void*, std::size_t);
ALLOCATOR void* malloc(std::size_t size) noexcept { return is_to_fail() ? nullptr : NEXT(malloc)(size); }
ALLOCATOR void* calloc(std::size_t count, std::size_t size) noexcept {
  return is_to_fail() ? nullptr : NEXT(calloc)(count, size);
}
ALLOCATOR void* realloc(void* old, std::size_t size) noexcept {
  return is_to_fail() ? nullptr : NEXT(realloc)(old, size);
}
}
// NOLINTEND(bugprone-reserved-identifier)

// AddressSanitizer's own operators would go past malloc, and never throw.
#if defined(__SANITIZE_ADDRESS__)
ALLOCATOR void* operator new(std::size_t size) {
  void* memory = malloc(size);
  return memory ? memory : throw std::bad_alloc();
}
ALLOCATOR void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  return malloc(size);
}
ALLOCATOR void operator delete(void* memory) noexcept { free(memory); }
ALLOCATOR void operator delete(void* memory, std::size_t /*size*/) noexcept { free(memory); }
#endif

namespace {

char** paths;
std::string ptx;
Wrapper wrapper;

int first_call() {
  driver = dlopen("libcuda.so.1", RTLD_NOW);
  return call("cuInit", 0);
}

int open_plugin() { return dlopen(paths[2], RTLD_NOW) ? 0 : -1; }

int get_proc_address() {
  void* function = nullptr;
  return call("cuGetProcAddress_v2", "cuInit", &function, 12000, 0L, nullptr);
}

int use_module(const char* entry, const void* image) {
  void* module = nullptr;
  void* function = nullptr;
  std::array<char, 512> log{};
  std::array<int, 2> keys{5, 6};  // the error log and its size
  std::array<std::size_t, 2> values{reinterpret_cast<std::size_t>(log.data()), log.size()};
  if (const int error = call(entry, &module, image, 2, keys.data(), values.data())) return error;
  const int result = call("cuModuleGetFunction", &function, module, "scale");
  call("cuModuleUnload", module);
  return result;
}

int use_library(const char* entry, const void* image) {
  void* library = nullptr;
  void* kernel = nullptr;
  if (const int error = call(entry, &library, image, nullptr, nullptr, 0, nullptr, nullptr, 0)) return error;
  const int result = call("cuLibraryGetKernel", &kernel, library, "scale");
  call("cuLibraryUnload", library);
  return result;
}

int use_link() {
  constexpr int kPtx = 1;
  void* link = nullptr;
  void* cubin = nullptr;
  std::size_t size = 0;
  call("cuLinkCreate_v2", 0, nullptr, nullptr, &link);
  int result = call("cuLinkAddData_v2", link, kPtx, ptx.data(), ptx.size(), "input", 0, nullptr, nullptr);
  if (!result) result = call("cuLinkAddFile_v2", link, kPtx, paths[0], 0, nullptr, nullptr);
  if (!result) result = call("cuLinkComplete", link, &cubin, &size);
  call("cuLinkDestroy", link);
  return result;
}

int use_context() {
  void* context = nullptr;
  void* module = nullptr;
  call("cuCtxCreate_v2", &context, 0, 0);
  const int result = call("cuModuleLoadFatBinary", &module, &wrapper);
  call("cuCtxDestroy_v2", context);
  return result;
}

// What a child tells its parent.
struct Report {
  int result;
  bool has_failed_one;
};

// The exit status says what went wrong.
[[noreturn]] void run_child(int (*step)(), long failing, Report& report) {
  alarm(60);
  countdown = failing;
  report.result = step();
  report.has_failed_one = std::exchange(countdown, -1) == 0;
  if (call("cuCtxSynchronize") > 0) _exit(3);
  constexpr int kOutOfMemory = 2;
  const int afterwards = step();
  _exit(afterwards == kOutOfMemory || afterwards == -1 ? 4 : 0);
}

}  // namespace

int main(int /*count*/, char** arguments) {
  const std::map<std::string, int (*)()> steps{
      {"first call", first_call},
      {"plugin", open_plugin},
      {"proc address", get_proc_address},
      {"module", [] { return use_module("cuModuleLoadDataEx", ptx.data()); }},
      {"module in a wrapper", [] { return use_module("cuModuleLoadData", &wrapper); }},
      {"module file", [] { return use_module("cuModuleLoad", paths[0]); }},
      {"library", [] { return use_library("cuLibraryLoadData", &wrapper); }},
      {"library file", [] { return use_library("cuLibraryLoadFromFile", paths[0]); }},
      {"link", use_link},
      {"context", use_context}};
  const auto step = steps.at(arguments[1]);
  paths = arguments + 2;
  ptx = contents_of(paths[0]);
  const std::string fatbin = contents_of(paths[1]);
  wrapper.fatbin = fatbin.data();
  if (step != first_call && step != open_plugin) first_call();

  void* shared = mmap(nullptr, sizeof(Report), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  Report& report = *static_cast<Report*>(shared);
  std::set<int> results;
  std::string harmful;
  long failing = 0;
  for (report.has_failed_one = true; report.has_failed_one && harmful.size() < 200;) {
    ++failing;
    const pid_t child = fork();
    if (child == 0) run_child(step, failing, report);
    int status = 0;
    waitpid(child, &status, 0);
    if (status != 0) harmful += std::to_string(failing) + ':' + std::to_string(status) + ' ';
    results.insert(report.result);
  }
  printf("allocations=%ld\nunharmed=%d\nharmful=%s\nresults=", failing - 1, report.result, harmful.c_str());
  for (const int result : results) printf("%d ", result);
  printf("\n");
  return 0;
}
