#include "loader/driver/runtimes.h"

#include <algorithm>
#include <charconv>

#include "loader/driver/loaded_objects.h"
#include "loader/support/elf_file.h"
#include "loader/support/text.h"
#include "loader/support/toolkits.h"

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

// Before CUDA 11 the minor version was part of the ABI too.
bool same_abi(const std::vector<int>& a, const std::vector<int>& b) {
  return a[0] == b[0] && (a[0] >= 11 || a.size() < 2 || (b.size() > 1 && a[1] == b[1]));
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
  bytes = strings_around(bytes, find_bytes(bytes, "cudaErrorInsufficientDriver"));
  const auto holds = [&](std::string_view name) { return find_bytes(bytes, name) != std::string_view::npos; };
  if (!holds("cuGetExportTable")) return 0;
  // It lists the driver functions that it may ask for, and each major version brought new ones.
  if (holds("cuMemDiscardBatchAsync")) return 13;
  return holds("cuLibraryLoadData") ? 12 : 11;
}

int runtime_major_around(const char* text) {
  // In the file, because a program with AddressSanitizer would stop us for reading between its variables.
  const auto origin = origin_of(text);
  return origin ? runtime_major_in(strings_around(MappedFile(origin->file).bytes(), origin->offset)) : 0;
}

std::optional<Path> resolve_runtime(const Path& requested, const LoaderPath& loader,
                                    const std::vector<Path>& hints,
                                    const std::function<int()>& driver_major) {
  const auto wanted = version_of(requested.filename().native());
  if (!wanted) return std::nullopt;
  const auto usual = requested.has_parent_path() ? requested : loader.pick(requested.native());
  // A program that tries one directory after another must get to see that a file is missing.
  if (usual && (is_runtime(*usual) || !is_present(*usual))) return std::nullopt;

  std::vector<Path> directories = toolkit_library_directories(toolkit_roots(hints));
  for (const Path& file : loader.find(requested.filename().native()))
    directories.push_back(file.parent_path());
  std::vector<Runtime> runtimes = find_runtimes(directories);
  if (!wanted->empty()) {
    std::erase_if(runtimes, [&](const Runtime& runtime) { return !same_abi(*wanted, runtime.version); });
  } else if (!runtimes.empty()) {
    const int newest = driver_major();
    std::erase_if(runtimes, [&](const Runtime& runtime) { return runtime.version[0] > newest; });
    std::ranges::stable_sort(runtimes, std::greater{}, &Runtime::version);
  }
  return runtimes.empty() ? std::nullopt : std::optional(runtimes.front().path);
}

}  // namespace cudashim
