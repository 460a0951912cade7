// The list of cases, and the verdict on each.
#include "tools/cudashim/selftest/cases.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "loader/advice/diagnosis.h"
#include "loader/driver/choice.h"
#include "loader/ptx/lowering.h"
#include "loader/repair/target.h"
#include "loader/support/text.h"
#include "tables/architectures.h"

namespace cudashim::cli {
namespace {

using Outcome = CaseReport::Outcome;

constexpr const char* kNoLibraries = "cuLibraryLoadData needs a driver for CUDA 12";
constexpr const char* kDriverSetting = "CUDASHIM_DRIVER";

Case plain_case(std::string name, Arch gpu) {
  const Kernel kernel = plain_kernel(gpu);
  return {.name = std::move(name), .trial = {Route::module, kernel.ptx(), ""}, .expected = kernel.expected()};
}

// The plain kernel, as the newest compiler would label it.
Case too_new_case(const std::string& how, Route route, Arch gpu, CudaVersion cuda) {
  const PtxIsa read = Target::of_driver(cuda).isa;
  Kernel kernel = plain_kernel(gpu);
  kernel.isa = std::max(ptx_forms().newest, PtxIsa{read.major, read.minor + 1});
  const bool is_absent = route == Route::library && cuda.major < 12;
  return {.name = "too new, " + how,
          .why_skipped = is_absent ? kNoLibraries : "",
          .trial = {route, kernel.ptx(), kernel.ptx()},
          .expected = kernel.expected(),
          .is_repair = true};
}

// A repaired fatbin is held packed, and a library is loaded lazily, so a driver that could not unpack ours
// would fail only at the launch.
Case packed_case(const std::string& format, Compression packing, Arch gpu, CudaVersion cuda) {
  Case packed = plain_case("packed with " + format, gpu);
  packed.trial.route = cuda.major < 12 ? Route::fatbin : Route::library;
  packed.trial.packing = packing;
  if (packing == Compression::zstd && !Target::of_driver(cuda).reads_zstd())
    packed.why_skipped = "this driver cannot unpack zstd";
  return packed;
}

// A kernel whose PTX names a target that this GPU does not run.
Case retargeted_case(const std::string& how, Route route, Kernel kernel, std::optional<Arch> target,
                     const char* why_not) {
  if (!target) return {.name = "retargeted, " + how, .why_skipped = why_not};
  kernel.target = *target;
  kernel.isa = ptx_forms().newest;
  return {.name = "retargeted, " + how,
          .trial = {route, kernel.ptx(), kernel.ptx()},
          .expected = kernel.expected(),
          .is_repair = true,
          .reported_target = target->number};
}

Case suffix_case(Arch gpu) {
  constexpr Arch kFirstWithSuffix{90, Arch::Scope::exact};
  return retargeted_case(
      "without its suffix", Route::fatbin, plain_kernel(gpu),
      gpu.number > kFirstWithSuffix.number ? std::optional(kFirstWithSuffix) : std::nullopt,
      "it needs a GPU newer than sm_90");
}

Case older_case(const std::string& how, Route route, const Kernel& kernel, Arch gpu, CudaVersion cuda) {
  const auto later = std::ranges::upper_bound(architectures(), gpu.number, {}, &Architecture::number);
  const auto target = later == architectures().end() ? std::nullopt : std::optional(Arch{later->number});
  Case older = retargeted_case("from a later GPU: " + how, route, kernel, target,
                               "cudashim knows no GPU that is newer than this one");
  if (route == Route::library && cuda.major < 12) older.why_skipped = kNoLibraries;
  older.settings = {{"CUDASHIM_RETARGET", "older"}};
  return older;
}

Case recompile_case(Arch gpu, const Equipment& equipment) {
  Case recompile = too_new_case("recompiled", Route::module, gpu, equipment.cuda);
  const auto fitting = std::ranges::find_if(equipment.compilers, [&](const Compiler& compiler) {
    return !why_unfit(compiler, equipment.cuda, gpu);
  });
  if (fitting == equipment.compilers.end()) {
    recompile.why_skipped = "no PTX compiler for this driver and GPU is installed";
  } else {
    recompile.settings = {{"CUDASHIM_PTX", "compile"}, {"CUDASHIM_COMPILER", fitting->path}};
  }
  return recompile;
}

Case compat_case(Arch gpu, const Equipment& equipment) {
  Case compat = plain_case("under a compat driver", gpu);
  if (equipment.compat.empty()) compat.why_skipped = "no compat package for this node is installed";
  compat.settings = {{kDriverSetting, equipment.compat}};
  return compat;
}

// A driver that is new enough for the GPU seldom needs these rules, so the kernel is lowered beforehand.
// Where the driver also runs the original, that confirms the CPU's numbers.
Case expansion_case(const Expansion& expansion, Arch gpu, CudaVersion cuda) {
  const Kernel& kernel = expansion.kernel;
  const Arch target = expansion.lowered_target.value_or(kernel.target);
  std::string text = lower_ptx(kernel.ptx(), expansion.lowered_isa).text;
  text.replace(text.find(kernel.target.str()), kernel.target.str().size(), target.str());
  const LoweredPtx for_driver = lower_ptx(text, Target::of_driver(cuda).isa);
  Case lowered{.name = "lowered: " + join(expansion.rules, ", "),
               .trial = {Route::module, for_driver.text, kernel.ptx()},
               .expected = kernel.expected()};
  if (const auto& obstacle = for_driver.findings.obstacle)
    lowered.why_skipped = "it needs PTX " + obstacle->needs.str();
  if (!ptx_runs_on(target, gpu)) lowered.why_skipped = "it needs " + target.str();
  return lowered;
}

std::string failure_of(const KernelRun& run) {
  const std::string log = fmt::to_string(fmt::join(split(run.log, "\n"), "; "));
  return fmt::format("{} gave {}{}", run.call, describe_error(run.error), log.empty() ? "" : ": " + log);
}

std::pair<Outcome, std::string> outcome_of(const Case& tried, const TrialResult& result) {
  if (!result.breakdown.empty()) return {Outcome::failed, result.breakdown};
  const KernelRun& shimmed = result.shimmed;
  // Only trying shows whether a GPU takes a compat driver.
  const bool is_unfit_compat = tried.settings.contains(kDriverSetting) && cu::is_refusal(shimmed.error);
  if (shimmed.error != 0) return {is_unfit_compat ? Outcome::skipped : Outcome::failed, failure_of(shimmed)};
  if (const auto difference = first_difference(shimmed.words, tried.expected))
    return {Outcome::failed, *difference};
  if (tried.reported_target && tried.reported_target != shimmed.target)
    return {Outcome::failed,
            fmt::format("it reports the target {}, and not {}", shimmed.target, *tried.reported_target)};
  if (tried.trial.bare_ptx.empty()) return {Outcome::passed, ""};

  if (result.bare.error != 0)
    return {Outcome::passed,
            tried.is_repair ? fmt::format("error {} without the shim", result.bare.error) : ""};
  if (tried.is_repair) return {Outcome::skipped, "the driver needs no repair for it"};
  if (const auto difference = first_difference(result.bare.words, tried.expected))
    return {Outcome::failed, "in the original kernel, " + *difference};
  return {Outcome::passed, "the original kernel gives the same numbers"};
}

}  // namespace

std::vector<Case> cases_for(Arch gpu, const Equipment& equipment) {
  std::vector<Case> cases{plain_case("as it is, through the shim", gpu),
                          too_new_case("as a module", Route::module, gpu, equipment.cuda),
                          too_new_case("as a library", Route::library, gpu, equipment.cuda),
                          too_new_case("as a fatbin", Route::fatbin, gpu, equipment.cuda),
                          too_new_case("as a link", Route::link, gpu, equipment.cuda),
                          packed_case("zstd", Compression::zstd, gpu, equipment.cuda),
                          packed_case("LZ4", Compression::lz4, gpu, equipment.cuda),
                          recompile_case(gpu, equipment),
                          compat_case(gpu, equipment),
                          suffix_case(gpu),
                          older_case("a module", Route::module, plain_kernel(gpu), gpu, equipment.cuda),
                          older_case("a library", Route::library, plain_kernel(gpu), gpu, equipment.cuda),
                          older_case("a link", Route::link, plain_kernel(gpu), gpu, equipment.cuda),
                          older_case("a reduction", Route::fatbin, reduction_kernel(), gpu, equipment.cuda)};
  for (const Expansion& expansion : expansions())
    cases.push_back(expansion_case(expansion, gpu, equipment.cuda));
  return cases;
}

CaseReport judge_case(const Case& tried, const TrialResult& result) {
  auto [outcome, detail] = outcome_of(tried, result);
  return {tried.name, outcome, std::move(detail), tried.is_repair};
}

}  // namespace cudashim::cli
