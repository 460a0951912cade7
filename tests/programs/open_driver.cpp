// usage: open_driver NAME [LIBRARY...]
// Opens the driver as most programs do, and says which one it got. Then opens each LIBRARY, and says
// which file that was.
#include <dlfcn.h>
#include <link.h>
#include <unistd.h>

#include <climits>
#include <cstdio>
#include <cstdlib>

namespace {

void print_file(const char* key, const char* path) {
  char real[PATH_MAX];
  printf("%s=%s\n", key, realpath(path, real) ? real : path);
}

void mark_for_tracer() {
  if (getenv("MARK_OPENING") && access("/opening-mark", F_OK) == 0) abort();
}

template <class... Arguments>
int call(void* driver, const char* name, Arguments... arguments) {
  void* function = dlsym(driver, name);
  if (function) return reinterpret_cast<int (*)(Arguments...)>(function)(arguments...);
  printf("error=%s\n", dlerror());
  exit(1);
}

}  // namespace

int main(int count, char** arguments) {
  mark_for_tracer();
  void* driver = dlopen(arguments[1], RTLD_NOW);
  mark_for_tracer();
  if (!driver) {
    printf("error=%s\n", dlerror());
    return 1;
  }
  int version = 0;
  call(driver, "cuDriverGetVersion", &version);
  const int init = call(driver, "cuInit", 0U);
  printf("version=%d\ninit=%d\n", version, init);
  void* context = nullptr;
  if (init == 0) printf("context=%d\n", call(driver, "cuDevicePrimaryCtxRetain", &context, 0));

  if (const char* function = getenv("ALSO_CALL")) call(driver, function);

  Dl_info info{};
  if (dladdr(dlsym(driver, "cuDriverGetVersion"), &info)) print_file("driver", info.dli_fname);
  if (getenv("WHERE_IS_INIT") && dladdr(dlsym(driver, "cuInit"), &info))
    print_file("init_in", info.dli_fname);
  for (int index = 2; index < count; ++index) {
    const auto* library = static_cast<const link_map*>(dlopen(arguments[index], RTLD_LAZY));
    print_file(arguments[index], library ? library->l_name : "none");
  }
  return 0;
}
