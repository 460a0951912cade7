// The supervisor runs on a stack of its own, but with the thread-local storage of the thread that made it. So
// that thread sleeps while the supervisor calls posix_spawn, and from then on the supervisor makes only plain
// system calls. Its signals are always blocked, since the handlers are the application's.
#include "loader/support/supervisor.h"

#include <linux/futex.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>

namespace cudashim {
namespace {

constexpr std::size_t kSupervisorStackSize = std::size_t{128} << 10;

// The system call itself. Before glibc 2.24, the function clone overwrites the calling thread's id with -1,
// and two such threads can then hold the same lock. ThreadSanitizer would also take that function for a fork.
// The new process calls `function` and exits. Returns its id, or a negative number.
long raw_clone(int (*function)(void*), void* argument, long flags, void* stack_top, void* cleared_at_exit) {
#if defined(__x86_64__)
  register void* child_tid asm("r10") = cleared_at_exit;
  register auto entry asm("r12") = function;
  register void* entry_argument asm("r13") = argument;
  long result = SYS_clone;
  asm volatile(
      "syscall\n"
      "test %%rax, %%rax\n"
      "jnz 1f\n"
      "mov %%r13, %%rdi\n"
      "call *%%r12\n"
      "mov %%eax, %%edi\n"
      "mov %[exit], %%eax\n"
      "syscall\n"
      "1:"
      : "+a"(result)
      : "D"(flags), "S"(stack_top), "d"(0L), "r"(child_tid), "r"(entry),
        "r"(entry_argument), [exit] "i"(SYS_exit)
      : "rcx", "r11", "cc", "memory");
#elif defined(__aarch64__)
  register long result asm("x0") = flags;
  register void* stack asm("x1") = stack_top;
  register void* child_tid asm("x4") = cleared_at_exit;
  register long number asm("x8") = SYS_clone;
  register auto entry asm("x10") = function;
  register void* entry_argument asm("x11") = argument;
  asm volatile(
      "svc #0\n"
      "cbnz x0, 1f\n"
      "mov x0, x11\n"
      "blr x10\n"
      "mov x8, %[exit]\n"
      "svc #0\n"
      "1:"
      : "+r"(result)
      : "r"(stack), "r"(child_tid), "r"(number), "r"(entry), "r"(entry_argument), [exit] "i"(SYS_exit)
      : "memory");
#endif
  return result;
}

}  // namespace

[[gnu::no_sanitize("address", "thread", "undefined")]] int Supervisor::supervise(void* self) {
  Supervisor& supervisor = *static_cast<Supervisor*>(self);
  syscall(SYS_prctl, PR_SET_PDEATHSIG, SIGKILL, 0, 0, 0);
  if (syscall(SYS_getppid) != supervisor.application_id_) return 0;
  // Orphans come here, and not to an application that is process 1 of its container.
  syscall(SYS_prctl, PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0);
  // A child that is stopped along with the application's group would send SIGCHLD after all.
  syscall(SYS_setpgid, 0, 0);
  // The application may ignore SIGCHLD, and then nobody could wait for the program.
  const unsigned long default_action[4] = {};
  syscall(SYS_rt_sigaction, SIGCHLD, default_action, nullptr, _NSIG / 8);

  const auto [arguments, variables, actions, attributes] = supervisor.program_;
  pid_t program = 0;
  if (posix_spawn(&program, arguments[0], actions, attributes, arguments, variables) != 0) return 0;
  supervisor.program_id_ = program;
  // Not a member function of the atomic, which a sanitizer would instrument.
  __atomic_store_n(reinterpret_cast<int*>(&supervisor.is_starting_), 0, __ATOMIC_RELEASE);
  syscall(SYS_futex, &supervisor.is_starting_, FUTEX_WAKE, 1);

  siginfo_t unused;
  syscall(SYS_waitid, P_PID, program, &unused, WEXITED | WNOWAIT, nullptr);
  syscall(SYS_kill, -program, SIGKILL);
  while (syscall(SYS_wait4, -program, nullptr, 0, nullptr) > 0) {
  }
  return 0;
}

Supervisor::Supervisor(const Program& program)
    : program_(program), stack_(kSupervisorStackSize), application_id_(getpid()) {
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  // With a table of descriptors of its own, it would keep the application's pipes and locks open. valgrind
  // accepts that flag only together with CLONE_FS.
  constexpr int kFlags = CLONE_VM | CLONE_FS | CLONE_FILES | CLONE_CHILD_CLEARTID;
  const long id = raw_clone(supervise, this, kFlags, stack_.data() + stack_.size(), &is_starting_);
  own_id_ = id > 0 ? static_cast<pid_t>(id) : 0;
  while (own_id_ != 0 && is_starting_.load() == 1) syscall(SYS_futex, &is_starting_, FUTEX_WAIT, 1, nullptr);
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
}

bool Supervisor::has_ended() {
  if (own_id_ != 0 && waitpid(own_id_, nullptr, WNOHANG | static_cast<int>(__WCLONE)) != 0) own_id_ = 0;
  return own_id_ == 0;
}

Supervisor::~Supervisor() {
  using namespace std::chrono_literals;
  if (has_started() && !has_ended()) kill(-program_id_, SIGKILL);
  // Not for ever, because a process that is stuck inside the kernel module does not die.
  const auto deadline = std::chrono::steady_clock::now() + 2s;
  // Not sleep_for, which sleeps again after each signal. Under a profiler's fast timer, that never ends.
  while (!has_ended() && std::chrono::steady_clock::now() < deadline) usleep(200);
  if (has_ended()) return;
  kill(own_id_, SIGKILL);
  TEMP_FAILURE_RETRY(waitpid(own_id_, nullptr, static_cast<int>(__WCLONE)));
}

}  // namespace cudashim
