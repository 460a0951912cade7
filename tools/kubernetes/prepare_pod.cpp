// The program of the init container. It copies cudashim from its image into the pod's volume, and writes its
// arguments there as the lines of cudashim.toml. It is linked statically, since the image has no libc.
//
// A pod does not start if its init container fails. So this always succeeds: after a fault, the list of
// libraries to preload stays empty, and the pod runs without cudashim.
#include <sys/stat.h>

#include <filesystem>
#include <fstream>
#include <iostream>
#include <span>
#include <string>

namespace {

namespace fs = std::filesystem;

void write_file(const fs::path& path, const std::string& text) {
  std::ofstream file(path);
  file << text;
  file.close();
  if (!file) throw std::system_error(errno, std::generic_category(), "cannot write " + path.string());
}

void prepare(const fs::path& installation, const fs::path& volume, std::span<char*> settings) {
  // The containers mount this file, so it must exist whatever happens later.
  write_file(volume / "ld.so.preload", "");
  for (const fs::directory_entry& part : fs::directory_iterator(installation)) {
    const fs::path copy = volume / part.path().filename();
    // An init container runs again when its node has restarted.
    fs::remove_all(copy);
    fs::copy(part, copy, fs::copy_options::recursive | fs::copy_options::copy_symlinks);
  }
  std::string config;
  for (const std::string line : settings) config += line + '\n';
  fs::create_directory(volume / "etc");
  write_file(volume / "etc/cudashim.toml", config);
  write_file(volume / "ld.so.preload", (volume / "lib/libcudashim.so\n").string());
}

}  // namespace

int main(int count, char** arguments) {
  // The pod's containers may run as other users.
  umask(022);
  try {
    prepare("/opt/cudashim", "/.cudashim", std::span(arguments + 1, arguments + count));
  } catch (const std::exception& error) {
    std::cerr << "cudashim: this pod runs without cudashim, because it could not be copied: " << error.what()
              << '\n';
  }
  return 0;
}
