// A compat package is a newer set of NVIDIA's driver libraries, which works with an older kernel module. This
// folder downloads one, unpacks it from whatever form it comes in, and stores it where the shim looks.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "loader/advice/advice.h"
#include "loader/driver/driver_file.h"
#include "loader/support/text.h"
#include "tables/releases.h"
#include "tools/cudashim/support/changes.h"

namespace cudashim::cli {

struct CompatPackage {
  Path directory;
  DriverVersion version;
  DriverFile driver;

  // Nothing unless the directory has an undamaged NVIDIA driver for this machine.
  static std::optional<CompatPackage> in(const Path& directory);

  // "compat driver 590.48.01 for CUDA 13.1"
  std::string title() const;
  // The libraries that its driver opens by name, but that are not in the package.
  std::vector<std::string> missing_companions() const;
};

// Damaged packages are left out.
std::vector<CompatPackage> packages_of(const Path& store);

// Copies the driver's libraries from an archive or a directory into an empty one, and links their sonames.
// Throws std::runtime_error, which says what is wrong with the source.
CompatPackage unpack_compat(const Path& source, const Path& directory);

// download.cpp
// Both run the user's own conda, and throw std::runtime_error.
// The newest comes first. The list is empty if conda gives no answer.
std::vector<DriverVersion> compat_versions_on_conda_forge(const Path& scratch);
// Into the directory `prefix` below `scratch`. `version` is in conda's notation.
void download_compat(const std::string& version, const Path& scratch);

// What to do if that fails, as a clause.
inline std::string by_hand() {
  return fmt::format(
      "download NVIDIA's cuda-compat package (.deb or .rpm) from {}, and give the file to --from",
      kCompatDownloads);
}

// store.cpp
// A store that this command may change. Other commands wait until it ends. Throws std::system_error.
class OpenStore {
 public:
  explicit OpenStore(Path directory);

  // A new, empty directory on the store's file system.
  Temporary scratch() const;
  // Moves a scratch directory into the store, in place of any package of that name.
  Path add(const Path& package, const std::string& name) const;
  void remove(const Path& package) const;

 private:
  Path directory_;
  // These end in reverse order: the file is removed while it is still locked, and before its directory.
  NewDirectories made_;
  Fd lock_;
  std::optional<Temporary> lock_file_;
};

}  // namespace cudashim::cli
