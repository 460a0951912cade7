// usage: time_dlopen NAME [DIRECTORY]
// Opens a library through the preloaded shim's dlopen and through libc's own. Given its directory, it opens
// it under a new name each time, so that nothing is remembered.
#include <dlfcn.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <iostream>
#include <random>
#include <vector>

using Open = void* (*)(const char*, int);

static double nanoseconds_to_open(Open open, const char* name) {
  const auto start = std::chrono::steady_clock::now();
  void* library = open(name, RTLD_NOW);
  const std::chrono::duration<double, std::nano> time = std::chrono::steady_clock::now() - start;
  if (library) dlclose(library);
  return time.count();
}

static double median(std::vector<double> times) {
  std::ranges::sort(times);
  return times[times.size() / 2];
}

int main(int count, char** arguments) {
  const auto libcs_own = reinterpret_cast<Open>(dlvsym(RTLD_DEFAULT, "dlopen", "GLIBC_2.2.5"));
  std::vector<double> bare;
  std::vector<double> filtered;
  // Every other load differs by up to 3% with no shim at all, so taking turns would measure that.
  std::mt19937 coin(std::random_device{}());
  for (int round = 0; round < 20000; ++round) {
    const bool is_bare = coin() % 2 == 0;
    const std::string name = arguments[1] + (count > 2 ? '.' + std::to_string(round) : "");
    const std::filesystem::path directory = count > 2 ? arguments[2] : "";
    if (count > 2) create_hard_link(directory / arguments[1], directory / name);
    (is_bare ? bare : filtered).push_back(nanoseconds_to_open(is_bare ? libcs_own : dlopen, name.c_str()));
    if (count > 2) remove(directory / name);
  }
  std::cout << "ratio=" << median(filtered) / median(bare) << "\nadded=" << median(filtered) - median(bare)
            << '\n';
  return 0;
}
