// usage: load_changing_file cuModuleLoad|cuLibraryLoadFromFile|cuLinkAddFile_v2 PTX
// Loads a file again and again, while another process empties it and writes it again.
#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>

#include "tests/programs/borrowed_code.h"

namespace {

int load(const std::string& entry, const char* path) {
  void* handle = nullptr;
  if (entry == "cuModuleLoad") return call("cuModuleLoad", &handle, path);
  if (entry == "cuLibraryLoadFromFile")
    return call("cuLibraryLoadFromFile", &handle, path, nullptr, nullptr, 0, nullptr, nullptr, 0);
  call("cuLinkCreate_v2", 0, nullptr, nullptr, &handle);
  const int result = call("cuLinkAddFile_v2", handle, 1, path, 0, nullptr, nullptr);
  call("cuLinkDestroy", handle);
  return result;
}

}  // namespace

int main(int /*count*/, char** arguments) {
  const std::string text = contents_of(arguments[2]);
  const pid_t writer = fork();
  if (writer == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    while (std::ofstream(arguments[2]) << text) usleep(1000);
    _exit(1);
  }
  driver = dlopen("libcuda.so.1", RTLD_NOW);
  int other_results = 0;
  for (int round = 0; round < 200; ++round) {
    const int result = load(arguments[1], arguments[2]);
    other_results += result != 0 && result != 222;
  }
  kill(writer, SIGKILL);
  std::ofstream(arguments[2]) << text;
  printf("other_results=%d\n", other_results);
  return 0;
}
