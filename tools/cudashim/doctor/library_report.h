// Where each of the runtime's libraries would come from, for a job that is started from this shell.
#pragma once

#include <string>
#include <vector>

#include "tools/cudashim/doctor/examination.h"

namespace cudashim::cli {

struct LibraryOrigin {
  std::string soname;
  Path path;
  // The place that it was installed in, or for one that the system loader finds, its directory.
  Path set;
  bool needs_shim = false;
};

struct LibraryReport {
  std::vector<LibraryOrigin> origins;
  // What happens when the environment's own copies are loaded, where that is not simply that they work.
  std::vector<std::string> mixes;
};

LibraryReport report_libraries(const Context& context, const Examination& node);

}  // namespace cudashim::cli
