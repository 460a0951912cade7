// usage: habits HABIT
// Does something legal that a library in its process could spoil, and asks for the driver's version. It
// opens the driver itself, and so makes the first use unless a test has linked it to the driver.
#include <dlfcn.h>
#include <fcntl.h>
#include <pthread.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

#include <atomic>
#include <climits>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cwchar>
#include <map>
#include <string_view>

namespace {

int version = 0;

void use_cuda() {
  if (void* driver = dlopen("libcuda.so.1", RTLD_NOW))
    reinterpret_cast<int (*)(int*)>(dlsym(driver, "cuDriverGetVersion"))(&version);
}

void change_directory() {
  if (chdir("/") == 0) use_cuda();
}

void use_up_descriptors() {
  const rlimit few{32, 32};
  setrlimit(RLIMIT_NOFILE, &few);
  int last = 0;
  for (int fd = 0; fd >= 0; fd = dup(STDIN_FILENO)) last = fd;
  use_cuda();
  printf("exhausted=%d\n", version);
  while (last > STDERR_FILENO) close(last--);
  use_cuda();
}

void ask_whether_it_is_loaded() {
  printf("loaded=%d\n", dlopen("libcuda.so", RTLD_NOW | RTLD_NOLOAD) != nullptr);
  use_cuda();
  printf("missing=%d\n", dlopen("/nowhere/libcuda.so.1", RTLD_NOW | RTLD_NOLOAD) != nullptr);
}

void look_in_the_global_scope() {
  dlopen("libcuda.so.1", RTLD_NOW | RTLD_GLOBAL);
  printf("found=%d\n", dlsym(RTLD_DEFAULT, "cudbgIpcFlag") != nullptr);
  use_cuda();
}

void open_another_name_first() {
  if (dlopen(getenv("FIRST"), RTLD_NOW)) use_cuda();
}

void use_a_small_stack() {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, static_cast<size_t>(PTHREAD_STACK_MIN));
  pthread_t thread = 0;
  pthread_create(&thread, &attributes, [](void* nothing) { return use_cuda(), nothing; }, nullptr);
  pthread_join(thread, nullptr);
}

// As a supervisor does whose child dies at once. Most of these signals come while fork is at work.
void fork_in_a_signal_handler() {
  static std::atomic<int> signals;
  signal(SIGCHLD, SIG_IGN);
  const itimerval often{{0, 300}, {0, 300}};
  signal(SIGALRM, [](int /*number*/) {
    if (signals++ < 50 && fork() == 0) _exit(0);
  });
  setitimer(ITIMER_REAL, &often, nullptr);
  while (signals < 50) {
    if (fork() == 0) _exit(0);
  }
  signal(SIGALRM, SIG_IGN);
  use_cuda();
}

void close_the_reader_of_stderr() {
  int ends[2];
  if (pipe(ends) == 0 && close(ends[0]) == 0 && dup2(ends[1], STDERR_FILENO) >= 0) use_cuda();
}

void write_wide_characters() {
  use_cuda();
  printf("wide=%d\n", fwide(stderr, 1) > 0);
}

void forbid_files_to_grow() {
  const rlimit none{0, 0};
  if (setrlimit(RLIMIT_FSIZE, &none) == 0) use_cuda();
}

}  // namespace

int main(int /*count*/, char** arguments) {
  const std::map<std::string_view, void (*)()> habits{{"chdir", change_directory},
                                                      {"descriptors", use_up_descriptors},
                                                      {"noload", ask_whether_it_is_loaded},
                                                      {"global", look_in_the_global_scope},
                                                      {"other name", open_another_name_first},
                                                      {"small stack", use_a_small_stack},
                                                      {"fork in a handler", fork_in_a_signal_handler},
                                                      {"closed stderr", close_the_reader_of_stderr},
                                                      {"wide stderr", write_wide_characters},
                                                      {"no growth", forbid_files_to_grow}};
  habits.at(arguments[1])();
  printf("version=%d\n", version);
  return 0;
}
