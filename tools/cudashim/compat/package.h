// Takes a compat package out of whatever form it comes in.
#pragma once

#include <string>
#include <vector>

#include "loader/driver/driver_file.h"
#include "loader/support/files.h"
#include "tables/releases.h"

namespace cudashim::cli {

struct CompatPackage {
  Path directory;
  DriverVersion version;
  DriverFile driver;

  // Nothing if the directory holds no whole driver of NVIDIA's for this machine.
  static std::optional<CompatPackage> in(const Path& directory);

  // "compat driver 590.48.01 for CUDA 13.1"
  std::string title() const;
  // The libraries that its driver opens by name, and that it lacks.
  std::vector<std::string> missing_companions() const;
};

// Those that are whole.
std::vector<CompatPackage> packages_of(const Path& store);

// Copies the driver's libraries from an archive or a directory into an empty one, and links their sonames.
// Throws std::runtime_error, which says what is wrong with the source.
CompatPackage unpack_compat(const Path& source, const Path& directory);

// download.cpp
// Gets a compat package from conda-forge, through the user's own conda.
// Installs the newest of these that conda-forge has into a new prefix. Throws std::runtime_error.
void download_compat(const std::vector<const Release*>& wanted, const Path& prefix);

}  // namespace cudashim::cli
