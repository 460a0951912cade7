#include "loader/repair/coverage.h"

#include <climits>

#include "loader/image/embedded.h"
#include "loader/repair/assessment.h"
#include "tables/libraries.h"

namespace cudashim {

void Coverage::add(const Image& module, Arch gpu, bool forces_ptx) {
  const Target reads_everything = Target::of_driver({INT_MAX, 0}, {forces_ptx, false}).for_gpu(gpu);
  const Assessment needs = assess(module, reads_everything);
  const bool has_code = needs.fault != Fault::no_code;
  *this += {1, has_code && !needs.uses_ptx && needs.tile_ir.major == 0, has_code};
}

Coverage& Coverage::operator+=(const Coverage& other) {
  modules += other.modules;
  with_machine_code += other.with_machine_code;
  with_any_code += other.with_any_code;
  return *this;
}

Coverage coverage_of_file(const Path& path, Arch gpu, bool forces_ptx) {
  const MappedFile file(path);
  Coverage coverage;
  for (const Fatbin& fatbin : embedded_fatbins(ElfFile(path), file, Sections::all_data)) {
    if (has_kernels(fatbin)) coverage.add({Image::Kind::fatbin, fatbin.bytes()}, gpu, forces_ptx);
    file.note_read(fatbin.bytes().size());
  }
  return coverage;
}

bool is_copy_of_nvidia_library(const Path& file) {
  const std::string name = file.filename();
  return find_nvidia_library((name.substr(0, name.find_first_of("-.")) + ".so").c_str()) != nullptr;
}

bool may_try_its_modules(const Path& name, const Coverage& coverage) {
  return coverage.with_any_code > 0 || is_copy_of_nvidia_library(name);
}

}  // namespace cudashim
