// usage: time_calls FILE OFFSET SIZE DRIVER
// Times a linked call and the loading of a section's fatbins, each beside the driver's own function. The real
// driver is not initialised, so it returns at once.
#include <cuda.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <sys/mman.h>

#include <cstdio>
#include <string>

#include "loader/image/fatbin.h"
#include "tests/bench/stopwatch.h"

static long allocations = 0;

// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" void* __libc_malloc(std::size_t size);
extern "C" [[gnu::visibility("default")]] void* malloc(std::size_t size) {
  ++allocations;
  return __libc_malloc(size);
}
// NOLINTEND(bugprone-reserved-identifier)

int main(int /*count*/, char** arguments) {
  using cudashim::Fatbin;
  const std::size_t start = std::stoul(arguments[2]);
  const std::size_t end = start + std::stoul(arguments[3]);
  const auto* file =
      static_cast<const char*>(mmap(nullptr, end, PROT_READ, MAP_PRIVATE, open(arguments[1], O_RDONLY), 0));
  std::vector<Fatbin> fatbins;
  for (std::string_view rest(file + start, end - start); !rest.empty();) {
    const auto fatbin = Fatbin::at(rest);
    if (fatbin) fatbins.push_back(*fatbin);
    rest.remove_prefix(fatbin ? fatbin->bytes().size() : 1);
  }

  void* const driver = dlopen(arguments[4], RTLD_NOW);
  const auto own_version =
      reinterpret_cast<decltype(&cuDriverGetVersion)>(dlsym(driver, "cuDriverGetVersion"));
  const auto own_load = reinterpret_cast<decltype(&cuLibraryLoadData)>(dlsym(driver, "cuLibraryLoadData"));

  constexpr int kCalls = 10'000;
  int version = 0;
  print_medians(301, {{"linked",
                       [&] {
                         for (int call = 0; call < kCalls; ++call) cuDriverGetVersion(&version);
                       }},
                      {"direct", [&] {
                         for (int call = 0; call < kCalls; ++call) own_version(&version);
                       }}});

  volatile int architectures = 0;
  CUlibrary library = nullptr;
  const auto pass = [&](bool walks, decltype(own_load) load) {
    for (const Fatbin& fatbin : fatbins) {
      if (walks) fatbin.for_each_entry([&](const auto& entry) { architectures = entry.arch().number; });
      if (load) load(&library, fatbin.bytes().data(), nullptr, nullptr, 0, nullptr, nullptr, 0);
    }
  };
  print_medians(301, {{"walk", [&] { pass(true, nullptr); }},
                      {"own_load", [&] { pass(false, own_load); }},

                      {"load", [&] { pass(false, cuLibraryLoadData); }},
                      {"load_tenfold", [&] {
                         for (int copy = 0; copy < 10; ++copy) pass(false, cuLibraryLoadData);
                       }}});
  const long before = allocations;
  pass(false, cuLibraryLoadData);
  printf("allocations=%ld\nfatbins=%zu\ncalls=%d\n", allocations - before, fatbins.size(), kCalls);
  return 0;
}
