// usage: first_use threads|constructor|fork|atexit|cancelled ROUNDS [PLUGIN]
// Each round is a fresh child that uses CUDA for the first time, at an awkward moment.
#include <dlfcn.h>
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <latch>
#include <string>
#include <thread>
#include <vector>

namespace {

void use_cuda() {
  void* driver = dlopen("libcuda.so.1", RTLD_NOW);
  int version = 0;
  reinterpret_cast<int (*)(int*)>(dlsym(driver, "cuDriverGetVersion"))(&version);
  if (version != 12090 || dlsym(driver, "cuCtxGetDevice_v2")) _exit(3);
}

bool succeeds(pid_t child) {
  int status = 0;
  return waitpid(child, &status, 0) == child && status == 0;
}

void from_many_threads() {
  std::latch start(64);
  std::vector<std::jthread> threads(64);
  for (std::jthread& thread : threads) {
    thread = std::jthread([&] {
      start.arrive_and_wait();
      use_cuda();
    });
  }
}

void during_fork(int round) {
  const std::jthread user(use_cuda);
  usleep(static_cast<useconds_t>(round % 50) * 100);
  const pid_t child = fork();
  if (child == 0) {
    alarm(30);
    use_cuda();
    _exit(0);
  }
  if (!succeeds(child)) _exit(4);
}

void with_a_cancellation_pending() {
  std::thread([] {
    pthread_cancel(pthread_self());
    use_cuda();
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, nullptr);
    _exit(0);
  }).join();
  _exit(5);
}

void play(const std::string& moment, int round, const char* plugin) {
  if (moment == "threads") from_many_threads();
  if (moment == "fork") during_fork(round);
  if (moment == "cancelled") with_a_cancellation_pending();
  if (moment == "atexit" && atexit(use_cuda) != 0) _exit(6);
  if (moment == "constructor") {
    const std::jthread user(use_cuda);
    usleep(static_cast<useconds_t>(round % 50) * 20);
    if (!dlopen(plugin, RTLD_NOW)) _exit(7);
  }
}

}  // namespace

int main(int /*count*/, char** arguments) {
  int failures = 0;
  for (int round = 0; round < std::stoi(arguments[2]) && failures < 3; ++round) {
    const pid_t child = fork();
    if (child == 0) {
      alarm(30);
      play(arguments[1], round, arguments[3]);
      exit(0);
    }
    failures += succeeds(child) ? 0 : 1;
  }
  printf("failures=%d\n", failures);
  return 0;
}
