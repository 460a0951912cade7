// Starts a child under a supervisor, in a process group of its own, and talks to it over a socket pair. At
// the time limit the whole group is killed. exit_status_of is the command's plain kind, which waits for an
// exit status.
#include "loader/support/child.h"

#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <system_error>

#include "loader/support/host.h"
#include "loader/support/supervisor.h"

namespace cudashim {
namespace {

using Clock = std::chrono::steady_clock;

// How the child starts: with its channel, no standard streams, no blocked signals, and a group of its own.
struct SpawnOptions {
  explicit SpawnOptions(const Fd& channel) {
    posix_spawn_file_actions_init(&actions);
    is_complete = posix_spawn_file_actions_adddup2(&actions, channel.get(), kChannelFd) == 0;
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
      is_complete &= posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0) == 0;

    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    // Before glibc 2.24 only USEVFORK keeps posix_spawn from forking.
    posix_spawnattr_setflags(&attributes,
                             POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_USEVFORK);
  }
  SpawnOptions(const SpawnOptions&) = delete;
  SpawnOptions& operator=(const SpawnOptions&) = delete;
  ~SpawnOptions() {
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
  }

  posix_spawn_file_actions_t actions{};
  posix_spawnattr_t attributes{};
  // False if memory has run out.
  bool is_complete;
};

// Sends the request and collects the reply. False if the deadline came first.
bool converse(const Fd& channel, Supervisor& child, Clock::time_point deadline, std::string_view request,
              std::string& reply) {
  std::vector<char> buffer(65536);
  // The channel stays open past the child's end if the host forked while we held its other side.
  for (bool ended = false, sending = true; Clock::now() < deadline;) {
    if (sending && request.empty()) {
      shutdown(channel.get(), SHUT_WR);
      sending = false;
    }
    pollfd waiting{channel.get(), static_cast<short>(sending ? POLLOUT : POLLIN), 0};
    if (poll(&waiting, 1, ended ? 0 : 100) <= 0) {
      if (ended) return true;
      ended = child.has_ended();
    } else if (sending) {
      // A socket, because a pipe would raise SIGPIPE in the host if the child died.
      const ssize_t sent = send(channel.get(), request.data(), request.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
      if (sent < 0 && errno != EAGAIN && errno != EINTR) return true;
      request.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(sent, 0)));
    } else {
      const ssize_t got = TEMP_FAILURE_RETRY(read(channel.get(), buffer.data(), buffer.size()));
      if (got <= 0) return true;
      reply.append(buffer.data(), static_cast<std::size_t>(got));
    }
  }
  return false;
}

}  // namespace

std::vector<std::string> child_environment(const EnvironmentChanges& changes) {
  std::vector<std::string> variables;
  for (char** entry = environ; !is_setuid() && entry && *entry; ++entry) {
    const std::string_view text = *entry;
    if (!changes.contains(std::string(text.substr(0, text.find('='))))) variables.emplace_back(text);
  }
  for (const auto& [name, value] : changes) {
    if (value) variables.push_back(name + '=' + *value);
  }
  return variables;
}

std::vector<char*> pointers_to(const std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (const std::string& text : strings) pointers.push_back(const_cast<char*>(text.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

ChildResult run_child(const std::vector<std::string>& arguments, const EnvironmentChanges& changes,
                      std::chrono::seconds time_limit, std::string_view request) {
  ChildResult result;
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) return result;
  Fd ours(ends[0]);
  Fd theirs(ends[1]);
  // Off the standard streams, which other threads may write to, and off kChannelFd, since an old
  // posix_spawn leaves close-on-exec set when dup2's two descriptors are equal.
  ours = Fd(fcntl(ours.get(), F_DUPFD_CLOEXEC, kChannelFd + 1));
  theirs = Fd(fcntl(theirs.get(), F_DUPFD_CLOEXEC, kChannelFd + 1));
  if (!ours || !theirs) return result;
  const std::vector<std::string> variables = child_environment(changes);
  const SpawnOptions options(theirs);
  if (!options.is_complete) return result;
  Supervisor child(
      {pointers_to(arguments).data(), pointers_to(variables).data(), &options.actions, &options.attributes});
  if (!child.has_started()) return result;
  theirs = Fd();

  const bool finished = converse(ours, child, Clock::now() + time_limit, request, result.reply);
  result.end = finished ? ChildResult::End::finished : ChildResult::End::timed_out;
  return result;
}

ChildResult run_helper(const Context& context, std::vector<std::string> arguments,
                       const EnvironmentChanges& changes, std::chrono::seconds time_limit,
                       std::string_view request) {
  if (!context.settings.may_start_processes()) return {};
  const Path helper = context.installation.helper();
  if (const auto problem = context.installation.why_unusable(helper)) {
    static constinit std::atomic<bool> has_warned{false};
    if (!has_warned.exchange(true))
      context.log.warn(
          {event::kShimDamaged,
           "cannot test drivers or run compilers, because cudashim's helper program cannot be used (" +
               *problem + "). Install cudashim again."});
    return {};
  }
  arguments.insert(arguments.begin(), helper);
  return run_child(arguments, changes, time_limit, request);
}

int exit_status_of(const std::vector<std::string>& command, const Path& output, const Path& errors) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  const auto send = [&](int stream, const Path& file) {
    posix_spawn_file_actions_addopen(&actions, stream, file.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
  };
  if (!errors.empty()) send(STDERR_FILENO, errors);
  if (output.empty()) {
    posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
  } else {
    send(STDOUT_FILENO, output);
  }
  pid_t child = 0;
  const int error =
      posix_spawnp(&child, command.front().c_str(), &actions, nullptr, pointers_to(command).data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot run " + command.front());
  int status = 0;
  return waitpid(child, &status, 0) == child && WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

}  // namespace cudashim
