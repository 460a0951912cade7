#include <algorithm>

#include "loader/repair/compilers.h"
#include "tables/architectures.h"
#include "tools/cudashim/launch/environment.h"

namespace cudashim::cli {
namespace {

std::optional<CudaVersion> driver_cuda(const Decision& decision) {
  return decision.node.expects_gpu() ? decision.choice.cuda() : std::nullopt;
}

std::vector<Compiler> every_ptxas(const Context& context, const Application& application) {
  std::vector<Compiler> found;
  for (const Path& file : compiler_files(context.settings, {application, {}})) {
    if (compiler_kind(file) == CompilerKind::ptxas) found.push_back(read_compiler(file));
  }
  return found;
}

std::optional<Path> triton_tools(const std::vector<Place>& places) {
  for (const Place& place : places) {
    if (Path tools = place.path / "triton/backends/nvidia/bin"; is_present(tools / "ptxas")) return tools;
  }
  return std::nullopt;
}

bool has_libdevice(const Path& root) { return is_present(root / "nvvm/libdevice/libdevice.10.bc"); }

}  // namespace

std::vector<TritonCompiler> triton_compilers(const Context& context, const Decision& decision,
                                             const Application& application) {
  const auto cuda = driver_cuda(decision);
  const auto tools = cuda && context.settings.probe ? triton_tools(find_places(application, context.settings))
                                                    : std::nullopt;
  if (!tools) return {};
  // Only a probe names the GPUs, and it is not worth one unless the driver knows GPUs that Triton does not.
  const auto bundled_version = read_compiler(*tools / "ptxas").version;
  if (!bundled_version || bundled_version >= cuda) return {};
  const Cache cache(context.settings);
  const ProbeResult probe =
      cached_probe(context, cache, decision.node, decision.choice.selected()->candidate.path,
                   std::chrono::system_clock::now());

  std::vector<TritonCompiler> changes;
  for (const Gpu& gpu : probe.gpus) {
    // From 3.6 on, it has a second one for Blackwell and later.
    const bool has_second = gpu.arch.number >= 100 && is_present(*tools / "ptxas-blackwell");
    const Compiler bundled = read_compiler(*tools / (has_second ? "ptxas-blackwell" : "ptxas"));
    if (!bundled.version || compiler_knows(*bundled.version, gpu.arch)) continue;
    for (const Compiler& other : every_ptxas(context, application)) {
      if (!other.version || other.version->major > cuda->major || !compiler_knows(*other.version, gpu.arch))
        continue;
      changes.push_back({"TRITON_PTXAS_PATH", bundled.path, gpu.arch, other.path});
      if (has_second) changes.push_back({"TRITON_PTXAS_BLACKWELL_PATH", bundled.path, gpu.arch, other.path});
      return changes;
    }
  }
  return changes;
}

// XLA looks for ptxas below its data directory, on the PATH and in /usr/local/cuda. It looks for libdevice in
// the first and the last of those only.
std::optional<Path> xla_data_directory(const Context& context, const Decision& decision,
                                       const Application& application) {
  const auto cuda = driver_cuda(decision);
  if (!cuda) return std::nullopt;
  const Path usual_toolkit = "/usr/local/cuda";
  const std::vector<Path> on_path = find_on_path("ptxas");
  const Path its_own = on_path.empty() ? usual_toolkit / "bin/ptxas" : on_path.front();
  // An older major version works too, and one that does not say may be a site's own script.
  const bool has_ptxas =
      is_present(its_own) && read_compiler(its_own).version.value_or(*cuda).major <= cuda->major;
  if (has_ptxas && has_libdevice(usual_toolkit)) return std::nullopt;

  // The environment's own come first, since newer releases of XLA would find those by themselves.
  std::vector<Path> roots;
  for (const Place& place : find_places(application, context.settings))
    roots.insert(roots.end(), place.roots.begin(), place.roots.end());
  for (const Path& ptxas : on_path) roots.push_back(real_path(ptxas).parent_path().parent_path());
  if (!context.settings.compiler.empty()) roots = {context.settings.compiler.parent_path().parent_path()};

  const auto has_fitting_ptxas = [&](const Path& root) {
    const auto version = read_compiler(root / "bin/ptxas").version;
    return version ? version->major == cuda->major : has_ptxas;
  };
  std::erase_if(roots, [&](const Path& root) { return !has_fitting_ptxas(root); });
  if (const auto whole = std::ranges::find_if(roots, has_libdevice); whole != roots.end()) return *whole;
  return has_ptxas || roots.empty() ? std::nullopt : std::optional(roots.front());
}

}  // namespace cudashim::cli
