// Decides by owner and permissions whether a part of the installation or a config file can be trusted, since
// either can make a program run other code. Also spells the command that messages tell the user to type.
#include "loader/support/installation.h"

#include <grp.h>
#include <pwd.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "loader/support/elf_file.h"
#include "loader/support/host.h"
#include "loader/support/ownership.h"
#include "loader/support/text.h"

namespace cudashim {
namespace {

// Systems that set a umask of 002 give each user a group of the same name, with nobody else in it.
bool has_private_group(const struct stat& file) {
  constexpr std::size_t kRoom = 16384;
  std::string user_strings(kRoom, '\0');
  std::string group_strings(kRoom, '\0');
  passwd user_entry{};
  group group_entry{};
  passwd* owner = nullptr;
  group* its_group = nullptr;
  getpwuid_r(file.st_uid, &user_entry, user_strings.data(), kRoom, &owner);
  if (getgrgid_r(file.st_gid, &group_entry, group_strings.data(), kRoom, &its_group) == ERANGE) return false;
  // Containers often have no names for their users.
  if (!its_group) return file.st_gid == file.st_uid;
  if (!owner || strcmp(owner->pw_name, its_group->gr_name) != 0) return false;
  for (char* const* member = its_group->gr_mem; *member; ++member) {
    if (strcmp(*member, owner->pw_name) != 0) return false;
  }
  return true;
}

// With a list, the group's bits stand for every user and group on it.
bool has_access_list(const Fd& file) {
  return fgetxattr(file.get(), "system.posix_acl_access", nullptr, 0) > 0;
}

}  // namespace

std::string Installation::command() const {
  const Path own = running.filename() == "cudashim" ? running : prefix / "bin/cudashim";
  const std::vector<Path> on_path = find_on_path("cudashim");
  return !on_path.empty() && same_file(on_path.front(), own) ? "cudashim" : shell_word(own.native());
}

std::optional<std::string> Installation::why_untrusted(const Path& part) const {
  struct stat own{};
  if (stat(running.c_str(), &own) != 0) return running.string() + ": " + strerror(errno);
  Path path = prefix;
  for (const Path& step : part.lexically_relative(prefix)) {
    path /= step;
    if (const char* problem = why_not_of_installation(path.c_str(), own))
      return path.string() + ": " + problem;
  }
  return std::nullopt;
}

std::optional<std::string> Installation::why_unusable(const Path& program) const {
  if (auto problem = why_untrusted(program)) return problem;
  const Defect defect = ElfFile(program).defect();
  if (defect == Defect::none || defect == Defect::not_library) return std::nullopt;
  return program.string() + ": it is " + std::string(describe(defect));
}

std::optional<std::string> Installation::why_not_users_own(const Path& path, const Fd& file) const {
  struct stat own{};
  struct stat name{};
  struct stat config{};
  if (stat(running.c_str(), &own) != 0 || lstat(path.c_str(), &name) != 0 || fstat(file.get(), &config) != 0)
    return strerror(errno);
  for (const uid_t owner : {name.st_uid, config.st_uid}) {
    if (owner != geteuid() && owner != 0 && owner != own.st_uid)
      return "it belongs to another user, so it is not trusted. Make it yours or root's";
  }
  // Whoever can write the library itself gains nothing by its settings.
  const bool is_the_sites = path == site_config() || path.native().starts_with((prefix / "share/").native());
  const mode_t as_the_library = is_the_sites ? own.st_mode : 0;
  if (config.st_mode & ~as_the_library & S_IWOTH)
    return "everyone can write it, so it is not trusted. Run chmod go-w on it";
  const bool is_the_sites_group = as_the_library & S_IWGRP && config.st_gid == own.st_gid;
  if (config.st_mode & S_IWGRP && !is_the_sites_group &&
      (has_access_list(file) || !has_private_group(config)))
    return "others in its group can write it, so it is not trusted. Run chmod g-w on it";
  return std::nullopt;
}

}  // namespace cudashim
