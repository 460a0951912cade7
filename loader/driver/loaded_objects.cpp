#include "loader/driver/loaded_objects.h"

#include <dlfcn.h>

#include "loader/driver/dynamic_section.h"
#include "loader/support/text.h"

namespace cudashim {

std::optional<Path> file_at(const void* address) {
  Dl_info info{};
  if (!address || !dladdr(address, &info) || !info.dli_fname) return std::nullopt;
  return info.dli_fname;
}

std::optional<Path> driver_in_process() {
  std::optional<Path> found;
  find_dynamic_section([&](const DynamicSection& section) {
    if (!section.names(DT_SONAME, "libcuda.so.1")) return false;
    const std::string_view strings(section.table<const char>(DT_STRTAB), section.value_of(DT_STRSZ));
    if (find_bytes(strings, "cudashim_front") == std::string_view::npos) found = section.file;
    return found.has_value();
  });
  return found;
}

std::optional<FilePosition> origin_of(const void* address) {
  std::optional<FilePosition> found;
  find_segment([&](const dl_phdr_info& object, const Elf64_Phdr& segment) {
    const std::size_t inside = reinterpret_cast<std::uintptr_t>(address) - object.dlpi_addr - segment.p_vaddr;
    if (segment.p_type != PT_LOAD || inside >= segment.p_filesz) return false;
    found = {*object.dlpi_name ? object.dlpi_name : "/proc/self/exe", segment.p_offset + inside};
    return true;
  });
  return found;
}

}  // namespace cudashim
