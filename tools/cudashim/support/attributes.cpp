// Reads and sets a file's owner, mode and extended attributes.
#include "tools/cudashim/support/attributes.h"

#include <linux/limits.h>
#include <sys/xattr.h>

#include <ranges>
#include <system_error>

#include "loader/support/text.h"

namespace cudashim::cli {
namespace {

constexpr const char* kAccessList = "system.posix_acl_access";
constexpr const char* kCapabilities = "security.capability";

[[noreturn]] void fail_to_keep(std::string_view what, const Path& name) {
  throw std::system_error(
      errno, std::generic_category(),
      fmt::format(
          "{} was not changed; run the command as the file's owner or as root, because its {} cannot be kept",
          name.string(), what));
}

}  // namespace

Attributes Attributes::of(const Fd& file, const Path& name) {
  struct stat status{};
  if (fstat(file.get(), &status) != 0) fail_to_keep("owner", name);
  Attributes attributes{status.st_mode & 07777, std::pair(status.st_uid, status.st_gid)};
  std::string names(XATTR_LIST_MAX, '\0');
  std::string value(XATTR_SIZE_MAX, '\0');
  if (listxattr(file.path().c_str(), names.data(), names.size()) < 0 && errno != ENOTSUP)
    fail_to_keep("extended attributes", name);
  for (const std::string_view key : split(names, {"\0", 1})) {
    const ssize_t size = getxattr(file.path().c_str(), std::string(key).c_str(), value.data(), value.size());
    if (size < 0) fail_to_keep(fmt::format("extended attribute {}", key), name);
    attributes.extended.emplace(key, value.substr(0, static_cast<std::size_t>(size)));
  }
  return attributes;
}

std::optional<Attributes> Attributes::at(const Path& path) {
  const Fd file(open(path.c_str(), O_PATH | O_NOFOLLOW | O_CLOEXEC));
  struct stat status{};
  if (fstat(file.get(), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  return of(file, path);
}

Attributes Attributes::for_writing(const Path& path, mode_t mode) {
  Attributes attributes = at(path).value_or(Attributes{mode});
  if (attributes != attributes.without_privileges()) {
    throw std::runtime_error(path.string() +
                             " was not changed, because it has a setuid bit, a setgid bit or capabilities, "
                             "and new contents must not inherit those. Remove them, and try again");
  }
  return attributes;
}

Attributes Attributes::without_privileges() const {
  Attributes plain = *this;
  plain.mode &= ~mode_t{S_ISUID | S_ISGID};
  plain.extended.erase(kCapabilities);
  return plain;
}

void Attributes::give_to(const Fd& file, const Path& name) const {
  if (!owner) {
    // This fails on file systems that have no modes, where nothing is lost.
    fchmod(file.get(), mode);
    return;
  }
  // The owner comes first, because changing it clears setuid and capabilities.
  if (of(file, name).owner != owner && fchown(file.get(), owner->first, owner->second) != 0)
    fail_to_keep("owner and group", name);
  const Attributes present = of(file, name);
  // A new file inherits an access list from its directory.
  if (present.extended.contains(kAccessList) && !extended.contains(kAccessList))
    fremovexattr(file.get(), kAccessList);
  // In reverse, user.* comes before the access list, which may take away the right to write it.
  for (const auto& [key, value] : extended | std::views::reverse) {
    const bool has_it = present.extended.contains(key) && present.extended.at(key) == value;
    if (!has_it && fsetxattr(file.get(), key.c_str(), value.data(), value.size(), 0) != 0)
      fail_to_keep(key == kCapabilities ? "capabilities" : "extended attribute " + key, name);
  }
  fchmod(file.get(), mode);
  // fchmod reports success even where it has dropped the setgid bit.
  errno = EPERM;
  if (of(file, name).mode != mode) fail_to_keep("mode", name);
}

}  // namespace cudashim::cli
