// cudashim-helper does for the shim whatever must not happen inside the application. It is private to
// the installation: see loader/support/child.h for how it is run.
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <limits>

#include "loader/support/child.h"
#include "loader/support/files.h"
#include "tools/helper/helper.h"

// A shim in /etc/ld.so.preload takes this for an earlier copy of itself, and leaves our dlopen alone.
extern "C" [[gnu::visibility("default")]] const char cudashim_front[] = CUDASHIM_VERSION;

namespace cudashim::helper {
namespace {

// No core file, no process that outlives the application, and none of the application's descriptors.
void leave_nothing_behind() {
  const rlimit none{0, 0};
  setrlimit(RLIMIT_CORE, &none);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  for (const std::string& name : list_directory("/proc/self/fd")) {
    if (const int fd = std::stoi(name); fd > kChannelFd) close(fd);
  }
  fcntl(kChannelFd, F_SETFD, FD_CLOEXEC);
}

CompileReply compile() {
  const auto request = read_all(Fd(dup(kChannelFd)), std::numeric_limits<std::size_t>::max());
  const auto job = decode_job(request.value_or(""));
  try {
    if (!job) throw std::runtime_error("cudashim's files are from different versions; install it again");
    if (job->kind == CompilerKind::ptxas) return run_ptxas(*job);
    return job->kind == CompilerKind::driver_jit ? run_driver_jit(*job) : run_nvjitlink(*job);
  } catch (const std::runtime_error& error) {
    return {false, {}, {}, error.what()};
  }
}

}  // namespace
}  // namespace cudashim::helper

int main(int count, char** arguments) {
  using namespace cudashim;
  const std::string_view task = count > 1 ? arguments[1] : "";
  if (task == "probe" ? count != 3 : task != "compile") {
    fputs("cudashim-helper is run by cudashim itself. Try `cudashim doctor`.\n", stderr);
    return 2;
  }
  helper::leave_nothing_behind();
  write_all(kChannelFd, task == "probe" ? to_json(helper::probe(arguments[2])) : encode(helper::compile()));
  // A driver's destructors can hang or crash.
  _exit(0);
}
