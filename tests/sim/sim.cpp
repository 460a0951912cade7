#include "tests/sim/sim.h"

#include <dlfcn.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <iterator>
#include <sstream>

namespace sim {

std::string own_path() {
  Dl_info info{};
  dladdr(reinterpret_cast<void*>(&own_path), &info);
  return std::filesystem::canonical(info.dli_fname);
}

std::string setting(const std::string& key) {
  std::ifstream file(own_path() + ".conf");
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with(key + '=')) return line.substr(key.size() + 1);
  }
  return "";
}

std::string variable(const char* name, const char* otherwise) {
  const char* value = getenv(name);
  if (value) return value;
  // A container with an empty environment is told of its hardware in the file.
  const std::string configured =
      std::string_view(name) == "SIM_KERNEL" || std::string_view(name) == "SIM_GPUS" ? setting(name) : "";
  return configured.empty() ? otherwise : configured;
}

std::vector<int> numbers_in(const std::string& text) {
  std::istringstream stream(text);
  return {std::istream_iterator<int>(stream), {}};
}

void trace(const std::string& event) {
  std::ofstream(variable("SIM_TRACE", "/dev/null"), std::ios::app)
      << std::string(program_invocation_short_name) + ' ' + std::to_string(getpid()) + ' ' + event + '\n';
}

}  // namespace sim
