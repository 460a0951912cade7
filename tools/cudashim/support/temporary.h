// Temporary files and directories. They are removed when the command is done with them, and also when a
// signal such as Ctrl-C ends the command.
#pragma once

#include <csignal>
#include <cstdint>
#include <span>
#include <string>

#include "loader/support/files.h"

namespace cudashim::cli {

// From now on, a signal that ends the command first stops its children, and removes every Temporary.
void clean_up_on_signals();

// The hidden subcommand that does this work for the signal handler.
inline constexpr const char* kCleanUpCommand = "clean-up";
void clean_up(std::span<const std::string> arguments);

// Delays signals while it lives, so that a change of several steps is never left half done.
class SignalsHeld {
 public:
  SignalsHeld();
  SignalsHeld(const SignalsHeld&) = delete;
  SignalsHeld& operator=(const SignalsHeld&) = delete;
  ~SignalsHeld();

 private:
  sigset_t before_{};
};

// Removes a path when this object or the command ends.
class Temporary {
 public:
  // `put_back` is for a Snapshot, whose files return to their places first.
  enum class Removal : std::uint8_t { always, if_empty, put_back };

  explicit Temporary(Path path, Removal removal = Removal::always);
  Temporary(const Temporary&) = delete;
  Temporary& operator=(const Temporary&) = delete;
  ~Temporary();

  const Path& path() const { return path_; }
  // It is not to be removed after all. Call this only once.
  void keep();

 private:
  Path path_;
  Removal removal_;
  bool is_kept_ = false;
};

// Gives an environment variable a value while it lives, for the programs that are started meanwhile.
class ScopedVariable {
 public:
  ScopedVariable(const char* name, const std::string& value);
  ScopedVariable(const ScopedVariable&) = delete;
  ScopedVariable& operator=(const ScopedVariable&) = delete;
  ~ScopedVariable();

 private:
  const char* name_;
  std::optional<std::string> before_;
};

// A new private directory, whose name starts with `prefix`. Throws std::system_error.
Temporary scratch_directory(const Path& prefix = std::filesystem::temp_directory_path() / "cudashim-");

// Tells whether exit_status_of gives 0. The program's own temporary files go into `scratch`, so they are
// removed if it is stopped.
bool run_in_scratch(const std::vector<std::string>& command, const Path& scratch, const Path& output = {},
                    const Path& errors = {});

// Lets the owner read and remove everything in a tree. An unpacked tree may have modes that forbid that.
void grant_owner_access(const Path& tree);

}  // namespace cudashim::cli
