// Which of pip's or conda's packages a file belongs to, by their own records.
#pragma once

#include <cstdint>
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
  // Those of its requirements that name versions, as they are written and without their markers.
  std::vector<std::string> constraints = {};
  // "pip" or "uv", as its record says; empty if it does not.
  std::string installer = {};

  // "torch==2.9.0"; empty if it names no version of that package.
  std::string requirement_on(std::string_view other) const;
};

// pip takes Foo_Bar and foo-bar for one name.
std::string comparable_name(std::string_view name);
bool is_extension_module(std::string_view file_name);

Package read_pip_metadata(std::string_view text);
// From a package's index.json, or its record in conda-meta. Nothing if that is malformed.
std::optional<Package> read_conda_record(std::string_view text, std::vector<std::string>* files = nullptr);

// Adds every package that is installed around these files. Gives each file's owner, as an index.
std::vector<std::optional<std::size_t>> find_owners(const std::vector<Path>& files,
                                                    std::vector<Package>& packages);

// pip's packages that claim a file of NVIDIA's. Those of two CUDA versions overwrite each other's.
struct Claim {
  std::string package;
  std::string version;
  std::string installer;
  // The file is the one that it installed.
  bool is_intact = false;
};
std::vector<Claim> claims_on(const Path& file);

}  // namespace cudashim
