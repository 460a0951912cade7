// The log's file and the system log, each opened for one line.
#include "loader/support/log_sinks.h"

#include <fmt/format.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include <cerrno>

#include "loader/support/files.h"

namespace cudashim {
namespace {

// Never waits, as it would for a FIFO that nobody reads.
Fd open_log_file(const Path& path) {
  std::error_code ignored;
  std::filesystem::create_directories(path.parent_path(), ignored);
  return Fd(open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC | O_NONBLOCK | O_NOCTTY, 0666));
}

// Where two users' patterns give the same name, as outside a job, the file is the first one's. The others
// each get one beside it, which the same wildcard finds: none-node1-uid1001.jsonl.
Fd open_own_log_file(std::string& name) {
  Fd file = open_log_file(name);
  if (file || errno != EACCES) return file;
  struct stat existing{};
  if (stat(name.c_str(), &existing) == 0 && S_ISREG(existing.st_mode) && existing.st_uid != geteuid()) {
    Path own(name);
    own.replace_filename(fmt::format("{}-uid{}{}", own.stem().string(), geteuid(), own.extension().string()));
    file = open_log_file(own);
    if (file) name = own;
  }
  if (!file) errno = EACCES;
  return file;
}

}  // namespace

bool append_to_log_file(std::string& name, std::string_view line) {
  const Fd file = open_own_log_file(name);
  return file && write_all(file.get(), line);
}

// syslog(3) would wait for a daemon that has stalled, and shares its name and socket with the program.
void send_to_system_log(std::string_view line) {
  const sockaddr_un address{AF_UNIX, "/dev/log"};
  for (const int type : {SOCK_DGRAM, SOCK_STREAM}) {
    const Fd daemon(socket(AF_UNIX, type | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
    if (connect(daemon.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) continue;
    send(daemon.get(), line.data(), line.size(), MSG_NOSIGNAL);
    return;
  }
}

}  // namespace cudashim
