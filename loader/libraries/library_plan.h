// The one place that decides which copy of cudart, cuBLAS and the like a load gets. It loads nothing: the
// dlopen filter loads a plan's files, `run` preloads them, and `doctor` reports them.
//
// The system loader takes a library that is already loaded for any later request of its soname. So a plan is
// a list of files to load first, after which the program's own request finds what it needs.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "loader/libraries/installed.h"
#include "loader/support/files.h"

namespace cudashim {

struct LibraryRequest {
  // As it was given to dlopen: a bare name, or a path.
  std::string name;
  // False for RTLD_LAZY. A program is held to all of its functions, since it would die at the first call.
  bool binds_now = true;
  // One of NVIDIA's libraries is asking for a part of itself.
  bool is_for_a_part = false;
};

struct LibraryProblem {
  enum class Kind : std::uint8_t { missing, damaged, too_old };

  Kind kind = Kind::missing;
  std::string soname;
  // Empty if the program asked for it by name.
  Path user;
  // The copy that is damaged or too old, and what it lacks.
  Path file;
  std::string symbol;
  bool is_loaded = false;
  // Of the code that needs it; 0 if that is unknown.
  int cuda_major = 0;
};

struct LibraryPlan {
  // With a cure, what is wrong with the system loader's own choice; without one, what no choice mends.
  std::vector<LibraryProblem> problems;
  // Dependencies first, and the file that was asked for last. Empty if the load is left as it is.
  std::vector<Path> files;
  // Where they are from.
  Path place;

  struct Library {
    std::string name;
    Path user;
    // Empty if it was not found.
    Path file;
  };
  // All that the request brings in with this plan, itself first.
  std::vector<Library> libraries;
  // The request itself is for one of NVIDIA's libraries, so the last of the files is to be opened in its
  // place.
  bool is_for_nvidias = false;
};

LibraryPlan plan_libraries(const LibraryRequest& request, InstalledLibraries& installed);

// mixes.cpp
// cuBLAS and cuBLASLt, or cuDNN's parts, load whatever their releases, and fail later if those differ.
struct Mix {
  Path library;
  // Another part of its package, which is not the one that was installed with it.
  Path mismatched_part;
  // The library has no such part of its own.
  bool fills_gap = false;
};

// Whether the release of cuDNN that `library` belongs to works without the part of this name.
bool is_optional_part(const std::string& name, const Path& library);

// Among these files, at most one for each of NVIDIA's packages.
std::vector<Mix> find_mixes(std::vector<Path> files);

}  // namespace cudashim
