// usage: open_libraries NAME...
// Opens each in turn, as a program that looks for a plugin or a driver does, and prints what came of it. In
// one that has cuInit, it calls that too.
#include <dlfcn.h>

#include <cstdio>

int main(int count, char** arguments) {
  for (int index = 1; index < count; ++index) {
    void* library = dlopen(arguments[index], RTLD_NOW);
    printf("open%d=%s\n", index, library ? "opened" : dlerror());
    if (void* init = library ? dlsym(library, "cuInit") : nullptr)
      printf("init%d=%d\n", index, reinterpret_cast<int (*)(unsigned)>(init)(0));
  }
  return 0;
}
