// Works out which subdirectories for tuned builds this glibc would try on this processor, from cpuid,
// AT_HWCAP, glibc's version and the strings in the system loader's own file.
#include "loader/ldso/hwcaps.h"

#include <sys/auxv.h>

#include <bit>

#include "loader/ldso/loaded_objects.h"
#include "loader/support/memo.h"
#include "loader/support/raw_files.h"
#include "tables/directories.h"

#if defined(__x86_64__)
#include <cpuid.h>
#endif

namespace cudashim::ldso {
namespace {

// Distributions backport these features, so the loader's own strings tell more than its version.
bool loader_knows(const char* word) {
  Arena arena;
  const std::string_view loader = read_start(loader_map() ? loader_map()->l_name : "", SIZE_MAX, arena);
  return !loader.empty() && memmem(loader.data(), loader.size(), word, strlen(word));
}

#if defined(__x86_64__)
constexpr char kOldNames[][12] = {"tls", "haswell", "avx512_1", "x86_64"};

// 2 for x86-64-v2. In a virtual machine cpuid is slow, so this waits until a directory is seen to exist.
int processor_level() {
  unsigned unused = 0, basic = 0, extended = 0;
  __get_cpuid(1, &unused, &unused, &basic, &unused);
  __get_cpuid_count(7, 0, &unused, &extended, &unused, &unused);
  if (~basic & (bit_SSSE3 | bit_CMPXCHG16B | bit_SSE4_1 | bit_SSE4_2 | bit_POPCNT)) return 1;
  if (~basic & (bit_FMA | bit_MOVBE | bit_OSXSAVE | bit_AVX) || ~extended & (bit_AVX2 | bit_BMI2)) return 2;
  return ~extended & (bit_AVX512F | bit_AVX512DQ | bit_AVX512CD | bit_AVX512BW | bit_AVX512VL) ? 3 : 4;
}

bool is_intel() {
  unsigned vendor = 0;
  return __get_cpuid_max(0, &vendor) && vendor == signature_INTEL_ebx;
}
#else
constexpr char kOldNames[][12] = {"tls", "aarch64", "atomics"};
int processor_level() { return 1; }
bool is_intel() { return false; }
#endif

// The best first.
Names level_names(Arena& arena) {
  Names names;
  for (int level = loader_knows("x86-64-v2") ? processor_level() : 1; level > 1; --level) {
    const char digit = static_cast<char>('0' + level);
    names.add(arena, arena.join({"/glibc-hwcaps/x86-64-v", {&digit, 1}}));
  }
  return names;
}

bool has_old_names() { return glibc_minor() < 37; }

bool suits_processor(const char* old_name) {
  if (equal(old_name, "haswell") || (equal(old_name, "x86_64") && glibc_minor() < 26))
    return equal(platform(), old_name);
  // From 2.26 on, glibc answers with bits of its own on x86-64.
  if (equal(old_name, "avx512_1")) return glibc_minor() >= 26 && getauxval(AT_HWCAP) & 1 << 2;
  return !equal(old_name, "atomics") || (glibc_minor() >= 28 && getauxval(AT_HWCAP) & 1 << 8);
}

void add_old_directories(const char* directory, size_t first_name, Arena& arena, Names& found) {
  for (size_t index = first_name; index < std::size(kOldNames); ++index) {
    // That place is the platform's. On AMD's processors its name is x86_64, which then comes twice in a path.
    const char* name =
        equal(kOldNames[index], "haswell") && glibc_minor() >= 26 ? platform() : kOldNames[index];
    const char* below = arena.join({directory, "/", name});
    if (access(below, F_OK) != 0 || !suits_processor(name)) continue;
    add_old_directories(below, index + 1, arena, found);
    found.add(arena, below);
  }
}

// glibc, too, looks only once.
constinit Memo plain_directories;

}  // namespace

Names with_tuned_directories(const char* directory, Arena& arena) {
  Names found;
  if (const auto key = Memo::key(directory); !plain_directories.has(key)) {
    if (access(arena.join({directory, "/glibc-hwcaps"}), F_OK) == 0) {
      for (const char* level : level_names(arena)) found.add(arena, arena.join({directory, level}));
    }
    if (has_old_names()) add_old_directories(directory, 0, arena, found);
    if (found.count == 0 && *directory == '/') plain_directories.add(key);
  }
  found.add(arena, directory);
  return found;
}

size_t merit_in_cache(const char* path, std::uint64_t hwcap, Arena& arena) {
  constexpr std::uint64_t kIsLevel = std::uint64_t{1} << 62;
  if (hwcap & kIsLevel) {
    const Names levels = level_names(arena);
    const auto* level = std::ranges::find_if(levels, [&](const char* name) { return strstr(path, name); });
    return level == levels.end() ? 0 : 1 + static_cast<size_t>(levels.end() - level);
  }
  // Each bit stands for one name in the path, and the file has the best of these entries first.
  const auto is_met = [&](const char* name) {
    const bool has_a_bit = equal(name, "tls") || glibc_minor() >= 26;
    return has_a_bit && strstr(path, arena.join({"/", name, "/"})) && suits_processor(name);
  };
  return has_old_names() && std::ranges::count_if(kOldNames, is_met) >= std::popcount(hwcap);
}

const char* platform() {
  return is_intel() && processor_level() >= 3 && loader_knows("haswell") ? "haswell" : CUDASHIM_MACHINE;
}

}  // namespace cudashim::ldso
