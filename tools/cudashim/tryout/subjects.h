// What `cudashim try` runs: the packages of a Python environment that use CUDA, and a program for each.
#pragma once

#include <string>
#include <vector>

#include "loader/environment/packages.h"
#include "loader/support/child.h"

namespace cudashim::cli {

struct TriedEnvironment {
  // `name` is a prefix or an interpreter. If it is empty, this takes the active environment, ./.venv, or the
  // Python on the PATH. It also activates the environment for this process and its children. Throws WrongUse.
  static TriedEnvironment open(const std::string& name);

  Path prefix;
  Path python;
  std::vector<Package> packages;
  // For each package, relative to its home.
  std::vector<std::vector<std::string>> files;

  // As a word for `cudashim enable`.
  std::string as_argument() const;
  std::vector<Path> shared_libraries_of(const Package& package) const;
};

// Turns cudashim off for a child, however it would have got it.
EnvironmentChanges without_cudashim();

struct Subject {
  const Package* package;
  // A module of cudashim_try/, and what it is to import.
  std::string program;
  std::vector<std::string> modules;
  // The package, and the packages without Python code that it stands on, such as NVIDIA's.
  std::vector<const Package*> members;

  bool is_framework() const { return program != kAnyPackage; }
  std::string name() const { return package->name + ' ' + package->version; }

  static constexpr const char* kAnyPackage = "any_package";
};

// These are known by their names, so they can be started at once. A framework that also runs on the CPU is
// left out unless the environment is meant for a GPU.
std::vector<Subject> find_frameworks(const TriedEnvironment& environment, bool is_for_a_gpu);
// This reads the packages' libraries.
std::vector<Subject> find_other_subjects(const TriedEnvironment& environment,
                                         const std::vector<Subject>& frameworks);

}  // namespace cudashim::cli
