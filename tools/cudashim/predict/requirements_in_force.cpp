// A package's record lists what it may require. A line under a marker that is false, or under an extra that
// nobody took, is no evidence that the package uses the other one. Declared in verdicts.h.
#include <map>

#include "loader/support/text.h"
#include "tools/cudashim/predict/verdicts.h"

namespace cudashim::cli {
namespace {

std::string python_version_for(const Package& package, const Inventory& inventory) {
  for (const Path& part : package.home) {
    if (part.native().starts_with("python3.")) return part.native().substr(std::size("python") - 1);
  }
  for (const Deployment& deployment : inventory.deployments) {
    if (deployment.name == package.home && !deployment.python_version.empty())
      return deployment.python_version;
  }
  // Markers mostly tell old Pythons from current ones.
  return inventory.python.version.empty() ? "3.13" : inventory.python.version;
}

}  // namespace

std::vector<std::set<std::string>> requirements_in_force(const Inventory& inventory) {
  // By the name of each installed package.
  std::map<std::string, std::set<std::string>> extras;
  for (const Package& package : inventory.packages) extras[comparable_name(package.name)];
  bool has_new_extras = true;
  const auto take_extras = [&](const Requirement& requirement) {
    for (const std::string& extra : requirement.extras)
      has_new_extras |= extras[requirement.name].insert(extra).second;
  };
  for (const Deployment& deployment : inventory.deployments) {
    for (const ProjectFile::Line& line : deployment.project.value_or(ProjectFile{}).declared)
      take_extras(Requirement::parse(line.text));
  }
  std::vector<std::set<std::string>> in_force(inventory.packages.size());
  while (std::exchange(has_new_extras, false)) {
    for (std::size_t index = 0; index < in_force.size(); ++index) {
      const Package& package = inventory.packages[index];
      const PythonTarget python{python_version_for(package, inventory), inventory.python.processor};
      for (const std::string& line : package.requirement_lines) {
        if (!extras.contains(required_name(line))) continue;
        const Requirement requirement = Requirement::parse(line);
        // No record shows which extras a user took. But a framework's extras for CUDA are how its libraries
        // get installed.
        const bool is_for_cuda = project_of(package) && (requirement.name.starts_with("nvidia-") ||
                                                         contains(requirement.name, "cuda"));
        if (!is_for_cuda &&
            marker_holds(requirement.marker, python, extras.at(comparable_name(package.name))) != true)
          continue;
        in_force[index].insert(requirement.name);
        take_extras(requirement);
      }
    }
  }
  return in_force;
}

}  // namespace cudashim::cli
