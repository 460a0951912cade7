// Runs ptxas, the toolkit's compiler from PTX to machine code, as a child process: for its version, to check
// PTX, or to make a cubin. Its input and output are unnamed temporary files.
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>

#include "loader/image/cubin.h"
#include "loader/image/fatbin.h"
#include "loader/support/child.h"
#include "loader/support/host.h"
#include "tools/helper/helper.h"

namespace cudashim::helper {
namespace {

// A file with no name, so that nothing is left if we are killed. A child inherits it.
class Scratch {
 public:
  explicit Scratch(std::string_view contents = {}) {
    std::string name = environment("TMPDIR").value_or("/tmp") + "/cudashim-XXXXXX";
    file_ = Fd(mkstemp(name.data()));
    if (!file_ || unlink(name.c_str()) != 0 || !write_all(file_.get(), contents)) {
      throw std::runtime_error("cannot write " + name + ": " + strerror(errno));
    }
  }

  int fd() const { return file_.get(); }
  std::string path() const { return file_.path(); }
  std::string contents() const {
    lseek(fd(), 0, SEEK_SET);
    return read_all(file_, kImageLimit).value_or("");
  }

 private:
  Fd file_;
};

CompileReply run(const std::vector<std::string>& command) {
  const Scratch output;
  const pid_t child = fork();
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(output.fd(), STDOUT_FILENO);
    dup2(output.fd(), STDERR_FILENO);
    execv(command.front().c_str(), pointers_to(command).data());
    perror(command.front().c_str());
    _exit(127);
  }
  int status = 0;
  if (child < 0 || waitpid(child, &status, 0) < 0) throw std::runtime_error(strerror(errno));
  if (WIFSIGNALED(status))
    throw std::runtime_error(fmt::format("it was ended by signal {}", WTERMSIG(status)));
  return {status == 0, {}, {}, output.contents()};
}

}  // namespace

CompileReply run_ptxas(const CompileJob& job) {
  if (job.inputs.empty()) {
    CompileReply reply = run({job.compiler, "--version"});
    const auto version = release_in_banner(reply.log);
    reply.succeeded &= version.has_value();
    reply.version = version.value_or(CudaVersion{});
    return reply;
  }
  const CodeInput& input = job.inputs.front();
  const Scratch source(input.bytes);
  const Scratch cubin;
  std::vector<std::string> command{job.compiler, "--gpu-name=" + gpu_name(job), source.path(), "-o",
                                   cubin.path()};
  command.insert(command.end(), input.options.begin(), input.options.end());
  if (job.only_checks) command.emplace_back("--compile-only");
  CompileReply reply = run(command);
  if (job.only_checks) return verdict(reply.succeeded, reply.log);
  reply.cubin = cubin.contents();
  reply.succeeded &= read_cubin_header(reply.cubin).has_value();
  return reply;
}

}  // namespace cudashim::helper
