#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <iostream>

#include "loader/support/child.h"
#include "loader/support/text.h"
#include "tools/cudashim/commands.h"

namespace cudashim::cli {

int run(const Context& context, const std::vector<std::string>& command) {
  if (command.empty()) throw WrongUse("no command given; write: cudashim run -- CMD...");
  const Path shim = context.installation.preload();
  const std::string earlier = environment("LD_PRELOAD").value_or("");
  // The shim goes last, or it would hide the CUDA hooks of the libraries behind it.
  std::vector<std::string> preloads;
  for (const std::string_view library : split(earlier, ": ")) {
    if (!same_file(library, shim)) preloads.emplace_back(library);
  }
  preloads.push_back(shim);
  setenv("LD_PRELOAD", join(preloads, ":").c_str(), 1);

  execvp(command.front().c_str(), pointers_to(command).data());
  const int error = errno;
  std::cerr << "cudashim: cannot run " << command.front() << ": " << strerror(error) << '\n';
  return error == ENOENT ? 127 : 126;  // as a shell does
}

}  // namespace cudashim::cli
