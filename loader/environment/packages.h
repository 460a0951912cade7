// Which of pip's or conda's packages a file belongs to, by their own records.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "loader/support/files.h"

namespace cudashim {

struct Package {
  enum class Manager : std::uint8_t { pip, conda };

  Manager manager = Manager::pip;
  std::string name;
  std::string version;
  // In the form of comparable_name.
  std::vector<std::string> requirements;
  // It has an extension module, so a program may use it without any package that requires it.
  bool is_importable = false;
  // The site-packages or prefix that it is installed in, or the directory of its archive.
  Path home;
  // Its requirements as they are written, with their versions, extras and markers.
  std::vector<std::string> requirement_lines = {};
  // "pip" or "uv", as its record says; empty if it does not.
  std::string installer = {};
  // conda has several builds of one version, such as for the CPU and for GPUs.
  std::string build = {};

  // Without any extra.
  bool always_requires(const std::string& other) const;
  // "torch==2.9.0"; empty if it names no version of that package.
  std::string requirement_on(std::string_view other) const;
};

// pip takes Foo_Bar and foo-bar for one name.
std::string comparable_name(std::string_view name);
// "numpy>=1.22; extra == 'test'" and "libcufft >=11.4" both start with the name.
std::string required_name(std::string_view requirement);
bool is_extension_module(std::string_view file_name);

Package read_pip_metadata(std::string_view text);
// From a package's index.json, or its record in conda-meta. Nothing if that is malformed.
std::optional<Package> read_conda_record(std::string_view text, std::vector<std::string>* files = nullptr);

// Each package comes with its files, which are relative to its home.
using VisitPackage = std::function<void(Package, const std::vector<std::string>& files)>;
void for_each_pip_package(const Path& site, const VisitPackage& visit);
void for_each_conda_package(const Path& prefix, const VisitPackage& visit);

// Adds every package that is installed around these files. Gives each file's owner, as an index.
std::vector<std::optional<std::size_t>> find_owners(const std::vector<Path>& files,
                                                    std::vector<Package>& packages);

// A library that one of NVIDIA's pip packages lists as its own.
struct Claim {
  Path file;
  // The package's .dist-info directory, its name, and the size that it has recorded for the file.
  Path records;
  std::string package;
  std::string size;

  // False if the file has been overwritten, as the packages for two CUDA versions do to each other.
  bool is_intact() const;
  Package owner() const;
};
std::vector<Claim> nvidia_libraries_listed_in(const Path& site);
std::vector<Claim> claims_on(const Path& file);

// The site-packages that holds a file. Empty if there is none.
Path site_of(const Path& file);

}  // namespace cudashim
