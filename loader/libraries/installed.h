// The copies of NVIDIA's libraries that a program has, or could be given.
#pragma once

#include <functional>
#include <set>

#include "loader/environment/environment.h"
#include "loader/libraries/symbols.h"
#include "tables/versions.h"

namespace cudashim {

// Libraries that were installed together.
struct LibrarySet {
  Path place;
  Place::Kind kind = Place::Kind::other;
  std::vector<Path> files;
};

class InstalledLibraries {
 public:
  // Called only if the system loader's choice will not do. Nothing if there is no driver.
  using DriverLookup = std::function<std::optional<CudaVersion>()>;

  // `caller` is an address in the object of this process that called dlopen.
  InstalledLibraries(const Settings& its_settings, const void* caller, DriverLookup driver = {});
  InstalledLibraries(const Settings& its_settings, ldso::NewProgram program, DriverLookup driver = {});

  // In the order of preference.
  const std::vector<LibrarySet>& sets();
  // Whether a library of this name is installed in one of the places, or lies beside the driver.
  bool has_copy_of(const std::string& name);

  // NVIDIA's libraries that are loaded, in the order in which they came, and the CUDA versions that they
  // tell.
  std::vector<Path> loaded_files() const;
  std::set<int> loaded_majors() const;
  // The CUDA major version of a file; 0 if nothing tells.
  int cuda_major(const Path& file) const;
  // The newest that the driver runs.
  int driver_major();

  const Settings& settings;
  const bool is_in_process;
  const ldso::Loader loader;
  const List<ldso::File> loaded;
  SymbolCheck symbols{is_in_process};
  // Until sets() is first called: the files whose environments count, and more directories.
  std::vector<Path> askers;
  std::vector<Path> run_paths;
  // False leaves out those of $CUDA_HOME and of the machine.
  bool has_toolkits = true;
  // Gives the driver's other libraries. It is called only if one of those is missing.
  std::function<std::vector<Path>()> find_beside_driver;

 private:
  Application application() const;
  const std::vector<LibrarySet>& sets_of_places();

  DriverLookup driver_;
  std::optional<int> driver_major_;
  std::optional<std::vector<LibrarySet>> sets_, sets_of_places_;
  LibrarySet beside_driver_;
};

}  // namespace cudashim
