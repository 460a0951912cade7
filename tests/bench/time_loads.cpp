// usage: time_loads LIBRARY ADDRESS SIZE DRIVER [SM]
// Times the loading of the fatbins in a library's section, as the CUDA runtime does it, beside the driver's
// own function and beside a walk over their headers. With SM, only those that have machine code for that GPU.
#include <cuda.h>
#include <dlfcn.h>
#include <link.h>

#include <cstdio>
#include <cstdlib>
#include <string>

#include "loader/image/embedded.h"
#include "tests/bench/stopwatch.h"

using cudashim::Fatbin;

static long allocations = 0;

// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" void* __libc_malloc(std::size_t size);
extern "C" [[gnu::visibility("default")]] void* malloc(std::size_t size) {
  ++allocations;
  return __libc_malloc(size);
}
// NOLINTEND(bugprone-reserved-identifier)

static std::vector<Fatbin> fatbins_of(const char* library, std::size_t address, std::size_t size) {
  link_map* loaded = nullptr;
  dlinfo(dlopen(library, RTLD_NOW), RTLD_DI_LINKMAP, static_cast<void*>(&loaded));
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives the base as a number.
  return cudashim::fatbins_anywhere_in({reinterpret_cast<const char*>(loaded->l_addr + address), size});
}

static bool has_machine_code(const Fatbin& fatbin, int gpu) {
  bool found = false;
  fatbin.for_each_entry([&](const auto& entry) { found |= entry.is_cubin() && entry.arch().number == gpu; });
  return found;
}

int main(int count, char** arguments) {
  auto fatbins = fatbins_of(arguments[1], std::stoul(arguments[2]), std::stoul(arguments[3]));
  if (count > 5)
    std::erase_if(fatbins,
                  [&](const Fatbin& one) { return !has_machine_code(one, std::stoi(arguments[5])); });
  if (cuInit(0) != CUDA_SUCCESS) return 1;
  void* const driver = dlopen(arguments[4], RTLD_NOW);
  const auto own_load = reinterpret_cast<decltype(&cuLibraryLoadData)>(dlsym(driver, "cuLibraryLoadData"));

  volatile int architecture = 0;
  const auto walk = [&] {
    for (const Fatbin& fatbin : fatbins)
      fatbin.for_each_entry([&](const auto& entry) { architecture = entry.arch().number; });
  };
  const auto load_all = [&](decltype(own_load) load) {
    CUlibrary library = nullptr;
    CUlibraryOption option = CU_LIBRARY_BINARY_IS_PRESERVED;
    void* yes = reinterpret_cast<void*>(1);
    for (const Fatbin& fatbin : fatbins) {
      if (load(&library, fatbin.bytes().data(), nullptr, nullptr, 0, &option, &yes, 1) != CUDA_SUCCESS)
        abort();
    }
  };
  print_medians(301, {{"walk", walk},
                      {"own_load", [&] { load_all(own_load); }},
                      {"load", [&] { load_all(cuLibraryLoadData); }},
                      {"load_tenfold", [&] {
                         for (int copy = 0; copy < 10; ++copy) load_all(cuLibraryLoadData);
                       }}});
  const long before = allocations;
  load_all(cuLibraryLoadData);
  printf("allocations=%ld\nfatbins=%zu\n", allocations - before, fatbins.size());
  return 0;
}
