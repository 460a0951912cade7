// usage: time_calls FILE OFFSET SIZE
// Times a linked call, and the loading of a section's fatbins. The real driver is not initialised, so it
// returns at once; a run without the shim shows what that costs.
#include <cuda.h>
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

  constexpr int kCalls = 10'000;
  printf("call=%f\n", median_nanoseconds(101, [] {
                        int version = 0;
                        for (int call = 0; call < kCalls; ++call) cuDriverGetVersion(&version);
                      }) / kCalls);

  volatile int architectures = 0;
  const auto walk = [&](const Fatbin& fatbin) {
    fatbin.for_each_entry([&](const cudashim::FatbinEntry& entry) { architectures = entry.arch().number; });
  };
  const auto load = [](const Fatbin& fatbin) {
    CUlibrary library = nullptr;
    cuLibraryLoadData(&library, fatbin.bytes().data(), nullptr, nullptr, 0, nullptr, nullptr, 0);
  };
  const auto report = [&](const char* name, int passes, auto work) {
    printf("%s=%f\n", name, median_nanoseconds(101, [&] {
             for (int pass = 0; pass < passes; ++pass) std::ranges::for_each(fatbins, work);
           }));
  };
  report("walk", 1, walk);
  report("load", 1, load);
  report("load_tenfold", 10, load);
  report("walk_and_load", 1, [&](const Fatbin& fatbin) {
    walk(fatbin);
    load(fatbin);
  });
  const long before = allocations;
  std::ranges::for_each(fatbins, load);
  printf("allocations=%ld\nfatbins=%zu\n", allocations - before, fatbins.size());
  return 0;
}
