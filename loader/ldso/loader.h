// The file that glibc would map for a name, found without loading anything.
//
// Every cure starts here: a load is changed only if this says that it would fail. So this follows glibc's
// order exactly, and tests/ldso compares the two on drawn layouts. The front uses all of ldso/, so it needs
// libc alone.
#pragma once

#include <optional>

#include "loader/ldso/loaded_objects.h"

namespace cudashim::ldso {

// What of a program or library steers a search that is made for it.
struct Asker {
  // A loaded one's may be relative to a former directory; Loader::origin_of is exact.
  const char* origin = "";
  link_map* object = nullptr;
  // Its own DT_RPATH, then that of each object above it.
  List<Names> rpaths;
  // A DT_RUNPATH switches all of those off, and comes after the library path.
  std::optional<Names> runpath;
  bool skips_default_directories = false;
};

// One that would be started with this process's variables as they are now.
struct NewProgram {
  const char* path = "";
  // False for one on another node, which has none of the CUDA libraries in this one's cache and default
  // directories.
  bool has_system_cuda = true;
};

// Whatever it gives lives as long as it does.
class Loader {
 public:
  // This process's. `caller` is any address in the object that asks; null stands for the program.
  explicit Loader(const void* caller);
  explicit Loader(NewProgram program);

  // The file that it would try to load, which may be broken, if nothing that is loaded had this name.
  File pick(const char* name, const Asker& asker, bool passes_over_shim = false) const;
  File pick(const char* name) const { return pick(name, caller()); }
  // Every file of this name that is present, in its order, those that it would never reach too.
  Names find(const char* name, bool in_default_directories = true) const;

  // Whether the first file of this name is a copy of the shim.
  bool finds_the_shim(const char* name) const { return is_the_shim(pick(name).path); }
  // What to open for one of the driver's names, to get what it would give if the shim were not there. That is
  // the name itself where the shim is not in its way, and else a path. If there is no driver, the path does
  // not exist, so that dlopen fails in the usual words.
  const char* driver_without_shim(const char* name) const;

  // For a file that `above` has brought in.
  Asker asker_for(const File& file, const Asker& above) const;
  // From now on it searches as this one would, in place of the caller.
  void ask_as(const Asker& asker) { caller_ = asker; }
  // For a caller that is not the program, this takes the system loader's lock.
  const Asker& caller() const;
  const char* origin_of(const Asker& asker) const;
  // With $ORIGIN, $LIB and $PLATFORM filled in.
  const char* expand(const char* text, const Asker& asker) const;

  Names directories(const Asker& asker, bool with_default_ones = true) const;
  Arena& arena() const { return arena_; }

 private:
  enum class Source : std::uint8_t { run_path, common, cache };
  enum class Next : std::uint8_t { path, list, none };
  struct SearchList {
    Names directories;
    Source source;
  };

  List<SearchList> lists_for(const Asker& asker, bool with_default_directories) const;
  template <class Visit>
  void visit_paths(const char* name, const List<SearchList>& lists, Visit visit) const;
  bool is_the_shim(const char* path) const;
  Names split(const char* list, const char* separators, const Asker& asker) const;

  mutable Arena arena_;
  bool has_system_cuda_ = true;
  const void* caller_address_ = nullptr;
  mutable std::optional<Asker> caller_;
  mutable std::optional<std::string_view> cache_;
  Names program_rpath_;
  Names library_path_;
  Names default_directories_;
};

// dlopen reads a name after the filter has returned, so none is freed. But a program may ask any number of
// times, so each is kept once. Null if memory has run out.
const char* lasting_copy(const char* path);

}  // namespace cudashim::ldso
