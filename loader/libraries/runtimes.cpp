// A shared runtime's version comes from its file name. A static one's comes from the newest driver function
// that it names, among those that tables/releases.cpp lists for each major version.
#include "loader/libraries/runtimes.h"

#include <algorithm>
#include <ranges>

#include "loader/libraries/names.h"
#include "loader/support/text.h"
#include "tables/releases.h"

namespace cudashim {
namespace {

constexpr std::string_view kStem = "libcudart.so.";

// A runtime's strings lie together, and the program around it may name newer functions for reasons of its
// own.
constexpr std::size_t kReach = std::size_t{48} << 10;

std::string_view strings_around(std::string_view bytes, std::size_t offset) {
  return offset < bytes.size() ? bytes.substr(offset - std::min(offset, kReach), 2 * kReach) : "";
}

}  // namespace

std::vector<Runtime> find_runtimes(InstalledLibraries& installed) {
  // Only CUDA 11 has a minor version in its soname.
  std::vector<Path> files = mapped(major_releases() | std::views::reverse, [&](const MajorRelease& major) {
    return Path(installed.loader
                    .pick(fmt::format("{}{}{}", kStem, major.number, major.number == 11 ? ".0" : "").c_str())
                    .path);
  });
  for (const LibrarySet& set : installed.sets())
    files.insert(files.end(), set.files.begin(), set.files.end());
  std::vector<Runtime> runtimes;
  for (const Path& file : files) {
    const Path real = real_path(file);
    const std::string name = real.filename();
    const bool is_named_so =
        name.starts_with(kStem) && name.find_first_not_of("0123456789.", kStem.size()) == std::string::npos;
    if (is_named_so && std::ranges::count(runtimes, real, &Runtime::path) == 0 &&
        installed.symbols.defines(real, "cudaGetDeviceCount"))
      runtimes.push_back({real, name.substr(kStem.size()), cuda_major_in_name(name)});
  }
  return runtimes;
}

int runtime_major_in(std::string_view bytes) {
  bytes = strings_around(bytes, find_bytes(bytes, kRuntimeMark));
  const auto holds = [&](std::string_view text) { return find_bytes(bytes, text) != std::string_view::npos; };
  // A linker keeps one copy of each string, so a common one may lie with another part of the program.
  if (!holds("cuGetExportTable") && !holds("/cudart.shm.")) return 0;
  // It lists the driver functions that it may ask for, and each major version brought new ones.
  int newest = 0;
  for (const MajorRelease& major : major_releases()) {
    if (holds(major.telltale_function)) newest = major.number;
  }
  return newest;
}

int runtime_major_at(const Path& file, std::uint64_t offset) {
  return runtime_major_in(
      read_part(open_regular(file.c_str()), offset - std::min(offset, kReach), 2 * kReach));
}

int runtime_major_around(const char* text) {
  // In the file, because a program with AddressSanitizer would stop us for reading between its variables.
  const auto [file, offset] = ldso::origin_of(text);
  return runtime_major_at(file, offset);
}

}  // namespace cudashim
