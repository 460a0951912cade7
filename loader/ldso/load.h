// Every library that one request would bring in, found breadth first as the system loader does.
#pragma once

#include "loader/ldso/loader.h"

namespace cudashim::ldso {

struct Member {
  // As it was asked for.
  const char* name = "";
  // The index of the first member that needs it; 0 for the request itself too.
  size_t user = 0;
  File file;
  // For what it needs in turn.
  Asker asker;
};

class Load {
 public:
  // `name` is what dlopen was given, or a program.
  Load(const Loader& loader, const List<File>& loaded, const char* name)
      : loader_(loader), loaded_(loaded), name_(name) {}
  // A cheaper way, for a caller that holds the system loader's lock. What is loaded ends the walk, and is
  // known only by the names that it was asked for.
  Load(const Loader& loader, const char* name) : loader_(loader), name_(name) {}

  // Null at the end. Until the next call, the member may be given another file, as a cure would.
  Member* next();

  const List<Member>& members() const { return members_; }
  // Null if no member has been found under this name.
  const Member* find(const char* name) const;

 private:
  Member* add(const char* name, size_t user, const Asker& asker);
  File resolve(const char* name, const Asker& asker) const;

  const Loader& loader_;
  std::optional<List<File>> loaded_;
  const char* name_;
  List<Member> members_;
  // The member whose needs are being followed, and the next of those.
  size_t user_ = 0;
  size_t need_ = 0;
};

}  // namespace cudashim::ldso
