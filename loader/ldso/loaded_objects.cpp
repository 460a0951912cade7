// Reads the loaded objects in memory, through dl_iterate_phdr and glibc's chain of link_maps. The names by
// which an object was asked for have no public interface, and come from link_map's private fields.
#include "loader/ldso/loaded_objects.h"

#include <dlfcn.h>
#include <sys/auxv.h>
#include <unistd.h>

#include "loader/ldso/loader_lock.h"

// The front may need no library but libc, and this is the loader's.
#pragma weak _r_debug

// NOLINTBEGIN(performance-no-int-to-ptr): ELF keeps addresses as integers
namespace cudashim::ldso {
namespace {

List<const Elf64_Phdr> segments_of(const dl_phdr_info& object) {
  return {object.dlpi_phdr, object.dlpi_phnum};
}

// The loaded segment of an object that holds an address, or null.
const Elf64_Phdr* segment_in(const dl_phdr_info& object, Elf64_Addr address) {
  for (const Elf64_Phdr& segment : segments_of(object)) {
    if (segment.p_type == PT_LOAD && address - object.dlpi_addr - segment.p_vaddr < segment.p_memsz)
      return &segment;
  }
  return nullptr;
}

const Elf64_Dyn* entries_of(const dl_phdr_info& object) {
  for (const Elf64_Phdr& segment : segments_of(object)) {
    if (segment.p_type == PT_DYNAMIC)
      return reinterpret_cast<const Elf64_Dyn*>(object.dlpi_addr + segment.p_vaddr);
  }
  return nullptr;
}

// Whether a loader adds the base to the dynamic section's addresses depends on the loader, its version, the
// processor and the object, and gVisor's vDSO is linked above where it lies. So both readings are tried, and
// the one that points into the object is right.
char* table_in(const dl_phdr_info& object, Elf64_Sxword tag) {
  const Elf64_Dyn* const entries = entries_of(object);
  const Elf64_Addr value = entries ? value_in(entries, tag) : 0;
  for (const Elf64_Addr address : {value, object.dlpi_addr + value}) {
    if (value != 0 && segment_in(object, address)) return reinterpret_cast<char*>(address);
  }
  return nullptr;
}

// An object whose strings cannot be found has no entries either.
struct DynamicSection {
  const char* strings;
  const Elf64_Dyn* entries;

  explicit DynamicSection(const dl_phdr_info& object)
      : strings(table_in(object, DT_STRTAB)), entries(strings ? entries_of(object) : nullptr) {}

  Links links(Arena& arena) const {
    return links_in(entries, arena, [&](size_t offset) { return arena.join({strings + offset}); });
  }

  bool names_driver_as(Elf64_Sxword tag) const {
    for (const Elf64_Dyn* entry = entries; entry && entry->d_tag != DT_NULL; ++entry) {
      if (entry->d_tag == tag && equal(strings + entry->d_un.d_val, "libcuda.so.1")) return true;
    }
    return false;
  }
};

// Visits the loaded objects in load order, until `visit` says true.
template <class Visit>
void find_object(Visit visit) {
  dl_iterate_phdr(
      [](dl_phdr_info* object, size_t, void* data) -> int { return (*static_cast<Visit*>(data))(*object); },
      &visit);
}

// Only glibc knows by which names an object was asked for. These fields have followed the public ones since
// its version 2.4, and `itself` shows that they still do.
struct FullLinkMap : link_map {
  struct Name {
    const char* text;
    const Name* next;
  };
  const link_map* itself;
  Lmid_t name_space;
  const Name* names;
};

// ThreadSanitizer cannot see the loader's lock, and in a program that has it, it watches our strlen too.
[[gnu::no_sanitize("thread")]] const char* copy_unwatched(const volatile char* text, Arena& arena) {
  size_t length = 0;
  while (text[length]) ++length;
  char* const copy = arena.allocate<char>(length + 1);
  for (size_t index = 0; copy && index < length; ++index) copy[index] = text[index];
  return copy ? copy : "";
}

[[gnu::no_sanitize("thread")]] bool equal_unwatched(const volatile char* text, const char* other) {
  size_t index = 0;
  while (other[index] && text[index] == other[index]) ++index;
  return text[index] == other[index];
}

[[gnu::no_sanitize("thread")]] const FullLinkMap::Name* names_of(const link_map* map) {
  const auto* full = static_cast<const FullLinkMap*>(map);
  return full->itself == map ? full->names : nullptr;
}

[[gnu::no_sanitize("thread")]] File file_of(const link_map* map, Arena& arena) {
  File file{.path = copy_unwatched(map->l_name, arena), .headers = {}, .is_loaded = true, .names = {}};
  for (const auto* name = names_of(map); name; name = name->next)
    file.names.add(arena, copy_unwatched(name->text, arena));
  return file;
}

[[gnu::no_sanitize("thread")]] const link_map* map_of(const dl_phdr_info& object) {
  const link_map* map = program_map();
  while (map && map->l_name != object.dlpi_name) map = map->l_next;
  return map;
}

}  // namespace

bool File::answers_to(const char* name) const {
  return equal(path, name) || equal(headers.links.soname, name) || has(names, name);
}

List<File> loaded_objects(Arena& arena) {
  List<File> files;
  // Without the lock, the list could have the files of another thread's load that is about to fail.
  with_loader_lock([&] {
    find_object([&](const dl_phdr_info& object) {
      const link_map* map = map_of(object);
      if (!map) return false;
      File file = file_of(map, arena);
      file.headers.links = DynamicSection(object).links(arena);
      files.add(arena, file);
      return false;
    });
  });
  return files;
}

[[gnu::no_sanitize("thread")]] bool is_loaded_as(const char* name, const Elf64_Dyn* entries) {
  for (const link_map* map = program_map(); map; map = map->l_next) {
    if (entries && map->l_ld != entries) continue;
    if (equal_unwatched(map->l_name, name)) return true;
    for (const auto* other = names_of(map); other; other = other->next) {
      if (equal_unwatched(other->text, name)) return true;
    }
  }
  return false;
}

bool came_with_program(const Elf64_Dyn* entries) {
  const link_map* map = loader_map();
  while (map && map->l_ld != entries) map = map->l_prev;
  return map != nullptr;
}

link_map* program_map() { return &_r_debug ? _r_debug.r_map : nullptr; }

link_map* loader_map() {
  link_map* map = program_map();
  while (map && map->l_addr != _r_debug.r_ldbase) map = map->l_next;
  return map;
}

int glibc_minor() {
  char version[32] = {};  // "glibc 2.28"
  confstr(_CS_GNU_LIBC_VERSION, version, sizeof version);
  const char* digit = strchr(version, '.');
  // Not strtol, which new headers turn into a function that musl lacks.
  return digit ? 10 * (digit[1] - '0') + (digit[2] - '0') : 0;
}

Links program_links(Arena& arena) {
  dl_phdr_info program{};
  program.dlpi_addr = program_map()->l_addr;
  program.dlpi_phdr = reinterpret_cast<const Elf64_Phdr*>(getauxval(AT_PHDR));
  program.dlpi_phnum = static_cast<Elf64_Half>(getauxval(AT_PHNUM));
  return DynamicSection(program).links(arena);
}

const char* file_at(const void* address) {
  Dl_info info{};
  return address && dladdr(address, &info) && info.dli_fname ? info.dli_fname : "";
}

FilePosition origin_of(const void* address) {
  FilePosition found;
  find_object([&](const dl_phdr_info& object) {
    const Elf64_Addr number = reinterpret_cast<Elf64_Addr>(address);
    const Elf64_Phdr* const segment = segment_in(object, number);
    const size_t inside = segment ? number - object.dlpi_addr - segment->p_vaddr : 0;
    if (segment && inside < segment->p_filesz)
      found = {*object.dlpi_name ? object.dlpi_name : "/proc/self/exe", segment->p_offset + inside};
    return segment != nullptr;
  });
  return found;
}

std::string_view segment_at(const void* address) {
  std::string_view found;
  find_object([&](const dl_phdr_info& object) {
    if (const Elf64_Phdr* segment = segment_in(object, reinterpret_cast<Elf64_Addr>(address)))
      found = {reinterpret_cast<const char*>(object.dlpi_addr + segment->p_vaddr), segment->p_memsz};
    return !found.empty();
  });
  return found;
}

void* table_of(const void* address, Elf64_Sxword tag) {
  void* found = nullptr;
  find_object([&](const dl_phdr_info& object) {
    if (segment_in(object, reinterpret_cast<Elf64_Addr>(address))) found = table_in(object, tag);
    return found != nullptr;
  });
  return found;
}

bool names_the_front(std::string_view bytes) {
  constexpr std::string_view kMark = "cudashim_front";
  return !bytes.empty() && memmem(bytes.data(), bytes.size(), kMark.data(), kMark.size());
}

const char* file_of_loaded_driver() {
  const char* found = nullptr;
  find_object([&](const dl_phdr_info& object) {
    const DynamicSection section(object);
    if (section.names_driver_as(DT_SONAME) &&
        !names_the_front({section.strings, value_in(section.entries, DT_STRSZ)}))
      found = object.dlpi_name;
    return found != nullptr;
  });
  return found;
}

const void* first_object_linking_driver() {
  const void* found = nullptr;
  find_object([&](const dl_phdr_info& object) {
    if (const DynamicSection section(object); section.names_driver_as(DT_NEEDED)) found = section.entries;
    return found != nullptr;
  });
  return found;
}

Elf64_Xword value_in(const Elf64_Dyn* entries, Elf64_Sxword tag) {
  while (entries->d_tag != tag && entries->d_tag != DT_NULL) ++entries;
  return entries->d_tag == tag ? entries->d_un.d_val : 0;
}

}  // namespace cudashim::ldso
// NOLINTEND(performance-no-int-to-ptr)
