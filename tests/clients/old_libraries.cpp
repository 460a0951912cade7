// Built with GCC 7 and spdlog 1.5. It uses both before and after the shim has logged and thrown in its own.
#include <dlfcn.h>
#include <spdlog/spdlog.h>

#include <stdexcept>

int main() {
  spdlog::set_pattern("%v");
  spdlog::info("before");
  const auto init = reinterpret_cast<int (*)(unsigned)>(dlsym(dlopen("libcuda.so.1", RTLD_NOW), "cuInit"));
  try {
    throw std::runtime_error("init=" + std::to_string(init(0)));
  } catch (const std::exception& error) {
    spdlog::info(error.what());
  }
  Dl_info info{};
  dladdr(dlsym(RTLD_DEFAULT, "__cxa_throw"), &info);
  spdlog::info("runtime={}", info.dli_fname);
  return 0;
}
