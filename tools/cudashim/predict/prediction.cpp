#include "tools/cudashim/predict/prediction.h"

#include <algorithm>
#include <array>

#include "loader/image/ptx_lexer.h"
#include "loader/support/text.h"
#include "tables/architectures.h"
#include "tables/releases.h"
#include "tools/cudashim/terminal.h"

namespace cudashim::cli {
namespace {

using Verdict = Prediction::Verdict;

Prediction repair(std::string how) { return {Verdict::repair, std::move(how), {}, {}}; }

Prediction cannot(std::string why, std::string remedy = {}) {
  return {Verdict::cannot, std::move(why), {}, std::move(remedy)};
}

Prediction no_code(Arch gpu) {
  Prediction prediction =
      cannot("it has no code for " + gpu.str() + " (error 209)",
             "Rebuild it with nvcc -arch=" + gpu.str() + ", or get a build for this GPU.");
  prediction.has_no_code_for_gpu = true;
  return prediction;
}

Prediction newer_cubin() { return cannot("its machine code is for a CUDA 13 driver (error 200)"); }

// Keeps the worse, and of two repairs both.
void combine(Prediction& so_far, const Prediction& next) {
  if (next.verdict > so_far.verdict) {
    so_far = next;
  } else if (next.verdict == Verdict::repair && so_far.verdict == Verdict::repair &&
             !contains(so_far.reason, next.reason)) {
    so_far.reason += "; " + next.reason;
  }
}

bool compat_fits(const DriverFile& file, const Machine& machine) {
  const Release* release = file.version ? release_of_branch(file.version->branch()) : nullptr;
  if (!release || release->branch <= machine.driver.branch || machine.gpu.arch < release->oldest_gpu)
    return false;
  return file.note ? std::ranges::count(file.note->kernel_branches, machine.driver.branch) > 0
                   : machine.driver.branch >= release->oldest_compat_kernel;
}

}  // namespace

std::string_view name_of(Verdict verdict) {
  return std::array{"runs", "repair", "compat", "cannot"}.at(static_cast<std::size_t>(verdict));
}

std::optional<Obstacle> Predictor::obstacle_in(const Image& module, const Target& target) {
  const auto fatbin = Fatbin::at(module.bytes);
  const auto entry = fatbin ? select_entry(*fatbin, target.gpus.front(), target) : std::nullopt;
  const auto [known, is_new] =
      obstacles_.try_emplace({entry ? entry->bytes().data() : module.bytes.data(), target.isa});
  if (is_new)
    known->second =
        (entry ? lower_ptx(entry->contents(), target.isa) : lower_ptx(module.bytes, target.isa)).obstacle;
  return known->second;
}

Prediction Predictor::for_newer_ptx(const Image& module, const Target& target, PtxIsa isa) {
  const PtxPolicy policy = surroundings_.policy;
  const auto obstacle = obstacle_in(module, target);
  const std::string lowering = "PTX " + isa.str() + " to " + target.isa.str();
  // The CUDA 11 runtime loads its kernels past the shim.
  const bool is_out_of_reach = contents_.runtime_major > 0 && contents_.runtime_major < 12;
  if (!obstacle && is_out_of_reach)
    return repair("lower " + lowering + " ahead of time, with `cudashim lower --isa " + target.isa.str() +
                  '`');
  if (!obstacle && (policy == PtxPolicy::automatic || policy == PtxPolicy::lower))
    return repair("lower " + lowering);

  const bool may_compile = !is_out_of_reach && !(obstacle && obstacle->needs_driver) &&
                           (policy == PtxPolicy::automatic || policy == PtxPolicy::compile);
  for (const Compiler& compiler : surroundings_.compilers) {
    if (!may_compile || why_unfit(compiler, target.cuda, target.gpus.front())) continue;
    Target compilers_own = target;
    compilers_own.isa = Target::of_driver(compiler.version.value_or(target.cuda)).isa;
    if (!obstacle_in(module, compilers_own)) return repair("recompile with " + compiler.path.string());
  }
  if (!obstacle) return cannot("CUDASHIM_PTX does not allow lowering " + lowering + " (error 222)");
  const Release* needed = first_release_with(obstacle->needs);
  const bool compiler_would_do = may_compile && needed && needed->cuda.major == target.cuda.major;
  return cannot(describe(*obstacle) + " (error 222)",
                compiler_would_do
                    ? "A ptxas of CUDA " + needed->cuda.str() + " or a later " +
                          std::to_string(needed->cuda.major) + ".x in its environment would do too."
                    : "");
}

Prediction Predictor::for_module(const Image& module, const Target& target) {
  const Arch gpu = target.gpus.front();
  const Plan plan = plan_repair(module, target);
  if (const auto fatbin = Fatbin::at(module.bytes); fatbin && !select_entry(*fatbin, gpu, target)) {
    return select_entry(*fatbin, gpu, Target::of_driver(releases().back().cuda)) ? newer_cubin()
                                                                                 : no_code(gpu);
  }
  if (module.kind == Image::Kind::ptx && !plan.uses_ptx) return no_code(gpu);

  Prediction prediction = plan.lower ? for_newer_ptx(module, target, plan.isa) : Prediction{};
  if (plan.needs_rewrite() && !plan.lower && surroundings_.policy == PtxPolicy::off)
    return cannot("CUDASHIM_PTX is off (error 200)");
  if (plan.unpack) combine(prediction, repair("unpack zstd"));
  if (plan.drop_cubins) combine(prediction, repair("use its PTX in place of CUDA 13 machine code"));
  return prediction;
}

// A library keeps modules for other GPUs, and never loads them on this one.
Prediction Predictor::for_modules(const Target& target) {
  Prediction prediction;
  bool has_code = contents_.modules.empty();
  for (const Image& module : contents_.modules) {
    const Prediction one = for_module(module, target);
    has_code |= !one.has_no_code_for_gpu;
    if (!one.has_no_code_for_gpu) combine(prediction, one);
    if (prediction.verdict == Verdict::cannot) break;
  }
  return has_code ? prediction : no_code(target.gpus.front());
}

Prediction Predictor::with_driver(CudaVersion cuda, Arch gpu) {
  Target target = Target::of_driver(cuda);
  target.gpus = {&gpu, 1};
  if (const auto& cubin = contents_.cubin) {
    if (!cubin_runs_on(cubin->arch, gpu)) return no_code(gpu);
    return cuda_major_needed(cubin->abi, cubin->arch) > cuda.major ? newer_cubin() : Prediction{};
  }
  Prediction prediction;
  if (contents_.runtime_major > cuda.major) {
    return cannot("its CUDA " + std::to_string(contents_.runtime_major) + " runtime is too new for a CUDA " +
                  cuda.str() + " driver (error 35)");
  }
  if (const auto& compiler = contents_.generates_ptx) {
    if (gpu.number < 75 && !compiler_knows(*compiler, gpu))
      return cannot("CUDA " + compiler->str() + " no longer compiles for " + gpu.str());
    const PtxIsa made = Target::of_driver(*compiler).isa;
    if (made > target.isa)
      combine(prediction, repair("lower the PTX " + made.str() + " that it makes to " + target.isa.str()));
  }
  if (const DriverFunction* function = contents_.newest_import; function && function->since > cuda.api()) {
    combine(prediction, repair("bind " + std::string(function->symbol) +
                               ", which this driver lacks; calling it needs CUDA " +
                               CudaVersion::from_api(function->since).str()));
  }
  if (!contents_.stubs_on_run_path.empty())
    combine(prediction, repair("skip the stub in its run path " + contents_.stubs_on_run_path));
  combine(prediction, for_modules(target));
  return prediction;
}

Prediction Predictor::for_driver_copy(const Machine& machine) const {
  const auto& version = contents_.driver_version;
  const std::string driver = version ? "driver " + version->str() : "the driver";
  if (contents_.renamed_driver.empty()) {
    return version && version == machine.driver.version
               ? Prediction{}
               : repair("pass over this copy of " + driver + " where it does not fit");
  }
  const bool is_the_copy = contents_.kind == Contents::Kind::driver;
  return cannot(
      (is_the_copy ? "it is a renamed copy of " + driver
                   : "it links " + contents_.renamed_driver + ", a renamed copy of the driver") +
          ", which the shim cannot stand in for, and which works with one kernel module only (error 803)",
      "Build the wheel with `auditwheel repair --exclude libcuda.so.1`, or run `patchelf --replace-needed " +
          shell_word(contents_.renamed_driver) + " libcuda.so.1` on each library that links it.");
}

Prediction Predictor::predict(const Machine& machine) {
  if (const auto why = why_impossible(machine)) return cannot(*why);
  if (!contents_.damage.empty()) return cannot(contents_.damage);
  if (contents_.kind == Contents::Kind::driver || !contents_.renamed_driver.empty())
    return for_driver_copy(machine);

  const Arch gpu = machine.gpu.arch;
  Prediction native = with_driver(machine.driver.cuda, gpu);
  if (native.verdict != Verdict::cannot || native.has_no_code_for_gpu) return native;
  const auto cures = [&](const Release& release) {
    return gpu >= release.oldest_gpu && with_driver(release.cuda, gpu).verdict != Verdict::cannot;
  };
  for (const DriverFile& file : surroundings_.compat_drivers) {
    if (!machine.gpu.takes_compat || !compat_fits(file, machine)) continue;
    const Release& release = *release_of_branch(file.version->branch());
    if (!cures(release)) continue;
    const bool is_automatic = release.cuda.major > machine.driver.cuda.major;
    return repair("use the compat driver " + file.version->str() + " beside it" +
                  (is_automatic ? "" : ", with CUDASHIM_COMPAT=prefer"));
  }
  for (const Release* package : compat_packages_for(machine.driver.branch)) {
    if (machine.gpu.takes_compat && cures(*package))
      return {Verdict::compat, native.reason, package->compat_package(), native.remedy};
  }
  const auto upgrade = std::ranges::find_if(
      releases(), [&](const Release& r) { return r.cuda > machine.driver.cuda && cures(r); });
  // The newest driver may show a cause that no driver cures.
  if (upgrade == releases().end()) {
    const Prediction at_best = with_driver(releases().back().cuda, gpu);
    return at_best.verdict == Verdict::cannot
               ? at_best
               : cannot(native.reason, "No driver that would cure it supports this GPU.");
  }
  native.remedy = "Upgrade the driver to " + std::to_string(upgrade->branch) + " or later." +
                  (native.remedy.empty() ? "" : " ") + native.remedy;
  return native;
}

}  // namespace cudashim::cli
