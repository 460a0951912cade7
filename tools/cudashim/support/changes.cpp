// Locks, sets of new files, and the editing of a file where there is no room for a copy of it.
#include "tools/cudashim/support/changes.h"

#include <poll.h>
#include <sys/file.h>

#include <iostream>

#include "tools/cudashim/support/terminal.h"

namespace cudashim::cli {
namespace {

// Uses only the blocks that the file has. Line breaks fill the place of what goes, so a script is valid even
// if the command is killed before it has cut the file.
void overwrite(const Path& path, std::string_view bytes) {
  const Fd file(open(path.c_str(), O_RDWR | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
  if (!file) fail_to_write(path);
  const Attributes attributes = Attributes::of(file, path);
  const InputFile input(file.path());
  const std::string_view old = input.bytes();
  const SignalsHeld held;
  if (!old.starts_with(bytes)) {
    std::string filled(bytes);
    filled.resize(old.size(), '\n');
    filled.erase(std::mismatch(filled.rbegin(), filled.rend(), old.rbegin()).first.base(), filled.end());
    const off_t start = std::ranges::mismatch(filled, old).in1 - filled.begin();
    if (lseek(file.get(), start, SEEK_SET) < 0 ||
        !write_all(file.get(), {filled.begin() + start, filled.end()}))
      fail_to_write(path);
  }
  if (ftruncate(file.get(), std::ssize(bytes)) != 0) fail_to_write(path);
  // Writing clears setuid and capabilities.
  attributes.give_to(file, path);
}

}  // namespace

bool wait_for_turn(const Fd& file) {
  // A short wait is normal when every task of a job runs the same command, and is not worth a message.
  constexpr int kQuietTries = 1000;
  for (int tries = 0; flock(file.get(), LOCK_EX | LOCK_NB) != 0; ++tries) {
    if (errno != EWOULDBLOCK) return false;
    if (tries == kQuietTries) {
      std::cerr << "cudashim: waiting for another command, which has locked "
                << printable(real_path(file.path()).native()) << '\n';
    }
    // Sleeps with no signal blocked, so Ctrl-C always ends the wait.
    constexpr timespec kPause{0, 10'000'000};
    constexpr sigset_t kNoSignals{};
    ppoll(nullptr, 0, &kPause, &kNoSignals);
  }
  return true;
}

Fd take_turn(const Path& path) {
  // On NFS, other nodes see the lock only if the file is open for writing.
  Fd file(open(path.c_str(), O_RDWR | O_NONBLOCK | O_CLOEXEC));
  if (!file) file = Fd(open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
  wait_for_turn(file);
  return file;
}

NewDirectories::~NewDirectories() {
  while (!made_.empty()) made_.pop_back();
}

bool NewDirectories::make(const Path& directory) {
  if (is_present(directory)) return false;
  make(directory.parent_path());
  made_.emplace_back(directory, Temporary::Removal::if_empty);
  if (mkdir(directory.c_str(), 0755) != 0 && errno != EEXIST) fail_to_write(directory);
  return true;
}

void FileChanges::add(const Path& path, std::string_view bytes, mode_t mode) {
  OutputFile::discard_leftover(path);
  if (const MappedFile present(path); present.error() == 0 && present.bytes() == bytes) return;
  directories.make(path.parent_path());
  files_.emplace_back(path, Attributes::for_writing(path, mode), bytes).prepare();
  report_hard_links(path);
}

void FileChanges::commit() {
  const SignalsHeld held;
  for (; !files_.empty(); files_.pop_front()) files_.front().commit();
}

void shorten_file(const Path& path, std::string_view bytes) {
  // A new file is safer if it can be had: a process that is reading the old one is not disturbed.
  try {
    OutputFile(path, Attributes::at(path).value_or(Attributes{}), bytes).commit();
  } catch (const std::runtime_error&) {
    if (bytes.size() > std::filesystem::file_size(path)) throw;
    overwrite(path, bytes);
  }
}

void report_hard_links(const Path& path) {
  struct stat status{};
  if (lstat(path.c_str(), &status) != 0 || status.st_nlink < 2) return;
  std::cout << printable(path.native()) << ": " << counted(status.st_nlink - 1, "other hard link")
            << " kept the old file\n";
}

}  // namespace cudashim::cli
