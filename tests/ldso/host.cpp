// usage: ldso_host STEP...
// Each step is "ASKER MODE NAME". ASKER is an earlier step's number, whose library then calls dlopen, or -1
// for this program. MODE is dlopen's, or 0 to close that step's library. With PREDICT set, each load is
// preceded by what loader/ldso expects of it. With THREADS set, that many threads make each load at once,
// while a timer's signal handler sleeps in them at random moments.
#include <dlfcn.h>
#include <link.h>
#include <pthread.h>
#include <sys/time.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <thread>
#include <vector>

#include "loader/ldso/load.h"

namespace {

using Open = void* (*)(const char*, int);

// The result is stored, so that the call cannot become a jump.
[[gnu::noinline]] void* open_from_program(const char* name, int mode) {
  void* volatile handle = dlopen(name, mode);
  return handle;
}

void predict(const char* name, Open open) {
  using namespace cudashim;
  const ldso::Loader loader(reinterpret_cast<const void*>(open));
  ldso::Load load(loader, ldso::loaded_objects(loader.arena()), name);
  while (const ldso::Member* member = load.next()) {
    if (!member->file.is_loaded)
      printf("expects %s\n", member->file.is_usable() ? member->file.path : "failure");
  }
}

struct Attempt {
  void* handle = nullptr;
  std::string report;
};

Attempt attempt(Open open, const char* name, int mode) {
  errno = EDOM;
  void* const handle = open(name, mode);
  const int number = errno;
  const char* error = dlerror();
  return {handle,
          "errno " + std::to_string(number) + (handle ? "\nopened " : "\nfailed ") + (error ? error : "")};
}

void block_timer(int how) {
  sigset_t timer;
  sigemptyset(&timer);
  sigaddset(&timer, SIGALRM);
  pthread_sigmask(how, &timer, nullptr);
}

// It is set anew after each sleep, so that a thread always gets some way further.
void set_timer() {
  const itimerval soon{{0, 0}, {0, 40}};
  setitimer(ITIMER_REAL, &soon, nullptr);
}

void start_timer() {
  block_timer(SIG_BLOCK);
  signal(SIGALRM, [](int /*number*/) {
    const int saved_errno = errno;
    const timespec moment{0, 20'000};
    nanosleep(&moment, nullptr);
    set_timer();
    errno = saved_errno;
  });
  set_timer();
}

// glibc takes them one after another, so only the order of the attempts depends on luck.
std::vector<Attempt> attempt_on_threads(unsigned count, Open open, const char* name, int mode) {
  std::vector<Attempt> attempts(count);
  pthread_barrier_t start;
  pthread_barrier_init(&start, nullptr, count);
  std::vector<std::thread> threads;
  threads.reserve(count);
  for (Attempt& own : attempts) {
    threads.emplace_back([&] {
      pthread_barrier_wait(&start);
      block_timer(SIG_UNBLOCK);
      own = attempt(open, name, mode);
      block_timer(SIG_BLOCK);
    });
  }
  for (std::thread& thread : threads) thread.join();
  std::ranges::sort(attempts, {}, &Attempt::report);
  return attempts;
}

}  // namespace

int main(int count, char** arguments) {
  setvbuf(stdout, nullptr, _IONBF, 0);
  const auto threads = static_cast<unsigned>(getenv("THREADS") ? std::stoi(getenv("THREADS")) : 0);
  if (threads > 0) start_timer();
  std::vector<std::vector<Attempt>> steps(static_cast<std::size_t>(count));
  for (int step = 0; step + 1 < count; ++step) {
    char* name = arguments[step + 1];
    const long asker = strtol(name, &name, 10);
    const int mode = static_cast<int>(strtol(name, &name, 10));
    std::vector<Attempt>& earlier = asker < 0 ? steps.back() : steps[static_cast<std::size_t>(asker)];
    void* const library = earlier.empty() ? nullptr : earlier.front().handle;
    printf("step\n");
    if (mode == 0) {
      for (const Attempt& one : std::exchange(earlier, {})) {
        if (one.handle) dlclose(one.handle);
      }
    } else {
      const auto open =
          library ? reinterpret_cast<Open>(dlsym(library, "open_from_library")) : open_from_program;
      if (getenv("PREDICT")) predict(name + 1, open);
      std::vector<Attempt>& attempts = steps[static_cast<std::size_t>(step)];
      attempts = threads > 0 ? attempt_on_threads(threads, open, name + 1, mode)
                             : std::vector{attempt(open, name + 1, mode)};
      for (const Attempt& one : attempts) printf("%s\n", one.report.c_str());
    }
    for (const link_map* object = _r_debug.r_map; object; object = object->l_next)
      printf("mapped %s\n", object->l_name);
  }
  return 0;
}
