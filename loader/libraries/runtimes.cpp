#include "loader/libraries/runtimes.h"

#include <algorithm>
#include <charconv>

#include "loader/ldso/loaded_objects.h"
#include "loader/support/elf_file.h"
#include "loader/support/text.h"
#include "tables/releases.h"

namespace cudashim {
namespace {

constexpr std::string_view kStem = "libcudart.so";

// A runtime's strings lie together, and the program around it may name newer functions for reasons of its
// own.
std::string_view strings_around(std::string_view bytes, std::size_t offset) {
  constexpr std::size_t kReach = std::size_t{48} << 10;
  return offset < bytes.size() ? bytes.substr(offset - std::min(offset, kReach), 2 * kReach) : "";
}

// Nothing for a name that has more than numbers after the stem.
std::optional<std::vector<int>> version_of(std::string_view name) {
  if (!name.starts_with(kStem)) return std::nullopt;
  std::vector<int> version;
  for (const std::string_view part : split(name.substr(kStem.size()), ".")) {
    const char* const end = part.data() + part.size();
    if (std::from_chars(part.data(), end, version.emplace_back()).ptr != end) return std::nullopt;
  }
  return version;
}

bool is_runtime(const Path& file) {
  const ElfFile elf(file);
  return elf.defect() == Defect::none && std::ranges::any_of(elf.dynamic_symbols(), [](const auto& symbol) {
           return symbol.defined && symbol.name.starts_with("cuda");
         });
}

}  // namespace

std::vector<Runtime> find_runtimes(const std::vector<Path>& directories) {
  std::vector<Runtime> runtimes;
  for (const Path& directory : directories) {
    for (const std::string& name : list_directory(directory, kStem)) {
      const Path real = real_path(directory / name);
      const auto version = version_of(real.filename().native());
      if (!version || version->empty() || std::ranges::count(runtimes, real, &Runtime::path) > 0) continue;
      if (is_runtime(real)) runtimes.push_back({real, *version});
    }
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

int runtime_major_around(const char* text) {
  // In the file, because a program with AddressSanitizer would stop us for reading between its variables.
  const auto [file, offset] = ldso::origin_of(text);
  return runtime_major_in(strings_around(MappedFile(file).bytes(), offset));
}

}  // namespace cudashim
