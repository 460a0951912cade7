// Writes into an unnamed file (O_TMPFILE), and links that into place. To replace a file, it takes a hidden
// name first, and is then renamed.
#include "tools/cudashim/support/output_file.h"

#include <utility>

#include "tools/cudashim/support/temporary.h"

namespace cudashim::cli {
namespace {

Path directory_of(const Path& file) { return file.has_parent_path() ? file.parent_path() : "."; }

Path leftover_of(const Path& destination) {
  // This is short enough for any file system, however long the destination's name is.
  return directory_of(destination) / ('.' + destination.filename().string().substr(0, 200) + ".cudashim-new");
}

}  // namespace

void fail_to_write(const Path& path) {
  throw std::system_error(errno, std::generic_category(), "cannot write " + path.string());
}

std::string start_of_file(const Path& path) {
  std::string start(4096, '\0');
  const ssize_t size = read(open_regular(path.c_str()).get(), start.data(), start.size());
  return start.substr(0, static_cast<std::size_t>(std::max<ssize_t>(size, 0)));
}

OutputFile::OutputFile(Path destination, Attributes attributes, std::string_view bytes)
    : destination_(std::move(destination)), attributes_(std::move(attributes)) {
  // Renaming would replace a device such as /dev/null.
  const auto status = std::filesystem::symlink_status(destination_);
  if (exists(status) && !is_regular_file(status) && !is_symlink(status))
    throw std::runtime_error("cannot write " + destination_.string() + ": it is not a regular file");
  // O_TMPFILE, which glibc 2.17 does not define.
  constexpr int kUnnamedFile = 020000000 | O_DIRECTORY;
  file_ = Fd(open(directory_of(destination_).c_str(), kUnnamedFile | O_RDWR | O_CLOEXEC, 0600));
  // NFS has no unnamed files. There the file is made in /tmp, and commit() finishes a copy of it.
  if (!file_ && (errno == EOPNOTSUPP || errno == EISDIR)) {
    needs_finishing_ = false;
    if (FILE* elsewhere = tmpfile()) {
      file_ = Fd(dup(fileno(elsewhere)));
      fclose(elsewhere);
    }
  }
  if (!file_ || !write_all(file_.get(), bytes)) fail_to_write(destination_);
}

void OutputFile::write_at(std::uint64_t offset, std::string_view bytes) const {
  if (lseek(file_.get(), static_cast<off_t>(offset), SEEK_SET) < 0 || !write_all(file_.get(), bytes))
    fail_to_write(destination_);
}

void OutputFile::finish(const Fd& file) const {
  attributes_.give_to(file, destination_);
  // Some file systems report a full disk only here.
  if (fsync(file.get()) != 0) fail_to_write(destination_);
}

void OutputFile::prepare() {
  if (std::exchange(needs_finishing_, false)) finish(file_);
}

bool OutputFile::link_as(const Path& name) const {
  return linkat(AT_FDCWD, draft().c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
}

void OutputFile::commit() {
  prepare();
  discard_leftover(destination_);
  if (link_as(destination_)) return;
  const Temporary hidden(leftover_of(destination_));
  if (!link_as(hidden.path())) {
    const Fd copy(open(hidden.path().c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
    if (!copy || !write_all(copy.get(), InputFile(draft()).bytes())) fail_to_write(destination_);
    finish(copy);
  }
  if (rename(hidden.path().c_str(), destination_.c_str()) != 0) fail_to_write(destination_);
}

void OutputFile::discard_leftover(const Path& destination) { unlink(leftover_of(destination).c_str()); }

}  // namespace cudashim::cli
