// usage: ldso_host STEP...
// Each step is "ASKER MODE NAME". ASKER is an earlier step's number, whose library then calls dlopen, or -1
// for this program. MODE is dlopen's, or 0 to close that step's library. With PREDICT set, each load is
// preceded by what loader/ldso expects of it.
#include <dlfcn.h>
#include <link.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>

#include "loader/ldso/load.h"

using Open = void* (*)(const char*, int);

// The result is stored, so that the call cannot become a jump.
[[gnu::noinline]] static void* open_from_program(const char* name, int mode) {
  void* volatile handle = dlopen(name, mode);
  return handle;
}

static void predict(const char* name, Open open) {
  using namespace cudashim;
  const ldso::Loader loader(reinterpret_cast<const void*>(open));
  ldso::Load load(loader, ldso::loaded_objects(loader.arena()), name);
  while (const ldso::Member* member = load.next()) {
    if (!member->file.is_loaded)
      printf("expects %s\n", member->file.is_usable() ? member->file.path : "failure");
  }
}

int main(int count, char** arguments) {
  setvbuf(stdout, nullptr, _IONBF, 0);
  void* handles[64] = {};
  for (int step = 0; step + 1 < count; ++step) {
    char* name = arguments[step + 1];
    const long asker = strtol(name, &name, 10);
    const int mode = static_cast<int>(strtol(name, &name, 10));
    void* const library = asker < 0 ? nullptr : handles[asker];
    printf("step\n");
    if (mode == 0) {
      if (library) dlclose(std::exchange(handles[asker], nullptr));
    } else {
      const auto open =
          library ? reinterpret_cast<Open>(dlsym(library, "open_from_library")) : open_from_program;
      if (getenv("PREDICT")) predict(name + 1, open);
      errno = EDOM;
      handles[step] = open(name + 1, mode);
      printf("errno %d\n", errno);
      const char* error = dlerror();
      printf("%s %s\n", handles[step] ? "opened" : "failed", error ? error : "");
    }
    for (const link_map* object = _r_debug.r_map; object; object = object->l_next)
      printf("mapped %s\n", object->l_name);
  }
  return 0;
}
