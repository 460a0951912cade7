// A library that opens others, those in $PLUGIN_OPENS, as soon as it is loaded.
#include <dlfcn.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>

[[gnu::constructor]] static void open_others() {
  char* const names = strdup(getenv("PLUGIN_OPENS"));
  char* rest = names;
  while (const char* name = strsep(&rest, ":"))
    printf("%s=%s\n", name, dlopen(name, RTLD_NOW) ? "found" : dlerror());
  free(names);
}
