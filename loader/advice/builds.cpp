// Advice about which build of a program or package to get, and how.
#include <algorithm>

#include "loader/advice/advice.h"
#include "loader/libraries/names.h"
#include "loader/repair/compilers.h"
#include "loader/support/text.h"
#include "tables/architectures.h"

namespace cudashim {
namespace {

WantedLibrary cudnn_before_turing() { return {"libcudnn.so.9", 12, kLastCudnnBeforeTuring, true}; }

bool is_listed(std::string_view name, std::string_view list) {
  return std::ranges::any_of(split(list, " "), [&](std::string_view entry) {
    return entry.ends_with("cuda") ? name.starts_with(entry) : name == entry;
  });
}

// Compares only the first two numbers of each version.
bool is_newer(std::string_view version, std::string_view than) {
  const auto start_of = [](std::string_view text) {
    const std::vector<std::string_view> numbers = split(text, ".");
    return numbers.size() < 2 ? std::nullopt
                              : CudaVersion::parse(fmt::format("{}.{}", numbers[0], numbers[1]));
  };
  return start_of(version) > start_of(than);
}

// The library in a package such as nvidia-cublas or nvidia-cudnn-cu13. Null for any other, like nvidia-ml-py.
const NvidiaLibrary* library_in(std::string_view package) {
  const std::string_view plain = package.substr(0, package.rfind("-cu1"));
  const auto* found = std::ranges::find(kNvidiaLibraries, plain, [](const NvidiaLibrary& library) {
    return std::string("nvidia-") + library.pip;
  });
  return found == std::end(kNvidiaLibraries) ? nullptr : found;
}

// NVIDIA's packages for CUDA 11 and 12 end in -cu11 and -cu12. Most of those for CUDA 13 have no suffix.
bool is_of_another_major(std::string_view package, int major) {
  const bool is_of_compilers = package.starts_with("nvidia-cuda-") || package == "nvidia-nvvm";
  if (!library_in(package) && !is_of_compilers && package != "cuda-toolkit") return false;
  return contains(package, "-cu1") ? !package.ends_with(fmt::format("-cu{}", major)) : major < 13;
}

// nvidia-cudnn-cu12 and nvidia-cudnn-cu13 install files of the same names, so removing one breaks the other.
bool share_files(std::string_view one, std::string_view other) {
  return library_in(one) && library_in(one) == library_in(other) && contains(one, "-cu1") &&
         contains(other, "-cu1");
}

// Removes the old build together with NVIDIA's packages for its CUDA version, which pip would leave behind.
Cure replace_build(std::string text, const BuildRequest& request, std::vector<std::string> wanted, int major,
                   std::string_view own_packages, std::string_view index = {}) {
  std::vector<std::string> removed;
  std::vector<std::string> others;
  for (const Package* package : request.installed) {
    const std::string name = comparable_name(package->name);
    const bool is_replaced =
        package == &request.package || is_listed(name, own_packages) || is_of_another_major(name, major);
    if (package->manager == Package::Manager::pip) (is_replaced ? removed : others).push_back(name);
  }
  for (const std::string& name : others) {
    if (std::ranges::none_of(removed, [&](const std::string& old) { return share_files(old, name); }))
      continue;
    removed.push_back(name);
    wanted.push_back(name);
  }
  return package_cure(std::move(text), request.package, {wanted, removed, std::string(index)});
}

std::vector<Cure> cures_from_table(const Project& project, const BuildRequest& request) {
  if (!knows_release_of(project, request.package)) {
    return {{fmt::format(
        "install a build of {} for {} (cudashim cannot name one, because it knows releases only up to {})",
        project.name, request.wanted, project.newest_known)}};
  }
  std::vector<Cure> cures;
  for (const Build& build : project.builds) {
    if (build.cuda_major > request.driver.major || !has_code_for(build, request.gpu) ||
        (!cures.empty() && !build.index.empty()))
      continue;
    cures.push_back(cure_by(build, project, request));
    if (build.index.empty()) break;
  }
  return cures;
}

std::optional<Cure> cure_for_nvidia_wheel(const BuildRequest& request) {
  const NvidiaLibrary* library = library_in(comparable_name(request.package.name));
  const int major = compiler_major_for(request.driver, request.gpu);
  if (!library || major >= 13 || major < 11) return std::nullopt;
  std::string wanted = pip_package(*library, major);
  if (wanted == "nvidia-cudnn-cu12" && request.gpu.number < kTuring)
    wanted = requirement_for(cudnn_before_turing(), Package::Manager::pip);
  if (wanted.empty() || wanted == comparable_name(request.package.name)) return std::nullopt;
  return replace_build(fmt::format("install a build of {} for {}", request.package.name, request.wanted),
                       request, {wanted}, major, "");
}

}  // namespace

std::string toolkit_for(Arch gpu) {
  if (const auto last = last_compiler_major(gpu)) return fmt::format("CUDA {} or earlier", *last);
  const Release* first = first_toolkit_for(gpu);
  const bool is_recent = first && first->cuda.major >= releases().back().cuda.major - 1;
  return is_recent ? "CUDA " + first->cuda.str() + " or later" : "";
}

const Project* project_of(const Package& package) {
  const auto found = std::ranges::find_if(projects(), [&](const Project& project) {
    return is_listed(comparable_name(package.name), project.packages);
  });
  return found == projects().end() ? nullptr : &*found;
}

bool knows_release_of(const Project& project, const Package& package) {
  return !is_newer(package.version, project.newest_known);
}

bool has_code_for(const Build& build, Arch gpu) {
  const auto runs = [&](std::string_view target) {
    return cubin_runs_on(Arch::parse(fmt::format("sm_{}", target)).value(), gpu);
  };
  return std::ranges::any_of(split(build.machine_code, " "), runs) ||
         (build.ptx != 0 && build.ptx <= gpu.number);
}

Cure cure_by(const Build& build, const Project& project, const BuildRequest& request) {
  std::vector<std::string> words{std::string(build.requirement)};
  // With a bare name, `uv add` would keep the version that the project asks for.
  const char* any_version = uv_project_of(request.package) ? ">=0" : "";
  for (const Package* package : request.installed) {
    if (is_listed(package->name, project.add_ons)) words.push_back(package->name + any_version);
  }
  if (project.leaves_cudnn_open && request.gpu.number < kTuring)
    words.push_back(requirement_for(cudnn_before_turing(), Package::Manager::pip));
  return replace_build(fmt::format("install a build of {} for this driver and GPU{}", project.name,
                                   build.index.empty() ? "" : " from the project's own index"),
                       request, words, build.cuda_major,
                       fmt::format("{} {}", project.packages, project.add_ons), build.index);
}

std::string requirement_for(const WantedLibrary& wanted, Package::Manager manager) {
  const NvidiaLibrary* library = nvidia_library(wanted.name);
  std::string name = library ? pip_package(*library, wanted.cuda_major) : "";
  if (name.empty()) return name;
  // Until CUDA 12, conda had the whole toolkit in one package.
  const bool is_in_one = wanted.cuda_major == 11 && !library->keeps_suffix;
  if (manager == Package::Manager::conda) name = is_in_one ? "cudatoolkit" : library->conda;
  if (wanted.is_only_one) return fmt::format("{}=={}.*", name, wanted.oldest);
  if (const auto oldest = CudaVersion::parse(wanted.oldest))
    return fmt::format("{}>={},<{}", name, wanted.oldest, oldest->major + 1);
  // The newest cuDNN is of no use to a program that links libcudnn.so.8.
  const std::vector<std::string_view> pieces = split(wanted.name, ".");
  return wanted.name.starts_with("libcudnn") && pieces.size() > 2 ? fmt::format("{}=={}.*", name, pieces[2])
                                                                  : name;
}

std::optional<Cure> library_cure(const Package& beside, const std::vector<WantedLibrary>& libraries) {
  std::vector<std::string> requirements;
  for (const WantedLibrary& library : libraries) {
    const std::string requirement = requirement_for(library, beside.manager);
    if (requirement.empty() || library.cuda_major == 0) return std::nullopt;
    if (std::ranges::count(requirements, requirement) == 0) requirements.push_back(requirement);
  }
  if (requirements.empty()) return std::nullopt;
  const int major = libraries.front().cuda_major;
  std::string text =
      fmt::format("install NVIDIA's {} for CUDA {}",
                  requirements.size() > 1
                      ? "libraries"
                      : "library " + libraries.front().name.substr(0, libraries.front().name.find('.')),
                  major);
  if (beside.manager == Package::Manager::conda)
    requirements.push_back(fmt::format("cuda-version={}", major));
  return package_cure(std::move(text), beside, {.installs = requirements, .driver = CudaVersion{major, 0}});
}

std::vector<Cure> gpu_build_cures(const Package& package, std::vector<const Package*> installed,
                                  CudaVersion driver, Arch gpu) {
  const int major = compiler_major_for(driver, gpu);
  return build_cures({package, std::move(installed), driver, gpu, fmt::format("CUDA {}", major), major});
}

std::vector<Cure> build_cures(const BuildRequest& request) {
  const Package& package = request.package;
  const Project* project = project_of(package);
  Cure general{fmt::format("install a build of {} for {}", package.name, request.wanted)};
  if (package.manager == Package::Manager::conda) {
    if (package.name.ends_with("cudnn") && request.gpu.number < kTuring)
      return {*library_cure(package, {cudnn_before_turing()})};
    if (request.cuda_major == 0) return {general};
    // Conda finds the newest build that fits, and downloads it before it removes anything.
    const std::string name = project ? std::string(project->conda_package) : package.name;
    std::vector<Cure> cures;
    for (const std::string_view choice : split(name, " ")) {
      const PackageChange change{
          .installs = {std::string(choice), fmt::format("cuda-version={}", request.cuda_major)},
          .driver = request.driver};
      cures.push_back(package_cure(
          general.text + (cures.empty() ? "" : ", if your channel lacks that package"), package, change));
    }
    return cures;
  }
  if (project) return cures_from_table(*project, request);
  if (const auto cure = cure_for_nvidia_wheel(request)) return {*cure};
  return {general};
}

}  // namespace cudashim
