// Lists NVIDIA's libraries in each place on first use. Where a file's name does not tell its CUDA major
// version, its dependencies, its pip package or its directory may.
#include "loader/libraries/installed.h"

#include <climits>

#include "loader/environment/packages.h"
#include "loader/libraries/names.h"
#include "loader/support/text.h"

namespace cudashim {
namespace {

LibrarySet set_of(const Path& place, Place::Kind kind, const std::vector<Path>& directories) {
  LibrarySet set{place, kind, {}};
  for (const Path& directory : directories) {
    for (const std::string& name : list_directory(directory, "lib")) {
      // A toolkit's libcudart.so is a link to one of these.
      if (nvidia_library(name) && !name.ends_with(".so")) set.files.push_back(directory / name);
    }
  }
  return set;
}

// What a new program has before its own libraries: the preloads, and the shim.
List<ldso::File> preloaded_objects(const ldso::Loader& loader) {
  List<ldso::File> files;
  const std::string preloads = environment("LD_PRELOAD").value_or("");
  for (const std::string_view entry : split(preloads, ": ")) {
    const ldso::File file = loader.pick(loader.arena().join({entry}));
    if (file.is_usable()) files.add(loader.arena(), file);
  }
  ldso::File shim;
  shim.headers.links.soname = "libcuda.so.1";
  files.add(loader.arena(), shim);
  for (ldso::File& file : files) file.is_loaded = true;
  return files;
}

}  // namespace

InstalledLibraries::InstalledLibraries(const Settings& its_settings, const void* caller, DriverLookup driver)
    : settings(its_settings),
      is_in_process(true),
      loader(caller),
      loaded(ldso::loaded_objects(loader.arena())),
      askers{ldso::file_at(caller)},
      driver_(std::move(driver)) {}

InstalledLibraries::InstalledLibraries(const Settings& its_settings, ldso::NewProgram program,
                                       DriverLookup driver)
    : settings(its_settings),
      is_in_process(false),
      loader(program),
      loaded(preloaded_objects(loader)),
      askers{program.path},
      driver_(std::move(driver)) {}

Application InstalledLibraries::application() const {
  return is_in_process ? Application::running(askers) : Application::started_as(askers.front());
}

const std::vector<LibrarySet>& InstalledLibraries::sets_of_places() {
  if (sets_of_places_) return *sets_of_places_;
  std::vector<LibrarySet> sets;
  for (const Place& place : find_places(application(), settings)) {
    if (!has_toolkits && place.kind == Place::Kind::toolkit) continue;
    LibrarySet set = set_of(place.path, place.kind, place.library_directories());
    for (const Claim& claim : nvidia_libraries_listed_in(place.path)) {
      if (std::ranges::count(set.files, claim.file) == 0) set.files.push_back(claim.file);
    }
    sets.push_back(std::move(set));
  }
  return sets_of_places_.emplace(std::move(sets));
}

bool InstalledLibraries::has_copy_of(const std::string& name) {
  const auto has_it = [&](const LibrarySet& set) {
    return std::ranges::any_of(set.files,
                               [&](const Path& file) { return answers_to(file.filename(), name); });
  };
  if (!is_released_with_driver(name.c_str())) return std::ranges::any_of(sets_of_places(), has_it);
  if (find_beside_driver) beside_driver_.files = std::exchange(find_beside_driver, nullptr)();
  if (!beside_driver_.files.empty()) beside_driver_.place = beside_driver_.files.front().parent_path();
  return has_it(beside_driver_);
}

const std::vector<LibrarySet>& InstalledLibraries::sets() {
  if (sets_) return *sets_;
  std::vector<LibrarySet> sets;
  const auto add = [&](LibrarySet set) {
    if (!set.files.empty()) sets.push_back(std::move(set));
  };
  // A library's own parts lie beside it.
  const Application running = application();
  for (const Path& file : running.files) {
    const Path directory = real_path(file).parent_path();
    if (nvidia_library(file.filename()) && !contains(directory.native(), "/nvidia/"))
      add(set_of(directory, Place::Kind::other, {directory}));
  }
  for (const LibrarySet& set : sets_of_places()) add(set);
  add(beside_driver_);
  if (!run_paths.empty()) add(set_of(run_paths.front(), Place::Kind::other, run_paths));
  // An undamaged copy may stand behind one that is damaged or too old.
  for (const char* directory : loader.directories({}, false))
    add(set_of(directory, Place::Kind::other, {directory}));
  return sets_.emplace(std::move(sets));
}

std::vector<Path> InstalledLibraries::loaded_files() const {
  std::vector<Path> files;
  for (const ldso::File& file : loaded) {
    if (nvidia_library(Path(file.path).filename())) files.emplace_back(file.path);
  }
  return files;
}

std::set<int> InstalledLibraries::loaded_majors() const {
  std::set<int> majors;
  for (const ldso::File& file : loaded) majors.insert(cuda_major_in_name(file.headers.links.soname));
  majors.erase(0);
  return majors;
}

int InstalledLibraries::driver_major() {
  if (!driver_major_)
    driver_major_ = (driver_ ? driver_() : std::nullopt).value_or(CudaVersion{INT_MAX, 0}).major;
  return *driver_major_;
}

int InstalledLibraries::cuda_major(const Path& file) const {
  if (const int major = cuda_major_in_name(file.filename())) return major;
  for (const char* name : read_elf_headers(file.c_str(), loader.arena()).links.needed) {
    if (const int major = cuda_major_in_name(name)) return major;
  }
  for (const Claim& claim : claims_on(file)) {
    const std::size_t suffix = claim.package.rfind("-cu1");
    if (claim.is_intact() && suffix != std::string::npos)
      return static_cast<int>(strtol(&claim.package[suffix + 3], nullptr, 10));
  }
  // In a toolkit, a conda prefix or pip's nvidia/cu13, the runtime lies beside it.
  const Path directory = file.parent_path();
  if (const std::string wheel = directory.parent_path().filename(); wheel.starts_with("cu1"))
    return static_cast<int>(strtol(&wheel[2], nullptr, 10));
  const std::vector<std::string> runtimes = list_directory(directory, "libcudart.so.");
  const bool is_one =
      !runtimes.empty() && cuda_major_in_name(runtimes.front()) == cuda_major_in_name(runtimes.back());
  return is_one ? cuda_major_in_name(runtimes.front()) : 0;
}

}  // namespace cudashim
