// A second simulated driver, for tests of how long images live and of what the shim itself does.
//
// It borrows every image until the code is unloaded or its context is destroyed, and aborts if one has
// changed. It allocates nothing, starts no process and never calls dlopen, so any of those is the shim's. It
// has no compiler: it is a CUDA 12.2 driver with one sm_80 GPU, and looks only at the version and target of
// plain PTX.
#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <string_view>

#define DRIVER_API extern "C" [[gnu::visibility("default")]] int

namespace {

struct Code {
  // Null for a free slot.
  const void* image;
  std::size_t checksum;
  // 0 for a library.
  std::intptr_t context;
  int verdict;
};

constexpr std::intptr_t kPrimaryContext = 1;
std::array<Code, 4096> loaded;
std::size_t next_slot;
std::intptr_t current_context;
std::intptr_t newest_context = kPrimaryContext;
int primary_references;

bool is_wrapper(const void* image) { return memcmp(image, "\xb1\x43\x62\x46", 4) == 0; }

std::string_view bytes_of(const void* image) {
  const auto* start = static_cast<const char*>(image);
  std::uint64_t word = 0;
  if (is_wrapper(image)) return bytes_of(static_cast<const void* const*>(image)[1]);
  if (strncmp(start, "\x50\xed\x55\xba", 4) != 0) return start;
  memcpy(&word, start + 8, sizeof word);
  return {start, 16 + word};
}

std::size_t checksum_of(const void* image) { return std::hash<std::string_view>()(bytes_of(image)); }

int verdict_on(const void* image) {
  const std::string_view text = bytes_of(image);
  if (text.find(".version 9.") != std::string_view::npos) return 222;
  return text.find(".target sm_90") == std::string_view::npos ? 0 : 209;
}

// Slots are used in turn, so that a handle seldom comes back.
int keep(Code** handle, const void* image, std::intptr_t context, int verdict) {
  while (loaded[next_slot % loaded.size()].image) ++next_slot;
  *handle = &(loaded[next_slot++ % loaded.size()] = {image, checksum_of(image), context, verdict});
  return 0;
}

int check(const Code* code) {
  if (!code->image || checksum_of(code->image) != code->checksum) abort();
  return code->verdict;
}

int release(Code* code) {
  check(code);
  *code = {};
  return 0;
}

int destroy(std::intptr_t context) {
  for (Code& code : loaded) {
    if (code.image && code.context == context) release(&code);
  }
  return 0;
}

// Null if it cannot be read. The next call overwrites it.
const char* text_of_file(const char* path) {
  static std::array<char, 1 << 20> text;
  const int file = open(path, O_RDONLY | O_CLOEXEC);
  const ssize_t size = read(file, text.data(), text.size() - 1);
  close(file);
  if (size < 0) return nullptr;
  text[static_cast<std::size_t>(size)] = '\0';
  return text.data();
}

int give(auto* place, auto value) {
  *place = value;
  return 0;
}

}  // namespace

DRIVER_API cuInit(unsigned /*flags*/) { return getenv("SIM_NO_DEVICE") ? 100 : 0; }
DRIVER_API cuDriverGetVersion(int* version) { return give(version, 12020); }
DRIVER_API cuDeviceGetCount(int* count) { return give(count, 1); }
DRIVER_API cuDeviceGet(int* device, int ordinal) { return give(device, ordinal); }
DRIVER_API cuDeviceGetAttribute(int* value, int attribute) { return give(value, attribute == 75 ? 8 : 0); }
DRIVER_API cuModuleGetLoadingMode(int* mode) { return give(mode, 2); }
DRIVER_API cuGetProcAddress_v2(const char* /*name*/, void** function) {
  return give(function, reinterpret_cast<void*>(cuInit));
}

DRIVER_API cuCtxCreate_v2(std::intptr_t* context) {
  return give(context, current_context = ++newest_context);
}
DRIVER_API cuCtxDestroy_v2(std::intptr_t context) { return destroy(context); }
DRIVER_API cuCtxSetCurrent(std::intptr_t context) { return give(&current_context, context); }
DRIVER_API cuCtxGetCurrent(std::intptr_t* context) { return give(context, current_context); }
DRIVER_API cuCtxGetDevice(int* device) { return give(device, 0); }
DRIVER_API cuDevicePrimaryCtxRetain(std::intptr_t* context) {
  ++primary_references;
  return give(context, kPrimaryContext);
}
DRIVER_API cuDevicePrimaryCtxRelease_v2() { return --primary_references == 0 ? destroy(kPrimaryContext) : 0; }
DRIVER_API cuDevicePrimaryCtxReset_v2() { return destroy(kPrimaryContext); }
DRIVER_API cuDevicePrimaryCtxGetState(int /*device*/, unsigned* /*flags*/, int* is_active) {
  return give(is_active, primary_references > 0);
}

// Only a wrapper is borrowed for a module.
DRIVER_API cuModuleLoadData(Code** module, const void* image) {
  const int verdict = verdict_on(image);
  return verdict ? verdict : keep(module, is_wrapper(image) ? image : "", current_context, 0);
}
DRIVER_API cuModuleLoadDataEx(Code** module, const void* image) { return cuModuleLoadData(module, image); }
DRIVER_API cuModuleLoadFatBinary(Code** module, const void* image) { return cuModuleLoadData(module, image); }
DRIVER_API cuModuleLoad(Code** module, const char* path) {
  const char* text = text_of_file(path);
  return text ? cuModuleLoadData(module, text) : 301;
}
DRIVER_API cuModuleGetFunction(char** function, Code* module) {
  *function = reinterpret_cast<char*>(module) + 1;
  return check(module);
}
DRIVER_API cuModuleUnload(Code* module) { return release(module); }

DRIVER_API cuLibraryLoadData(Code** library, const void* image) {
  return keep(library, image, 0, verdict_on(image));
}
DRIVER_API cuLibraryLoadFromFile(Code** library, const char* path) {
  const char* text = text_of_file(path);
  return text ? keep(library, "", 0, verdict_on(text)) : 301;
}
DRIVER_API cuLibraryGetKernel(char** kernel, Code* library) { return cuModuleGetFunction(kernel, library); }
DRIVER_API cuLibraryUnload(Code* library) { return release(library); }

DRIVER_API cuLinkCreate_v2(unsigned /*count*/, void* /*keys*/, void* /*values*/, Code** link) {
  return keep(link, "", 0, 0);
}
DRIVER_API cuLinkAddData_v2(Code* /*link*/, int /*type*/, const void* data) { return verdict_on(data); }
DRIVER_API cuLinkAddFile_v2(Code* /*link*/, int /*type*/, const char* path) {
  const char* text = text_of_file(path);
  return text ? verdict_on(text) : 301;
}
DRIVER_API cuLinkComplete(Code* /*link*/, const char** cubin, std::size_t* size) {
  *size = 1;
  return give(cubin, "");
}
DRIVER_API cuLinkDestroy(Code* link) { return release(link); }

// It checks every image, and answers with the number of things that are loaded.
DRIVER_API cuCtxSynchronize() {
  int count = 0;
  for (const Code& code : loaded) {
    if (code.image) check(&code);
    count += code.image != nullptr;
  }
  return count;
}
