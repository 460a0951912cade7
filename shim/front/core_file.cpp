// Opens the core. Whatever is wrong with it, the program must go on as it would without the shim.
#include <dlfcn.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <climits>
#include <cstdio>

#include "loader/ldso/loader.h"
#include "loader/ldso/loader_lock.h"
#include "loader/support/ownership.h"
#include "loader/support/write_signals.h"
#include "shim/front/front.h"

namespace cudashim::front {
namespace {

std::atomic<const CoreApi*> the_core;
std::atomic<bool> is_off;
constinit StandardError the_standard_error;
std::atomic<bool> has_complained;

// The words are those of loader/support/settings.cpp.
bool variable_is_one_of(const char* name, std::initializer_list<const char*> words) {
  const char* value = secure_getenv(name);
  if (!value) return false;
  constexpr const char* kSpaces = " \t\r\n";
  value += strspn(value, kSpaces);
  const size_t length = strcspn(value, kSpaces);
  bool found = false;
  for (const char* word : words) found |= strlen(word) == length && strncasecmp(value, word, length) == 0;
  return found && value[length + strspn(value + length, kSpaces)] == '\0';
}

void complain(const char* path, const char* problem) {
  if (has_complained.exchange(true) || variable_is_one_of("CUDASHIM_LOG", {"off", "error"})) return;
  Arena arena;
  constexpr const char* kAdvice =
      ". The program runs as if cudashim were not installed. If the program is short of memory or of open "
      "files, raise that limit (see `ulimit -a`). Otherwise, install cudashim again.";
  char* const line = const_cast<char*>(arena.join(
      {"cudashim: going on without the shim, because ", path, " does not load: ", problem, kAdvice}));
  for (char* c = line; *c; ++c) *c = *c >= ' ' && *c <= '~' ? *c : '?';
  const NoWriteSignals no_signals;
  if (*line && the_standard_error.takes_messages()) dprintf(STDERR_FILENO, "%s\n", line);
}

// Changes `path` from this library's own into the core's. Returns why the core must not be opened, or null.
const char* find_core(char* path) {
  struct stat own{};
  if (stat(path, &own) != 0) return strerror(errno);
  char* end = strrchr(path, '/');
  // Where links were turned into copies, as in a wheel, lib/libcudashim.so is a file of its own.
  if (end - path >= 4 && strncmp(end - 4, "/lib", 4) == 0) {
    end = stpcpy(end, "/cudashim");
    if (const char* problem = why_not_of_installation(path, own)) return problem;
  }
  stpcpy(stpcpy(end, "/"), kCoreFile);
  if (const char* problem = why_not_of_installation(path, own)) return problem;
  // Loading a file that is cut short would kill the process.
  Arena arena;
  const ElfHeaders headers = read_elf_headers(path, arena);
  if (headers.defect == Defect::none && headers.has_all_sections) return nullptr;
  return headers.error == 0 ? "it is empty or cut short" : strerror(headers.error);
}

const CoreApi* open_core() {
  // Not on the stack: the caller's may be as small as 16 KB.
  const ldso::Loader loader(&the_core);
  char* const path = loader.arena().allocate<char>(PATH_MAX + 64);
  // The origin was made absolute at load time; the name may be relative to a former directory.
  const char* own =
      loader.arena().join({loader.origin_of(loader.caller()), "/", file_name(ldso::file_at(&the_core))});
  if (!path || !realpath(own, path)) {
    complain(kCoreFile, "the installation was moved or removed");
    return nullptr;
  }
  const char* problem = find_core(path);
  const LibcLoader libc = libc_loader();
  const FrontApi front{libc, ldso::run_with_loader_lock, &the_standard_error, filters_dlopen()};
  void* library = problem ? nullptr : libc.open(path, RTLD_NOW | RTLD_LOCAL);
  if (!library && !problem) problem = dlerror();
  const auto entry = library ? reinterpret_cast<CoreEntry>(libc.find(library, kCoreEntry)) : nullptr;
  if (const CoreApi* api = entry ? entry(path, &front) : nullptr) return api;
  complain(path, problem ? problem
                 : entry ? "memory ran out while it started"
                         : "it belongs to another release of cudashim");
  dlerror();
  return nullptr;
}

// The variable is the way out of any fault of ours, so the core is not even opened.
bool is_off_by_variable() { return variable_is_one_of("CUDASHIM_DISABLE", {"1", "true", "yes", "on"}); }

}  // namespace

const CoreApi* core() {
  if (const CoreApi* api = the_core.load(); api || is_off.load()) return api;
  // An earlier failure may have been a brief lack of memory or descriptors, so it is worth another try. But a
  // program that has loaded a driver in the meantime keeps that one.
  if (has_complained.load() && ldso::file_of_loaded_driver()) return nullptr;
  const bool is_disabled = is_off_by_variable();
  const CoreApi* api = is_disabled ? nullptr : open_core();
  if (is_disabled || (api && api->mode == Mode::off)) {
    is_off.store(true);
  } else if (api) {
    the_core.store(api);
  }
  return the_core.load();
}

bool is_mode_decided() { return the_core.load() || is_off.load(); }

LibraryMode library_mode() {
  const CoreApi* api = the_core.load();
  // This is a use of CUDA, so it decides the mode if that takes no file.
  if (!api && is_off_by_variable()) is_off.store(true);
  if (is_off.load() || variable_is_one_of("CUDASHIM_LIBRARIES", {"off"})) return LibraryMode::off;
  const bool is_own = api ? api->prefers_own_libraries : variable_is_one_of("CUDASHIM_LIBRARIES", {"own"});
  return is_own ? LibraryMode::prefer_own : LibraryMode::cure_failures;
}

StandardError& standard_error() { return the_standard_error; }

}  // namespace cudashim::front
