// Counts the modules that have code for a GPU by assessing each against an imaginary driver that reads every
// version, so that only the GPU decides.
#include "loader/repair/coverage.h"

#include <algorithm>
#include <climits>

#include "loader/image/embedded.h"
#include "loader/repair/assessment.h"
#include "tables/libraries.h"

namespace cudashim {
namespace {

// NVIDIA's static libraries have code for every GPU, whatever the file that links them was built for. The
// linker puts the file's own modules first, so those are counted apart.
struct ModuleCount {
  Coverage all;
  Coverage leading_without_code;

  void add(const Image& module, Arch gpu, bool forces_ptx) {
    all.add(module, gpu, forces_ptx);
    if (all.with_any_code == 0) leading_without_code = all;
  }

  // `holds` searches the file for a string.
  template <class Holds>
  Coverage of_own_code(const Path& name, Holds holds) const {
    if (leading_without_code.modules == 0 || !all.serves_gpu() || is_copy_of_nvidia_library(name)) return all;
    // These variables turn on the logs of cuBLAS and cuSPARSE.
    const bool links_nvidia_library_statically = holds("CUBLAS_LOGINFO_DBG") || holds("CUSPARSE_LOG_LEVEL");
    return links_nvidia_library_statically ? leading_without_code : all;
  }
};

}  // namespace

void Coverage::add(const Image& module, Arch gpu, bool forces_ptx) {
  const Target reads_everything = Target::of_driver({INT_MAX, 0}, {forces_ptx, false}).for_gpu(gpu);
  const Assessment needs = assess(module, reads_everything);
  const bool has_code = needs.fault != Fault::no_code;
  CodeListing listing;
  listing.add(module);
  const bool is_common = listing.cubins.size() > 1;
  *this += {.modules = 1,
            .with_machine_code = has_code && !needs.uses_ptx && needs.tile_ir.major == 0,
            .with_any_code = has_code,
            .common_width = listing.cubins.size(),
            .common_without_code = is_common && !has_code};
}

Coverage& Coverage::operator+=(const Coverage& other) {
  modules += other.modules;
  with_machine_code += other.with_machine_code;
  with_any_code += other.with_any_code;
  if (other.common_width > common_width) common_without_code = 0;
  if (other.common_width >= common_width) common_without_code += other.common_without_code;
  common_width = std::max(common_width, other.common_width);
  return *this;
}

Coverage coverage_of_modules(const Path& name, const MappedFile& file, std::span<const Image> modules,
                             Arch gpu, bool forces_ptx) {
  ModuleCount count;
  for (const Image& module : modules) {
    count.add(module, gpu, forces_ptx);
    file.note_read(module.bytes.size());
  }
  return count.of_own_code(
      name, [&](const char* text) { return file.find(file.bytes(), text) != std::string::npos; });
}

Coverage coverage_of_file(const Path& path, Arch gpu, bool forces_ptx) {
  const ElfFile elf(path);
  ModuleCount count;
  read_embedded_fatbins(elf, [&](const Fatbin& fatbin) {
    if (has_kernels(fatbin)) count.add({Image::Kind::fatbin, fatbin.bytes()}, gpu, forces_ptx);
  });
  return count.of_own_code(
      path, [&](const char* text) { return find_in_file(elf.descriptor(), text).has_value(); });
}

bool is_copy_of_nvidia_library(const Path& file) {
  const std::string name = file.filename();
  return find_nvidia_library((name.substr(0, name.find_first_of("-.")) + ".so").c_str()) != nullptr;
}

bool may_try_its_modules(const Path& name, const Coverage& coverage) {
  return coverage.with_any_code > 0 || is_copy_of_nvidia_library(name);
}

}  // namespace cudashim
