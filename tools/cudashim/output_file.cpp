#include "tools/cudashim/output_file.h"

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace cudashim::cli {

OutputFile::OutputFile(const Path& destination, std::filesystem::perms permissions)
    : destination_(real_path(destination)) {
  // Renaming would replace a device such as /dev/null.
  if (std::filesystem::exists(destination_) && !std::filesystem::is_regular_file(destination_)) {
    throw std::runtime_error("cannot write " + destination_.string() + ": it is not a regular file");
  }
  std::string name = destination_.string() + ".XXXXXX";
  file_ = Fd(mkostemp(name.data(), O_CLOEXEC));
  if (!file_) fail();
  draft_ = name;
  fchmod(file_.get(), static_cast<mode_t>(permissions));
}

OutputFile::~OutputFile() {
  if (!draft_.empty()) unlink(draft_.c_str());
}

void OutputFile::fail() const {
  throw std::system_error(errno, std::generic_category(), "cannot write " + destination_.string());
}

void OutputFile::write_at(std::uint64_t offset, std::string_view bytes) const {
  if (lseek(file_.get(), static_cast<off_t>(offset), SEEK_SET) < 0 || !write_all(file_.get(), bytes)) fail();
}

void OutputFile::commit() {
  if (fsync(file_.get()) != 0 || rename(draft_.c_str(), destination_.c_str()) != 0) fail();
  draft_.clear();
}

}  // namespace cudashim::cli
