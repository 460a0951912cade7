// Finds parts of one NVIDIA package, such as cuBLAS and cuBLASLt, that come from different releases. Each
// part is compared, by build id and code size, with the copy that was installed beside the other.
#include <algorithm>

#include "loader/libraries/library_plan.h"
#include "loader/libraries/names.h"
#include "loader/support/bytes.h"
#include "loader/support/elf_file.h"
#include "loader/support/text.h"

namespace cudashim {
namespace {

// A wheel's file names have no version, and conda changes a file's run path, so the code has to tell.
std::string build_of(const Path& file) {
  const ElfFile elf(file);
  const auto code = elf.section(".text");
  const auto id = elf.section(".note.gnu.build-id");
  return fmt::format("{}{}", code ? code->size : 0,
                     id ? elf.read(id->offset, std::min<std::size_t>(id->size, 64)) : "");
}

// "libcublasLt.so.12" for libcublasLt.so.12.9.1.4.
std::string soname_of(const std::string& file_name) {
  const std::size_t first_number = file_name.find(".so") + std::string_view(".so.").size();
  return file_name.substr(0, file_name.find('.', first_number));
}

// Whether the library was installed with another build of that part.
bool is_of_other_release(const Path& part, const Path& library) {
  const Path its_own = real_path(library).parent_path() / soname_of(part.filename());
  return is_present(its_own) && !same_file(its_own, part) && build_of(its_own) != build_of(part);
}

bool is_missing_beside(const Path& file, const Path& other) {
  return !is_present(real_path(other).parent_path() / soname_of(file.filename()));
}

// No name or string has it, but on x86-64 cudnnGetVersion returns it with `mov $92101, %eax`. 0 if it is
// unknown.
int cudnn_minor_in(const Path& directory) {
  const ElfFile graph(directory / kCudnnParts[0].soname);
  for (const ElfFile::Symbol& symbol : graph.dynamic_symbols()) {
    const std::string code =
        symbol.name == "cudnnGetVersion" ? graph.read_at_address(symbol.address, 512) : "";
    for (std::size_t at = 0; at + 5 <= code.size(); ++at) {
      const auto version = load<std::int32_t>(code, at + 1);
      if (code[at] == '\xb8' && version / 10000 == 9) return version / 100 % 100;
    }
  }
  return 0;
}

}  // namespace

bool is_optional_part(const std::string& name, const Path& library) {
  if (!name.starts_with("libcudnn_") || contains(name, ".so.8")) return false;
  const auto* known = std::ranges::find_if(kCudnnParts, [&](const CudnnPart& part) {
    return name.substr(0, name.find('.')) + ".so.9" == part.soname;
  });
  return known == std::end(kCudnnParts) ||
         (known->first_minor > 0 && known->first_minor > cudnn_minor_in(real_path(library).parent_path()));
}

std::vector<Mix> find_mixes(std::vector<Path> files) {
  std::erase_if(files, [](const Path& file) { return !nvidia_library(file.filename()); });
  std::vector<Mix> mixes;
  const auto package_of = [](const Path& file) {
    return std::string_view(nvidia_library(file.filename())->pip);
  };
  for (const Path& library : files) {
    for (const Path& part : files) {
      // Two complete copies of one library are no mix, and nor are the parts of two CUDA versions.
      const bool are_parts = package_of(library) == package_of(part) &&
                             soname_of(library.filename()) != soname_of(part.filename()) &&
                             cuda_major_in_name(library.filename()) == cuda_major_in_name(part.filename());
      const bool is_known = std::ranges::any_of(
          mixes, [&](const Mix& mix) { return package_of(mix.library) == package_of(library); });
      if (!are_parts || is_known || library.parent_path() == part.parent_path() ||
          !is_of_other_release(part, library))
        continue;
      // Then `library` is the one from elsewhere, which has filled a gap.
      const bool fills_gap =
          library.filename().native().starts_with("libcudnn_") && is_missing_beside(library, part);
      if (!fills_gap) mixes.push_back({library, part});
      if (fills_gap && !is_optional_part(library.filename(), part)) mixes.push_back({part, library, true});
    }
  }
  return mixes;
}

}  // namespace cudashim
