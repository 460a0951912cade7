// Triton (PyTorch) and XLA (JAX, TensorFlow) run ptxas themselves, and give the driver machine code that the
// shim cannot repair. This finds another ptxas for each where the one that it would use does not fit.
#include <algorithm>
#include <climits>

#include "loader/image/cubin.h"
#include "loader/repair/compilers.h"
#include "loader/support/text.h"
#include "tables/architectures.h"
#include "tools/cudashim/launch/environment.h"

namespace cudashim::cli {
namespace {

std::optional<CudaVersion> driver_cuda(const Decision& decision) {
  return decision.node.expects_gpu() ? decision.choice.cuda() : std::nullopt;
}

std::optional<Path> triton_tools(const std::vector<Place>& places) {
  for (const Place& place : places) {
    if (Path tools = place.path / "triton/backends/nvidia/bin"; is_present(tools / "ptxas")) return tools;
  }
  return std::nullopt;
}

// Why the machine code from a compiler of this version would not load; nothing if it would.
std::optional<std::string> fault_for_triton(CudaVersion compiler, CudaVersion driver, Arch gpu) {
  if (!compiler_knows(compiler, gpu)) return "does not know " + gpu.str();
  constexpr int kAbiOfCuda13 = 8;
  if (compiler.major > driver.major &&
      cuda_major_needed(compiler.major >= 13 ? kAbiOfCuda13 : 0, gpu) > driver.major)
    return "is from CUDA " + compiler.str() + ", whose code this driver refuses (error 200)";
  return std::nullopt;
}

// Triton 3.6 brought a second ptxas, for Blackwell and later, and 3.9 uses that for Hopper too.
struct TritonSlot {
  const char* file;
  const char* variable;
  int first_gpu;
  int last_gpu;
};

std::vector<TritonSlot> triton_slots(const Path& tools) {
  if (!is_present(tools / "ptxas-blackwell")) return {{"ptxas", "TRITON_PTXAS_PATH", 0, INT_MAX}};
  return {{"ptxas", "TRITON_PTXAS_PATH", 0, 99},
          {"ptxas-blackwell", "TRITON_PTXAS_BLACKWELL_PATH", 90, INT_MAX}};
}

bool has_libdevice(const Path& root) { return is_present(root / "nvvm/libdevice/libdevice.10.bc"); }

}  // namespace

std::vector<TritonCompiler> triton_compilers(const Context& context, const Decision& decision,
                                             const Application& application) {
  const auto cuda = driver_cuda(decision);
  const auto tools = cuda && context.settings.probe ? triton_tools(find_places(application, context.settings))
                                                    : std::nullopt;
  if (!tools) return {};
  const std::vector<TritonSlot> slots = triton_slots(*tools);
  const std::vector<Compiler> bundled =
      mapped(slots, [&](const TritonSlot& slot) { return read_compiler(*tools / slot.file); });
  // Finding the GPUs takes a probe. That is not needed if the compilers fit every GPU that the driver knows.
  const auto fits_any_gpu = [&](const Compiler& own) {
    return !own.version || (own.version >= cuda && own.version->major == cuda->major);
  };
  if (std::ranges::all_of(bundled, fits_any_gpu)) return {};
  const Cache cache(context.settings);
  const ProbeResult probe =
      cached_probe(context, cache, decision.node, decision.choice.selected()->candidate.path,
                   std::chrono::system_clock::now());

  std::vector<TritonCompiler> changes;
  for (std::size_t index = 0; index < slots.size(); ++index) {
    const auto fault_of = [&](CudaVersion compiler) {
      std::optional<std::string> fault;
      for (const Gpu& gpu : probe.gpus) {
        if (!fault && gpu.arch.number >= slots[index].first_gpu && gpu.arch.number <= slots[index].last_gpu)
          fault = fault_for_triton(compiler, *cuda, gpu.arch);
      }
      return fault;
    };
    const auto fault = bundled[index].version ? fault_of(*bundled[index].version) : std::nullopt;
    if (!fault) continue;
    // Triton's own compilers are preferred, since it has been tested with them.
    std::vector<Compiler> others = bundled;
    for (const Path& file : compiler_files(context.settings, {application, {}})) {
      if (compiler_kind(file) == CompilerKind::ptxas) others.push_back(read_compiler(file));
    }
    const auto fitting = std::ranges::find_if(others, [&](const Compiler& other) {
      return other.version && other.version->major <= cuda->major && !fault_of(*other.version);
    });
    if (fitting != others.end()) changes.push_back({slots[index].variable, *fault, fitting->path});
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
  // An older major version works too, and a ptxas with no version may be a site's script.
  const bool has_ptxas =
      is_present(its_own) && read_compiler(its_own).version.value_or(*cuda).major <= cuda->major;
  if (has_ptxas && has_libdevice(usual_toolkit)) return std::nullopt;

  // The environment's own toolkits come first, since newer releases of XLA would choose those too.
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
  if (const auto complete = std::ranges::find_if(roots, has_libdevice); complete != roots.end())
    return *complete;
  return has_ptxas || roots.empty() ? std::nullopt : std::optional(roots.front());
}

}  // namespace cudashim::cli
