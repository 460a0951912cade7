#include "loader/driver/loader_path.h"

#include <dlfcn.h>
#include <link.h>

#include <algorithm>
#include <span>

#include "loader/driver/ld_cache.h"
#include "loader/support/elf_file.h"
#include "tables/directories.h"

namespace cudashim {
namespace {

// glibc's handles are link maps.
void* handle_of(const void* address) {
  Dl_info info{};
  void* map = nullptr;
  return address && dladdr1(address, &info, &map, RTLD_DL_LINKMAP) && map ? map : dlopen(nullptr, RTLD_LAZY);
}

// Asking the loader gets inherited DT_RPATHs, $ORIGIN, setuid rules and the LD_LIBRARY_PATH of
// start-up right.
std::vector<Path> search_directories(void* handle) {
  std::vector<Path> directories;
  Dl_serinfo size{};
  if (!handle || dlinfo(handle, RTLD_DI_SERINFOSIZE, &size) != 0) return directories;
  std::vector<Dl_serinfo> buffer(size.dls_size / sizeof size + 1, size);
  if (dlinfo(handle, RTLD_DI_SERINFO, buffer.data()) != 0) return directories;
  const Dl_serpath* entries = buffer.front().dls_serpath;
  for (unsigned index = 0; index < size.dls_cnt; ++index) directories.emplace_back(entries[index].dls_name);
  return directories;
}

// Visits the segments of all loaded objects, in load order, until `visit` says true.
template <class Visit>
void find_segment(Visit visit) {
  const auto visit_object = [](dl_phdr_info* object, std::size_t /*size*/, void* data) -> int {
    return std::ranges::any_of(
        std::span(object->dlpi_phdr, object->dlpi_phnum),
        [&](const Elf64_Phdr& segment) { return (*static_cast<Visit*>(data))(object->dlpi_addr, segment); });
  };
  dl_iterate_phdr(visit_object, &visit);
}

}  // namespace

LoaderPath::LoaderPath(const void* caller) : before_cache_(search_directories(handle_of(caller))) {
  // glibc does not say which entries are its defaults. They end the list, without repeats, and
  // begin with the machine's own directory in /lib.
  while (!before_cache_.empty()) {
    const Path last = before_cache_.back();
    if (std::ranges::count(kLoaderDefaultDirectories, last.native()) == 0) break;
    if (std::ranges::count(after_cache_, last) > 0) break;
    after_cache_.insert(after_cache_.begin(), last);
    before_cache_.pop_back();
    if (last == "/lib/" CUDASHIM_TRIPLET || last == "/lib64") break;
  }
}

std::vector<Path> LoaderPath::find(std::string_view name) const {
  const MappedFile cache("/etc/ld.so.cache");
  std::vector<Path> files = ld_cache_lookup(cache.bytes(), name);
  auto position = files.begin();
  for (const Path& directory : before_cache_) position = files.insert(position, directory / name) + 1;
  for (const Path& directory : after_cache_) files.push_back(directory / name);
  std::erase_if(files, [](const Path& file) { return !is_present(file); });
  return files;
}

std::optional<Path> LoaderPath::pick(std::string_view name) const {
  for (const Path& file : find(name)) {
    if (!loader_skips(ElfFile(file).defect())) return file;
  }
  return std::nullopt;
}

std::vector<Path> LoaderPath::directories() const {
  std::vector<Path> all = before_cache_;
  all.insert(all.end(), after_cache_.begin(), after_cache_.end());
  return all;
}

const void* first_object_needing(std::string_view name) {
  const Elf64_Dyn* found = nullptr;
  find_segment([&](Elf64_Addr base, const Elf64_Phdr& segment) {
    if (segment.p_type != PT_DYNAMIC) return false;
    // NOLINTBEGIN(performance-no-int-to-ptr): ELF keeps addresses as integers
    const auto* const table = reinterpret_cast<const Elf64_Dyn*>(base + segment.p_vaddr);
    const char* strings = nullptr;
    for (const Elf64_Dyn* entry = table; entry->d_tag != DT_NULL; ++entry) {
      // glibc adds the base only where the table is writable.
      const Elf64_Addr address = entry->d_un.d_ptr;
      if (entry->d_tag == DT_STRTAB)
        strings = reinterpret_cast<const char*>(address < base ? base + address : address);
    }
    // NOLINTEND(performance-no-int-to-ptr)
    for (const Elf64_Dyn* entry = table; strings && entry->d_tag != DT_NULL; ++entry) {
      if (entry->d_tag == DT_NEEDED && strings + entry->d_un.d_val == name) found = table;
    }
    return found != nullptr;
  });
  return found;
}

std::string_view loaded_bytes_around(const char* address, std::size_t reach) {
  std::string_view found;
  find_segment([&](Elf64_Addr base, const Elf64_Phdr& segment) {
    const std::size_t inside = reinterpret_cast<std::uintptr_t>(address) - base - segment.p_vaddr;
    if (segment.p_type != PT_LOAD || inside >= segment.p_filesz) return false;
    found = {address - std::min(inside, reach), address + std::min(segment.p_filesz - inside, reach)};
    return true;
  });
  return found;
}

std::optional<Path> file_at(const void* address) {
  Dl_info info{};
  if (!address || !dladdr(address, &info) || !info.dli_fname) return std::nullopt;
  return info.dli_fname;
}

}  // namespace cudashim
