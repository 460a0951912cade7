// A signal handler may not allocate memory, so it cannot walk a directory tree. But it may call exec. So the
// handler replaces this process with `cudashim clean-up`, which has the same children and runs ordinary code.
// The signal stays blocked and pending until that is done, and then ends the process as usual.
#include "tools/cudashim/support/temporary.h"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <iostream>
#include <system_error>
#include <thread>

#include "loader/support/child.h"
#include "loader/support/text.h"
#include "tools/cudashim/support/snapshot.h"

namespace cudashim::cli {
namespace {

namespace fs = std::filesystem;

constexpr int kEndingSignals[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGPIPE, SIGXCPU, SIGXFSZ};
using Removal = Temporary::Removal;

// What the handler executes: `cudashim clean-up CHILDREN_TO_SPARE [REMOVAL PATH]...`. It changes only while
// signals are held.
struct {
  std::vector<std::string> words{"cudashim", kCleanUpCommand};
  std::vector<char*> pointers;
} clean_up_command;

void on_signal(int number) {
  raise(number);
  execv("/proc/self/exe", clean_up_command.pointers.data());
}

// Their process ids, with spaces between them.
std::string children() {
  return read_file(fmt::format("/proc/self/task/{}/children", getpid())).value_or("");
}

void stop_children(std::string_view to_spare) {
  // The children of a child that is killed become ours, and the next round finds them.
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  const std::vector<std::string_view> spared = split(to_spare, " ");
  // The rounds are limited, because a process that is stuck in the GPU's kernel module never dies.
  for (int round = 0; round < 1000; ++round) {
    const std::string listing = children();
    std::vector<std::string_view> running = split(listing, " ");
    std::erase_if(running, [&](std::string_view id) { return std::ranges::count(spared, id) > 0; });
    if (running.empty()) return;
    for (const std::string_view id : running) {
      const pid_t child = std::stoi(std::string(id));
      kill(child, SIGKILL);
      waitpid(child, nullptr, WNOHANG | __WALL);
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
}

void remove_temporary(const Path& path, Removal removal) {
  try {
    if (removal == Removal::put_back) Snapshot::put_back(path);
  } catch (const std::exception& problem) {
    std::cerr << "cudashim: cannot put the earlier files back, so they stay in "
              << printable(path.string() + ": " + problem.what()) << '\n';
    return;
  }
  std::error_code error;
  if (removal == Removal::if_empty) {
    rmdir(path.c_str());
  } else if (fs::remove_all(path, error); error) {
    grant_owner_access(path);
    fs::remove_all(path, error);
  }
}

}  // namespace

void clean_up_on_signals() {
  // Children that exist already are the shell's, such as the tee in `cudashim check 2> >(tee log)`.
  clean_up_command.words.push_back(children());
  clean_up_command.pointers = pointers_to(clean_up_command.words);
  struct sigaction action{};
  action.sa_handler = on_signal;
  action.sa_flags = static_cast<int>(SA_RESETHAND);
  sigfillset(&action.sa_mask);
  for (const int number : kEndingSignals) {
    // A signal that the caller ignores, as nohup does, stays ignored.
    struct sigaction before{};
    sigaction(number, nullptr, &before);
    if (before.sa_handler != SIG_IGN) sigaction(number, &action, nullptr);
  }
}

void clean_up(std::span<const std::string> arguments) {
  stop_children(arguments.front());
  for (; arguments.size() > 2; arguments = arguments.first(arguments.size() - 2))
    remove_temporary(arguments.back(), static_cast<Removal>(std::stoi(arguments[arguments.size() - 2])));
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
}

SignalsHeld::SignalsHeld() {
  sigset_t all;
  sigfillset(&all);
  sigprocmask(SIG_BLOCK, &all, &before_);
}

SignalsHeld::~SignalsHeld() { sigprocmask(SIG_SETMASK, &before_, nullptr); }

Temporary::Temporary(Path path, Removal removal) : path_(std::move(path)), removal_(removal) {
  const SignalsHeld held;
  auto& [words, pointers] = clean_up_command;
  words.insert(words.end(), {std::to_string(static_cast<int>(removal)), path_});
  pointers = pointers_to(words);
}

Temporary::~Temporary() {
  const SignalsHeld held;
  if (is_kept_) return;
  remove_temporary(path_, removal_);
  keep();
}

void Temporary::keep() {
  const SignalsHeld held;
  is_kept_ = true;
  auto& [words, pointers] = clean_up_command;
  const auto after_path = std::find(words.rbegin(), words.rend(), path_.native()).base();
  words.erase(after_path - 2, after_path);
  pointers = pointers_to(words);
}

Temporary scratch_directory(const Path& prefix) {
  const SignalsHeld held;
  std::string name = prefix.string() + "XXXXXX";
  if (!mkdtemp(name.data()))
    throw std::system_error(errno, std::generic_category(), "cannot make the temporary directory " + name);
  return Temporary(real_path(name));
}

ScopedVariable::ScopedVariable(const char* name, const std::string& value)
    : name_(name), before_(environment(name)) {
  setenv(name, value.c_str(), 1);
}

ScopedVariable::~ScopedVariable() { before_ ? setenv(name_, before_->c_str(), 1) : unsetenv(name_); }

bool run_in_scratch(const std::vector<std::string>& command, const Path& scratch, const Path& output,
                    const Path& errors) {
  const ScopedVariable temporary_files("TMPDIR", scratch);
  return exit_status_of(command, output, errors) == 0;
}

void grant_owner_access(const Path& tree) {
  std::error_code ignored;
  const fs::file_status status = fs::symlink_status(tree, ignored);
  if (is_symlink(status)) return;
  const fs::perms needed = is_directory(status) ? fs::perms::owner_all : fs::perms::owner_read;
  if ((status.permissions() & needed) != needed)
    fs::permissions(tree, needed, fs::perm_options::add, ignored);
  if (!is_directory(status)) return;
  for (const std::string& name : list_directory(tree)) grant_owner_access(tree / name);
}

}  // namespace cudashim::cli
