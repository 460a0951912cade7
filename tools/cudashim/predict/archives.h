// The inventories of wheels and conda packages, which are judged without being installed.
//
// What is found in a project's package is remembered by the package's hash, so a CI job that checks the same
// lock file at each commit downloads nothing. An entry belongs to one build of cudashim, and has a prediction
// for each machine and setup that it has been asked about.
#pragma once

#include "tools/cudashim/predict/inventory.h"

namespace cudashim::cli {

// What the files are judged for.
struct Question {
  const Context& context;
  const std::vector<Machine>& machines;
  const NodeSetup& setup;
};

Inventory inventory_of_archive(const Question& question, const Scan::File& archive);

// The packages' files are named PROJECT_FILE/PACKAGE_FILE/MEMBER.
Inventory inventory_of_packages(const Question& question, const ProjectContents& project,
                                const Path& scratch);

// remembered.cpp
void rename_compilers(std::vector<Compiler>& compilers, const Path& from, const Path& to);

// What the cache has for one package.
class RememberedPackage {
 public:
  // `name` is what the package's paths start with now. An empty hash is never remembered.
  RememberedPackage(const Cache& cache, const std::string& hash, Path name);

  // Nothing if the package has not been seen.
  std::optional<std::vector<Compiler>> compilers() const;
  // `compilers` describes all that the predictions could have used. It is called only if they did.
  std::optional<Inventory> inventory(const Question& question,
                                     const std::function<std::string()>& compilers) const;
  void store(const Question& question, const std::function<std::string()>& compilers,
             std::vector<Compiler> its_compilers, Inventory inventory);

  // For one machine, with an item for each file.
  struct Column {
    std::vector<Prediction> predictions;
    std::vector<Coverage> coverage;
  };

 private:
  const Cache& cache_;
  std::string key_;
  Path name_;
  bool is_known_ = false;
  std::vector<Compiler> compilers_;
  Inventory inventory_;
  std::vector<std::pair<std::string, Column>> columns_;
};

}  // namespace cudashim::cli
