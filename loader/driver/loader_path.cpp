#include "loader/driver/loader_path.h"

#include <dlfcn.h>
#include <link.h>

#include <algorithm>

#include "loader/driver/ld_cache.h"
#include "loader/support/elf_file.h"
#include "loader/support/host.h"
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

}  // namespace

LoaderPath::LoaderPath(const void* caller)
    : handle_(handle_of(caller)), before_cache_(search_directories(handle_)) {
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
  std::vector<Path> files = ld_cache_lookup(cache_.bytes(), name);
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

Path LoaderPath::expand(std::string_view path) const {
  for (const std::string_view token : {"$ORIGIN/", "${ORIGIN}/"}) {
    if (!path.starts_with(token) || is_setuid()) continue;
    const char* const file = static_cast<const link_map*>(handle_)->l_name;
    return (*file ? Path(file) : real_path("/proc/self/exe")).parent_path() / path.substr(token.size());
  }
  return path;
}

}  // namespace cudashim
