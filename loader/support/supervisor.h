// Runs a program from inside an application, without the application noticing a child.
//
// A process that is made with no exit signal sends no SIGCHLD, and wait() does not see it. But exec restores
// the signal. So a supervisor stands in between: a process with no exit signal that never execs. It starts
// the program, and outlives the program and all of its children. It shares the application's memory, because
// the application may be far too large to fork.
#pragma once

#include <spawn.h>

#include <atomic>
#include <vector>

namespace cudashim {

class Supervisor {
 public:
  // What posix_spawn takes.
  struct Program {
    char* const* arguments;
    char* const* variables;
    const posix_spawn_file_actions_t* actions;
    const posix_spawnattr_t* attributes;
  };

  // The attributes must give the program a process group of its own.
  explicit Supervisor(const Program& program);
  Supervisor(const Supervisor&) = delete;
  Supervisor& operator=(const Supervisor&) = delete;
  // Kills whatever still runs.
  ~Supervisor();

  bool has_started() const { return program_id_ != 0; }
  bool has_ended();

 private:
  static int supervise(void* self);

  Program program_;
  std::vector<char> stack_;
  pid_t application_id_;
  // Zero once the process is gone.
  pid_t own_id_ = 0;
  pid_t program_id_ = 0;
  // A futex. It is 1 until the program has been started, or the supervisor has died.
  std::atomic<int> is_starting_ = 1;
};

}  // namespace cudashim
