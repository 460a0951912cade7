// Faults that no file has by itself: a runtime that is not installed, a linker that is older than the
// compiler beside it, and a framework that was built without CUDA. Declared in inventory.h.
#include <algorithm>
#include <ranges>

#include "loader/advice/findings.h"
#include "loader/libraries/names.h"
#include "tools/cudashim/predict/extensions.h"

namespace cudashim::cli {
namespace {

bool has_package(const Inventory& inventory, std::initializer_list<std::string_view> starts) {
  return std::ranges::any_of(inventory.packages, [&](const Package& package) {
    return std::ranges::any_of(
        starts, [&](std::string_view start) { return comparable_name(package.name).starts_with(start); });
  });
}

void fail_missing_runtime(InventoryFile& file) {
  for (Prediction& prediction : file.predictions) {
    if (!prediction.is_fine()) continue;
    const auto& [name, installed_major] = *file.missing_runtime;
    prediction = Prediction::of(words::missing_runtime(name, cuda_major_in_name(name), installed_major));
    // Beside another runtime, installing this one is not enough.
    if (installed_major == 0) prediction.wanted_library = {"libcudart.so", file.runtime_major};
  }
}

// The NVRTC that a program gets if its environment has none.
std::optional<CudaVersion> nvrtc_of_system(const Settings& settings) {
  const InstalledLibraries installed(settings, ldso::NewProgram{});
  for (int major = kNewestLibraryMajor; major > kOldestLibraryMajor; --major) {
    const Path file = installed.loader.pick(fmt::format("libnvrtc.so.{}", major).c_str()).path;
    if (!file.empty()) return read_compiler(file).version;
  }
  return std::nullopt;
}

void fail_older_linker(Inventory& inventory, const Settings& settings, bool is_this_node) {
  const auto linker = std::ranges::max_element(inventory.files, {}, &InventoryFile::linker);
  if (linker == inventory.files.end() || !linker->linker) return;
  std::optional<CudaVersion> compiler =
      std::ranges::max_element(inventory.files, {}, &InventoryFile::compiler)->compiler;
  const auto is_nvrtc = [](const InventoryFile& file) {
    return file.path.filename().native().starts_with("libnvrtc");
  };
  const bool has_own_nvrtc = std::ranges::any_of(inventory.files, is_nvrtc) ||
                             has_package(inventory, {"nvidia-cuda-nvrtc", "cuda-nvrtc"});
  if (is_this_node && !has_own_nvrtc) compiler = std::max(compiler, nvrtc_of_system(settings));
  if (compiler <= linker->linker) return;
  const Explanation fault = words::linker_older_than_compiler(*linker->linker, *compiler);
  // Most environments have both, and never give the code of one to the other.
  if (!has_package(inventory, {"numba-cuda", "cuda-core"})) {
    inventory.notes.push_back("if your program compiles and links kernels, it fails: " + fault.cause);
    return;
  }
  Prediction misfit = Prediction::of(fault);
  misfit.wanted_library = words::cure_for_older_linker(*linker->linker, *compiler);
  for (Prediction& prediction : linker->predictions) prediction.combine(misfit);
}

void note_files(Inventory& inventory, std::string_view what, std::vector<std::string> names) {
  constexpr std::size_t kMostNamed = 3;
  const std::string more =
      names.size() > kMostNamed ? fmt::format(" and {} more", names.size() - kMostNamed) : "";
  names.resize(std::min(names.size(), kMostNamed));
  if (!names.empty()) inventory.notes.push_back(fmt::format("{}: {}{}", what, join(names, ", "), more));
}

}  // namespace

void find_missing_runtimes_by_name(Inventory& inventory) {
  std::set<int> installed;
  for (const InventoryFile& file : inventory.files) {
    if (file.path.filename().native().starts_with("libcudart.so."))
      installed.insert(cuda_major_in_name(file.path.filename()));
  }
  for (InventoryFile& file : inventory.files) {
    // A project without a runtime may get one from its node.
    if (!file.linked_runtime.empty() && !installed.empty() &&
        !installed.contains(cuda_major_in_name(file.linked_runtime)))
      file.missing_runtime = {file.linked_runtime, *installed.rbegin()};
  }
}

void judge_together(Inventory& inventory, const Settings& settings, bool is_this_node) {
  fail_other_torch(inventory);
  const bool compiles_all_kernels = has_package(inventory, {"cupy", "numba-cuda", "cuda-core"});
  for (InventoryFile& file : inventory.files) {
    // conda's other packages have optional plugins for CUDA, as UCX and Open MPI do.
    const Package* owner = file.owner ? &inventory.packages[*file.owner] : nullptr;
    if (file.missing_runtime && owner && owner->is_importable) fail_missing_runtime(file);
    for (Prediction& prediction : file.predictions) {
      if (compiles_all_kernels && !prediction.is_fine()) prediction.is_about_generated_ptx = false;
    }
  }
  fail_older_linker(inventory, settings, is_this_node);
  note_files(inventory, "these were not checked, since they are static archives or LTO code",
             std::exchange(inventory.with_unsupported_code, {}));
  note_files(inventory,
             "these files open the driver themselves, and may load GPU code that cudashim cannot see",
             std::exchange(inventory.opening_driver, {}));
}

bool is_meant_for_gpu(const Package& framework, std::span<const Package> packages) {
  const std::string name = comparable_name(framework.name);
  if (name == "torch" || name == "pytorch") return true;
  // pip has these under other names for GPUs.
  if (framework.manager == Package::Manager::pip && (name == "onnxruntime" || name == "tensorflow-cpu"))
    return false;
  // Many packages require JAX or Numba for work on the CPU.
  const std::string chosen = name == "jaxlib" ? "jax" : name;
  return std::ranges::none_of(packages, [&](const Package& other) {
    return other.always_requires(chosen) && !other.name.starts_with(chosen);
  });
}

std::vector<const Package*> cpu_builds(const Inventory& inventory) {
  std::set<const Project*> known;
  for (const InventoryFile& file : inventory.files) {
    if (file.owner) known.insert(project_of(inventory.packages[*file.owner]));
  }
  std::vector<const Package*> found;
  // conda's packages come last, and they have pip's records too.
  for (const Package& package : inventory.packages | std::views::reverse) {
    const Project* project = project_of(package);
    if (project && package.is_importable && is_meant_for_gpu(package, inventory.packages) &&
        known.insert(project).second)
      found.push_back(&package);
  }
  return found;
}

}  // namespace cudashim::cli
