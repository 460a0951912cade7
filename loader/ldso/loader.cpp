// For a loaded object, glibc gives its search path as one flat list (dlinfo), which is cut back into run
// paths, LD_LIBRARY_PATH and the defaults. Any other file's run paths come from its headers.
#include "loader/ldso/loader.h"

#include <dlfcn.h>
#include <sys/auxv.h>

#include <atomic>
#include <cctype>
#include <climits>

#include "loader/ldso/ld_cache.h"
#include "loader/ldso/loader_lock.h"
#include "loader/support/raw_files.h"
#include "tables/directories.h"
#include "tables/libraries.h"

namespace cudashim::ldso {
namespace {

Names slice(const Names& names, size_t start, size_t end) {
  return {names.items + std::min(start, names.count), end > start ? std::min(end, names.count) - start : 0};
}

// glibc's own list for a loaded object. That gets the setuid rules, the LD_LIBRARY_PATH of start-up and the
// chain of DT_RPATHs right, but does not say which entry is which. Another thread's dlopen may free the run
// paths of any object but the program and the loader, so for those the caller must hold the loader's lock.
Names directories_by_glibc(link_map* object, Arena& arena) {
  Dl_serinfo header{};
  if (!object || dlinfo(object, RTLD_DI_SERINFOSIZE, &header) != 0) return {};
  auto* const list = arena.allocate<Dl_serinfo>(header.dls_size / sizeof header + 1);
  if (!list) return {};
  *list = header;
  Names names;
  if (dlinfo(object, RTLD_DI_SERINFO, list) != 0) return names;
  for (const Dl_serpath& entry : List<Dl_serpath>{list->dls_serpath, list->dls_cnt}) {
    if (entry.dls_name) names.add(arena, entry.dls_name);
  }
  return names;
}

// The defaults end that list, without repeats, and begin with the machine's own directory in /lib.
size_t start_of_defaults(const Names& all) {
  const auto is_default = [&](size_t index) {
    return !has(slice(all, index + 1, all.count), all[index]) &&
           std::ranges::any_of(kLoaderDefaultDirectories,
                               [&](const char* d) { return equal(d, all[index]); });
  };
  size_t start = all.count;
  while (start > 0 && is_default(start - 1)) {
    const char* first = all[--start];
    if (equal(first, "/lib/" CUDASHIM_TRIPLET) || equal(first, "/lib64")) break;
  }
  return start;
}

const char* directory_of(const char* path, Arena& arena) {
  const char* slash = strrchr(path, '/');
  return slash ? arena.join({{path, std::max<size_t>(static_cast<size_t>(slash - path), 1)}}) : ".";
}

// A library's $ORIGIN comes from the path as it was found, and a program's from the real one.
const char* origin_of_program(const char* path, Arena& arena) {
  char* const real = arena.allocate<char>(PATH_MAX);
  return directory_of(real && realpath(path, real) ? real : path, arena);
}

// dlinfo crashes where glibc has recorded no origin: for the loader itself, which is the caller when a
// constructor ends in dlopen, and for what was opened from a deleted directory. So it is the last resort.
const char* origin_of_object(link_map* object, Arena& arena) {
  if (*object->l_name == '/' || object == loader_map()) return directory_of(object->l_name, arena);
  char* const origin = arena.allocate<char>(PATH_MAX);
  if (!origin) return "";
  // The kernel gives no base if the loader itself was the command, and /proc/self/exe is then the loader.
  if (object == program_map() && getauxval(AT_BASE) != 0)
    return readlink("/proc/self/exe", origin, PATH_MAX - 1) > 0 ? directory_of(origin, arena) : "";
  return dlinfo(object, RTLD_DI_ORIGIN, origin) == 0 ? origin : "";
}

// Of $NAME or ${NAME} at the start of a text; 0 if that is not there.
size_t token_length(const char* text, std::string_view name) {
  const bool has_braces = text[1] == '{';
  if (strncmp(text + 1 + has_braces, name.data(), name.size()) != 0) return 0;
  const char after = text[1 + has_braces + name.size()];
  if (has_braces) return after == '}' ? name.size() + 3 : 0;
  return isalnum(static_cast<unsigned char>(after)) || after == '_' ? 0 : name.size() + 1;
}

}  // namespace

Loader::Loader(const void* caller) : caller_address_(caller) {
  // The loader has no run path and nothing above it, so its own list is what all objects have in common.
  const Names all = directories_by_glibc(loader_map(), arena_);
  const size_t end = start_of_defaults(all);
  default_directories_ = slice(all, end, all.count);
  size_t start = 0;
  if (end > 0 && value_in(program_map()->l_ld, DT_RPATH) && !value_in(program_map()->l_ld, DT_RUNPATH)) {
    Asker program;
    program.object = program_map();
    for (const char* directory : split(program_links(arena_).run_path, ":", program))
      start += start < end && equal(all[start], directory);
  }
  program_rpath_ = slice(all, 0, start);
  library_path_ = slice(all, start, end);
}

Loader::Loader(NewProgram program) : Loader(nullptr) {
  caller_.emplace().origin = origin_of_program(program.path, arena_);
  const char* library_path = secure_getenv("LD_LIBRARY_PATH");
  library_path_ = split(library_path ? library_path : "", ":;", *caller_);
  program_rpath_ = {};
  has_system_cuda_ = program.has_system_cuda;
}

const Asker& Loader::caller() const {
  if (caller_) return *caller_;
  Asker& asker = caller_.emplace();
  Dl_info unused{};
  void* found = nullptr;
  // Code that is in no object, such as a JIT's, asks as the program.
  const bool is_found = caller_address_ && dladdr1(caller_address_, &unused, &found, RTLD_DL_LINKMAP);
  link_map* const object = is_found ? static_cast<link_map*>(found) : program_map();
  if (!object) return asker;
  asker.object = object;
  asker.origin = directory_of(object->l_name, arena_);
  asker.skips_default_directories = value_in(object->l_ld, DT_FLAGS_1) & DF_1_NODEFLIB;
  Names all;
  const auto ask_glibc = [&] { all = directories_by_glibc(object, arena_); };
  object == program_map() ? ask_glibc() : with_loader_lock(ask_glibc);
  const size_t defaults = asker.skips_default_directories ? 0 : default_directories_.count;
  const size_t own = all.count - std::min(all.count, defaults + library_path_.count);
  if (value_in(object->l_ld, DT_RUNPATH)) {
    asker.runpath = slice(all, library_path_.count, library_path_.count + own);
  } else {
    asker.rpaths.add(arena_, slice(all, 0, own - std::min(own, program_rpath_.count)));
  }
  return asker;
}

Asker Loader::asker_for(const File& file, const Asker& above) const {
  const Links& links = file.headers.links;
  Asker asker;
  asker.origin = links.is_program ? origin_of_program(file.path, arena_) : directory_of(file.path, arena_);
  asker.skips_default_directories = links.skips_default_directories;
  const Names own = split(links.run_path, ":", asker);
  if (links.is_runpath) {
    asker.runpath = own;
  } else {
    asker.rpaths.add(arena_, own);
  }
  for (const Names& inherited : above.rpaths) asker.rpaths.add(arena_, inherited);
  return asker;
}

const char* Loader::origin_of(const Asker& asker) const {
  return asker.object ? origin_of_object(asker.object, arena_) : asker.origin;
}

const char* Loader::expand(const char* text, const Asker& asker) const {
  const char* const dollar = strchr(text, '$');
  if (!dollar) return text;
  const auto with = [&](const char* value, size_t length) {
    return arena_.join({{text, dollar}, value, expand(dollar + length, asker)});
  };
  // A setuid program gets no $ORIGIN, and "/-" is no directory.
  if (const size_t length = token_length(dollar, "ORIGIN"))
    return with(getauxval(AT_SECURE) ? "/-" : origin_of(asker), length);
  if (const size_t length = token_length(dollar, "PLATFORM")) return with(platform(), length);
  // Its value was built into the loader, along with the first default directory.
  if (const size_t length = token_length(dollar, "LIB"); length > 0 && default_directories_.count > 0)
    return with(strstr(default_directories_[0], "lib"), length);
  return with("$", 1);
}

Names Loader::split(const char* list, const char* separators, const Asker& asker) const {
  Names directories;
  for (const char* entry = *list ? list : nullptr; entry;) {
    const char* const end = entry + strcspn(entry, separators);
    std::string_view directory = entry == end ? "." : expand(arena_.join({{entry, end}}), asker);
    while (directory.size() > 1 && directory.back() == '/') directory.remove_suffix(1);
    if (const char* name = arena_.join({directory}); !has(directories, name)) directories.add(arena_, name);
    entry = *end ? end + 1 : nullptr;
  }
  return directories;
}

List<Loader::SearchList> Loader::lists_for(const Asker& asker, bool with_default_directories) const {
  List<SearchList> lists;
  if (!asker.runpath) {
    for (const Names& rpath : asker.rpaths) lists.add(arena_, {rpath, Source::run_path});
    lists.add(arena_, {program_rpath_, Source::common});
  }
  lists.add(arena_, {library_path_, Source::common});
  if (asker.runpath) lists.add(arena_, {*asker.runpath, Source::run_path});
  lists.add(arena_, {{}, Source::cache});
  if (with_default_directories && !asker.skips_default_directories)
    lists.add(arena_, {default_directories_, Source::common});
  return lists;
}

// `visit` gets each path, its source, and the list's directory if it lies directly in one.
template <class Visit>
void Loader::visit_paths(const char* name, const List<SearchList>& lists, Visit visit) const {
  for (const auto& [directories, source] : lists) {
    Next next = Next::path;
    if (source == Source::cache && !cache_) cache_ = read_start(LdCache::kFile, SIZE_MAX, arena_);
    for (const char* path : source == Source::cache ? LdCache(*cache_).paths_of(name, arena_) : Names()) {
      if (next == Next::path) next = visit(path, source, nullptr);
    }
    for (const char* directory : directories) {
      for (const char* place : next == Next::path ? with_tuned_directories(directory, arena_) : Names()) {
        const char* const path = arena_.join({place, "/", name});
        if (next == Next::path) next = visit(path, source, place == directory ? directory : nullptr);
      }
    }
    if (next == Next::none) return;
  }
}

bool Loader::is_the_shim(const char* path) const {
  // A library's symbols come first in it.
  constexpr size_t kSymbolsEnd = size_t{256} << 10;
  return names_the_front(read_start(path, kSymbolsEnd, arena_));
}

File Loader::pick(const char* name, const Asker& asker, bool passes_over_shim) const {
  File picked;
  const auto consider = [&](const char* path, Source source, const char* directory) {
    const auto holds_it = [&](const char* d) { return strstr(path, arena_.join({d, "/"})) == path; };
    if (source == Source::cache && asker.skips_default_directories &&
        std::ranges::any_of(default_directories_, holds_it))
      return Next::list;
    if (!has_system_cuda_ && find_nvidia_library(name) && source != Source::run_path &&
        std::ranges::none_of(library_path_, holds_it) && !strchr(name, '/'))
      return Next::path;
    const ElfHeaders headers = read_elf_headers(path, arena_);
    if (!loader_skips(headers.defect)) {
      if (passes_over_shim && is_the_shim(path)) return Next::path;
      picked = {path, headers, source == Source::run_path, false, {}};
      return Next::none;
    }
    // An unusual error in a directory that exists, such as a loop of links, ends that list.
    const bool is_unusual = headers.error != 0 && headers.error != ENOENT && headers.error != EACCES;
    const bool ends_list = is_unusual && directory && access(arena_.join({directory, "/."}), F_OK) == 0;
    return ends_list || source == Source::cache ? Next::list : Next::path;
  };
  if (strchr(name, '/')) {
    consider(expand(name, asker), Source::common, nullptr);
  } else {
    visit_paths(name, lists_for(asker, true), consider);
  }
  return picked;
}

Names Loader::find(const char* name, bool in_default_directories) const {
  Names paths;
  visit_paths(name, lists_for(caller(), in_default_directories), [&](const char* path, Source, const char*) {
    if (struct stat unused{}; lstat(path, &unused) == 0) paths.add(arena_, path);
    return Next::path;
  });
  return paths;
}

const char* Loader::driver_without_shim(const char* name) const {
  constexpr const char* kSoname = "libcuda.so.1";
  if (!equal(name, kSoname) && !finds_the_shim(name)) return name;
  // A tool such as compute-sanitizer asks which file has the driver's name, and then opens that by its path.
  if (strchr(name, '/')) name = kSoname;
  const bool is_soname = equal(name, kSoname);
  if (const char* loaded = is_soname ? file_of_loaded_driver() : nullptr) return loaded;
  const char* path = pick(name, caller(), true).path;
  return *path ? path : arena_.join({"/no-driver-library/", name});
}

Names Loader::directories(const Asker& asker, bool with_default_ones) const {
  Names all;
  for (const SearchList& list : lists_for(asker, with_default_ones)) {
    for (const char* directory : list.directories) all.add(arena_, directory);
  }
  return all;
}

const char* lasting_copy(const char* path) {
  // Its text follows it.
  struct Copy {
    const Copy* next;
  };
  const auto text_of = [](const Copy* copy) { return reinterpret_cast<const char*>(copy + 1); };
  static constinit std::atomic<const Copy*> newest;
  for (const Copy* copy = newest.load(); copy; copy = copy->next) {
    if (equal(text_of(copy), path)) return text_of(copy);
  }
  const size_t size = strlen(path) + 1;
  auto* const copy = static_cast<Copy*>(malloc(sizeof(Copy) + size));
  if (!copy) return nullptr;
  memcpy(copy + 1, path, size);
  copy->next = newest.load();
  while (!newest.compare_exchange_weak(copy->next, copy)) {
  }
  return text_of(copy);
}

}  // namespace cudashim::ldso
