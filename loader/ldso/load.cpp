// The list of members is also the queue of the walk. As in glibc, a name is matched against what is loaded
// before any search, and a file that is reached under two names counts as one.
#include "loader/ldso/load.h"

namespace cudashim::ldso {

Member* Load::next() {
  // A plain path needs no caller.
  const bool is_plain_path = strchr(name_, '/') && !strchr(name_, '$');
  if (members_.count == 0) return add(name_, 0, is_plain_path ? Asker() : loader_.caller());
  for (; user_ < members_.count; ++user_, need_ = 0) {
    Member& user = members_[user_];
    // What dlopen has opened inherits nothing from the caller.
    if (need_ == 0)
      user.asker = loader_.asker_for(user.file, user_ == 0 ? Asker() : members_[user.user].asker);
    for (const Names& needed = user.file.headers.links.needed; need_ < needed.count;) {
      const char*& name = needed[need_++];
      name = loader_.expand(name, user.asker);
      if (!find(name)) return add(name, user_, user.asker);
    }
  }
  return nullptr;
}

const Member* Load::find(const char* name) const {
  const Member* found = std::ranges::find_if(members_, [&](const Member& member) {
    return equal(member.name, name) || member.file.answers_to(name);
  });
  return found == members_.end() ? nullptr : found;
}

Member* Load::add(const char* name, size_t user, const Asker& asker) {
  members_.add(loader_.arena(), {name, user, resolve(name, asker), {}});
  return loader_.arena().has_run_out() ? nullptr : members_.end() - 1;
}

File Load::resolve(const char* name, const Asker& asker) const {
  if (!loaded_ && is_loaded_as(name)) return {.path = name, .headers = {}, .is_loaded = true, .names = {}};
  const List<File> loaded = loaded_.value_or(List<File>());
  for (const File& object : loaded) {
    if (object.answers_to(name)) return object;
  }
  const File file = loader_.pick(name, asker);
  if (!file.is_usable()) return file;
  // One file is loaded once, under however many names. Only one with the same SONAME can be the same.
  for (const File& object : loaded) {
    struct stat status{};
    if (equal(object.headers.links.soname, file.headers.links.soname) && stat(object.path, &status) == 0 &&
        std::pair(status.st_dev, status.st_ino) == file.headers.identity)
      return object;
  }
  for (const Member& member : members_) {
    if (member.file.headers.identity == file.headers.identity) return member.file;
  }
  return file;
}

}  // namespace cudashim::ldso
