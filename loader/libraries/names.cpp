// Reads names with the help of tables/libraries.h, since the number in a soname need not be CUDA's own.
#include "loader/libraries/names.h"

#include <algorithm>
#include <cstdlib>

#include "loader/support/arena.h"
#include "loader/support/text.h"

namespace cudashim {
namespace {

// -2, which no table has, if there is none.
int soname_number(const std::string& name) {
  const std::size_t suffix = name.find(".so.");
  return suffix == std::string::npos ? -2 : static_cast<int>(strtol(&name[suffix + 4], nullptr, 10));
}

}  // namespace

int cuda_major_in_name(const std::string& name) {
  const NvidiaLibrary* library = nvidia_library(name);
  if (!library) return 0;
  const auto& numbers = library->soname_numbers;
  const int number = soname_number(name);
  if (std::ranges::count(numbers, number) == 1)
    return kOldestLibraryMajor + static_cast<int>(std::ranges::find(numbers, number) - numbers);
  // Those that are numbered like CUDA were before the table begins, and will be after it ends.
  const bool follows_cuda = numbers[1] == kOldestLibraryMajor + 1 && numbers[2] == kOldestLibraryMajor + 2;
  return follows_cuda && number > 0 ? number : 0;
}

bool answers_to(const std::string& file_name, const std::string& asked_for) {
  if (file_name == asked_for || file_name.starts_with(asked_for + '.')) return true;
  // From CUDA 11 on, a runtime's minor version is no part of its ABI.
  const bool are_runtimes = file_name.starts_with("libcudart.so.") && asked_for.starts_with("libcudart.so.");
  return are_runtimes && soname_number(asked_for) >= 11 &&
         soname_number(file_name) == soname_number(asked_for);
}

std::string soname_for(const NvidiaLibrary& library, int cuda_major) {
  const signed char number = library.soname_numbers[cuda_major - kOldestLibraryMajor];
  if (number == kNone || contains(library.stem, "*")) return "";
  return fmt::format("{}.so.{}{}", library.stem, +number,
                     equal(library.stem, "libcudart") && number == 11 ? ".0" : "");
}

std::string stem_of_parts(const std::string& name) { return name.substr(0, name.find_first_of("-_.")); }

std::string pip_package(const NvidiaLibrary& library, int cuda_major) {
  // Anybody could register a name that NVIDIA has not taken.
  const bool exists =
      cuda_major == 0 || (cuda_major >= library.first_wheel && cuda_major <= kNewestLibraryMajor);
  if (!exists) return "";
  std::string name = std::string("nvidia-") + library.pip;
  if (cuda_major >= 13 && !library.keeps_suffix) return name;
  return fmt::format("{}-cu{}", name, cuda_major > 0 ? cuda_major : 12);
}

}  // namespace cudashim
