// usage: time_start LIBRARY COPIES [floor | DIRECTORY]
// Gives each fatbin of a library to cuLibraryLoadData, as the CUDA runtime does when it starts, and prints
// the processor time and the most private memory that this took. `floor` only unpacks and packs the PTX that
// an H100 would use. A directory gets each image that the driver was given; the simulated driver must load
// "instantly" for that.
#include <cuda.h>
#include <sys/resource.h>
#include <unistd.h>

#include <atomic>
#include <fstream>
#include <iostream>
#include <thread>

#include "loader/image/embedded.h"
#include "loader/repair/target.h"

using namespace cudashim;

// Of this thread, and of any compiler that it has run.
static double processor_seconds() {
  double seconds = 0;
  for (const auto who : {RUSAGE_THREAD, RUSAGE_CHILDREN}) {
    rusage usage{};
    getrusage(who, &usage);
    for (const timeval& time : {usage.ru_utime, usage.ru_stime})
      seconds += static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
  }
  return seconds;
}

static long private_bytes() {
  long size = 0;
  long resident = 0;
  long of_files = 0;
  std::ifstream("/proc/self/statm") >> size >> resident >> of_files;
  return (resident - of_files) * getpagesize();
}

static void unpack_and_pack(const Fatbin& fatbin) {
  const auto entry = select_entry(fatbin, {90}, Target::of_driver({12, 4}));
  if (entry && entry->is_ptx()) entry->with_contents(entry->contents(), {Compression::zstd}, "");
}

static const char* load(const Fatbin& fatbin) {
  CUlibrary library = nullptr;
  CUlibraryOption option = CU_LIBRARY_BINARY_IS_PRESERVED;
  void* yes = reinterpret_cast<void*>(1);
  if (cuLibraryLoadData(&library, fatbin.bytes().data(), nullptr, nullptr, 0, &option, &yes, 1) !=
      CUDA_SUCCESS)
    abort();
  return reinterpret_cast<const char*>(library);
}

int main(int count, char** arguments) {
  const MappedFile file(arguments[1]);
  std::vector<Fatbin> fatbins = fatbins_anywhere_in(file.bytes());
  const std::string last = count > 3 ? arguments[3] : "";

  std::atomic<long> most = 0;
  std::jthread watcher([&](const std::stop_token& stop) {
    for (; !stop.stop_requested(); usleep(2000)) most = std::max(most.load(), private_bytes());
  });
  const double before = processor_seconds();
  if (cuInit(0) != CUDA_SUCCESS) return 1;
  std::vector<const char*> given;
  for (int copies = std::stoi(arguments[2]); copies > 0; --copies) {
    for (const Fatbin& fatbin : fatbins) {
      if (last == "floor") {
        unpack_and_pack(fatbin);
      } else {
        given.push_back(load(fatbin));
      }
    }
  }
  const double seconds = processor_seconds() - before;
  watcher = {};
  std::cout << "seconds=" << seconds << "\nbytes=" << std::max(most.load(), private_bytes())
            << "\nmodules=" << fatbins.size() << '\n';

  for (std::size_t index = 0; !last.empty() && index < given.size(); ++index) {
    if (given[index] == fatbins[index].bytes().data()) continue;
    std::ofstream(last + '/' + std::to_string(index))
        << std::string_view(given[index], Fatbin::size_by_header({given[index], Fatbin::kHeaderSize}));
  }
  return 0;
}
