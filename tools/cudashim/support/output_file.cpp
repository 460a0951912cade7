// Writes into an unnamed file (O_TMPFILE) and links it into place. To replace a file, it takes a temporary
// name and is renamed, with signals blocked. Without O_TMPFILE, as on NFS, it is made elsewhere and copied.
#include "tools/cudashim/support/output_file.h"

#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <memory>

namespace cudashim::cli {
namespace {

Path directory_of(const Path& file) { return file.has_parent_path() ? file.parent_path() : "."; }

Path leftover_of(const Path& destination) {
  // Short enough for any file system, whatever the destination's name.
  return directory_of(destination) / ('.' + destination.filename().string().substr(0, 200) + ".cudashim-new");
}

}  // namespace

OutputFile::OutputFile(Path destination, std::filesystem::perms permissions)
    : destination_(std::move(destination)), mode_(static_cast<mode_t>(permissions)) {
  // Renaming would replace a device such as /dev/null.
  const auto status = std::filesystem::symlink_status(destination_);
  if (exists(status) && !is_regular_file(status) && !is_symlink(status))
    throw std::runtime_error("cannot write " + destination_.string() + ": it is not a regular file");
  // glibc 2.17 has no name for it.
  constexpr int kUnnamedFile = 020000000 | O_DIRECTORY;
  file_ = Fd(open(directory_of(destination_).c_str(), kUnnamedFile | O_RDWR, 0600));
  // NFS has none, so there it is made elsewhere and copied.
  if (!file_ && (errno == EOPNOTSUPP || errno == EISDIR)) {
    if (FILE* elsewhere = tmpfile()) {
      file_ = Fd(dup(fileno(elsewhere)));
      fclose(elsewhere);
    }
  }
  if (!file_) fail();
}

void OutputFile::fail() const {
  throw std::system_error(errno, std::generic_category(), "cannot write " + destination_.string());
}

Path OutputFile::draft() const { return file_.path(); }

void OutputFile::write_at(std::uint64_t offset, std::string_view bytes) const {
  if (lseek(file_.get(), static_cast<off_t>(offset), SEEK_SET) < 0 || !write_all(file_.get(), bytes)) fail();
}

void OutputFile::finish(const Fd& file) const {
  mode_t mode = mode_;
  if (like_ && fchown(file.get(), like_->st_uid, like_->st_gid) != 0) {
    if (like_->st_uid != geteuid())
      throw std::runtime_error("cannot write " + destination_.string() +
                               ": it would no longer belong to its owner");
    mode &= ~mode_t{S_ISGID};
  }
  // After the change of owner, which clears the setuid bit.
  fchmod(file.get(), mode);
  if (fsync(file.get()) != 0) fail();
}

bool OutputFile::link_as(const Path& name) const {
  return linkat(AT_FDCWD, draft().c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
}

void OutputFile::copy_to(const Path& name) const {
  const Fd copy(open(name.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
  if (!copy || !write_all(copy.get(), InputFile(draft()).bytes())) fail();
  finish(copy);
}

void OutputFile::commit() {
  finish(file_);
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  sigprocmask(SIG_BLOCK, &all, &before);
  // However this ends, no second name is left, and only then can a signal end the command.
  const std::shared_ptr<void> at_the_end(nullptr, [&](void*) {
    discard_leftover(destination_);
    sigprocmask(SIG_SETMASK, &before, nullptr);
  });
  discard_leftover(destination_);
  if (link_as(destination_)) return;
  const Path name = leftover_of(destination_);
  if (!link_as(name)) copy_to(name);
  if (rename(name.c_str(), destination_.c_str()) != 0) fail();
}

void OutputFile::discard_leftover(const Path& destination) { unlink(leftover_of(destination).c_str()); }

}  // namespace cudashim::cli
