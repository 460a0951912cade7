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

// By the names of the variables that turn on the logs of cuBLAS and cuSPARSE.
bool links_nvidia_library_statically(const MappedFile& file) {
  return file.find(file.bytes(), "CUBLAS_LOGINFO_DBG") != std::string_view::npos ||
         file.find(file.bytes(), "CUSPARSE_LOG_LEVEL") != std::string_view::npos;
}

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

// NVIDIA's static libraries have code for every GPU, whatever the file that links them was built for. The
// linker puts the file's own modules first.
Coverage coverage_of_modules(const Path& name, const MappedFile& file, std::span<const Image> modules,
                             Arch gpu, bool forces_ptx) {
  Coverage all;
  Coverage leading_without_code;
  for (const Image& module : modules) {
    all.add(module, gpu, forces_ptx);
    if (all.with_any_code == 0) leading_without_code = all;
    file.note_read(module.bytes.size());
  }
  const bool starts_with_own_code = leading_without_code.modules > 0 && all.serves_gpu() &&
                                    !is_copy_of_nvidia_library(name) && links_nvidia_library_statically(file);
  return starts_with_own_code ? leading_without_code : all;
}

Coverage coverage_of_file(const Path& path, Arch gpu, bool forces_ptx) {
  const MappedFile file(path);
  std::vector<Image> modules;
  for (const Fatbin& fatbin : embedded_fatbins(ElfFile(path), file, Sections::all_data)) {
    if (has_kernels(fatbin)) modules.push_back({Image::Kind::fatbin, fatbin.bytes()});
  }
  return coverage_of_modules(path, file, modules, gpu, forces_ptx);
}

bool is_copy_of_nvidia_library(const Path& file) {
  const std::string name = file.filename();
  return find_nvidia_library((name.substr(0, name.find_first_of("-.")) + ".so").c_str()) != nullptr;
}

bool may_try_its_modules(const Path& name, const Coverage& coverage) {
  return coverage.with_any_code > 0 || is_copy_of_nvidia_library(name);
}

}  // namespace cudashim
