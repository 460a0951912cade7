// The newest CUDA major version that a process has use for. A compat driver that nobody has asked for is
// taken only if the native driver is too old for that, since compat has no graphics interop.
#include "loader/libraries/runtimes.h"

#include "loader/libraries/names.h"
#include "loader/support/text.h"
#include "tables/driver_api.h"
#include "tables/releases.h"

namespace cudashim {
namespace {

// By the runtime that is linked into a file, and by the driver functions that it imports.
int major_built_into(const Path& path) {
  const ElfFile elf(path);
  int major = 0;
  bool opens_libraries = false;
  for (const ElfFile::Symbol& symbol : elf.dynamic_symbols()) {
    // The shim's own files hold the strings that it looks for.
    if (symbol.defined && symbol.name.starts_with("cudashim_")) return 0;
    opens_libraries |= symbol.name == "dlopen";
    const DriverFunction* function =
        symbol.defined || symbol.weak ? nullptr : find_driver_function(symbol.name);
    if (function) major = std::max(major, CudaVersion::from_api(function->since).major);
  }
  // Every runtime calls dlopen, which spares searching most files.
  const auto strings = opens_libraries ? elf.section(".rodata") : std::nullopt;
  const auto mark =
      strings ? find_in_file(elf.descriptor(), kRuntimeMark, strings->offset, strings->size) : std::nullopt;
  return std::max(major, mark ? runtime_major_at(path, *mark) : 0);
}

// By what is loaded, and by what the request is about to load.
int major_of_program(const InstalledLibraries& installed, const DriverRequest& request) {
  std::vector<ldso::File> files(installed.loaded.begin(), installed.loaded.end());
  std::set<int> majors = installed.loaded_majors();
  // A runtime passes one of its own strings to dlopen.
  majors.insert(request.name ? runtime_major_around(request.name) : 0);
  if (request.is_for_a_library()) {
    ldso::Load load(installed.loader, installed.loaded, request.name);
    while (const ldso::Member* member = load.next()) {
      majors.insert(cuda_major_in_name(Path(member->name).filename()));
      if (!member->file.is_loaded && member->file.is_usable()) files.push_back(member->file);
    }
  }
  // Searching the files is slow, so it is the last resort.
  if (*majors.rbegin() > 0) return *majors.rbegin();
  for (const ldso::File& file : files)
    majors.insert(major_built_into(*file.path ? file.path : "/proc/self/exe"));
  return *majors.rbegin();
}

}  // namespace

int runtime_major_of_environment(InstalledLibraries& installed) {
  int major = 0;
  for (const LibrarySet& set : installed.sets()) {
    if (set.kind != Place::Kind::own) continue;
    for (const Path& file : set.files) major = std::max(major, cuda_major_in_name(file.filename()));
  }
  return major;
}

int runtime_major_needed(const Settings& settings, const DriverRequest& request) {
  InstalledLibraries installed(settings, request.caller);
  const int of_program = major_of_program(installed, request);
  // A Python may go on to import any package of its environment.
  const bool may_load_another =
      of_program < major_releases().front().number || !Python::running().version.empty();
  return std::max(of_program, may_load_another ? runtime_major_of_environment(installed) : 0);
}

}  // namespace cudashim
