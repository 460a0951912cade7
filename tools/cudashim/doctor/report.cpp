// Puts the doctor's report together: adds the CUDA runtimes and compilers to what was found about the node,
// and collects the remedies. commands/doctor.cpp prints it.
#include "tools/cudashim/doctor/report.h"

#include <algorithm>

#include "loader/advice/findings.h"
#include "loader/libraries/runtimes.h"
#include "tables/architectures.h"
#include "tables/init_results.h"
#include "tools/cudashim/launch/environment.h"

namespace cudashim::cli {
namespace {

using Status = Diagnosis::Status;

bool is_in_toolkit(const Runtime& runtime, InstalledLibraries& installed) {
  return std::ranges::any_of(installed.sets(), [&](const LibrarySet& set) {
    return set.kind == Place::Kind::toolkit && runtime.path.native().starts_with((set.place / "").native());
  });
}

void add_runtimes(Report& report, const Context& context, InstalledLibraries& installed) {
  const auto& cuda = report.node.cuda;
  std::vector<int> too_new;
  // A toolkit says nothing about the programs that will run here, since most bring their own runtime.
  bool are_all_of_toolkits = true;
  for (const Runtime& runtime : find_runtimes(installed)) {
    const bool is_too_new = cuda && runtime.major > cuda->major;
    report.runtimes.push_back(
        {"libcudart", runtime.version, runtime.path, is_too_new ? "too new for the driver: error 35" : ""});
    if (is_too_new) too_new.push_back(runtime.major);
    are_all_of_toolkits &= is_in_toolkit(runtime, installed);
  }
  if (too_new.empty() || report.node.diagnosis.status != Status::ok) return;
  const Decision& decision = report.node.decision;
  const Diagnosis diagnosis =
      diagnose_newer_major(decision, *cuda, std::ranges::min(too_new),
                           situation_of(decision, report.node.gpus, context.installation.command()));
  if (too_new.size() == report.runtimes.size() && !are_all_of_toolkits) {
    report.node.diagnosis = diagnosis;
  } else {
    report.remedies.push_back(
        {(are_all_of_toolkits ? "Programs that are built with this node's toolkit will fail: " : "") +
             diagnosis.cause + ". " + diagnosis.remedy,
         diagnosis.command});
  }
}

const char* compiler_name(CompilerKind kind) {
  if (kind == CompilerKind::ptxas) return "ptxas";
  return kind == CompilerKind::driver_jit ? "driver JIT" : "nvJitLink";
}

void add_compilers(Report& report, const Context& context) {
  const auto& cuda = report.node.cuda;
  const std::vector<Path> on_path = find_on_path("ptxas");
  const CheckedCandidate* selected = report.choice().selected();
  const std::vector<Gpu>& gpus = report.node.gpus;
  const Arch arch = gpus.empty() ? Arch{75} : std::ranges::min(gpus, {}, &Gpu::arch).arch;
  std::optional<Path> fitting_ptxas;
  for (const Compiler& compiler :
       ask_compilers(context, Cache(context.settings),
                     compiler_files(context.settings, compiler_search(report.node.decision)))) {
    const bool is_ptxas = compiler.kind == CompilerKind::ptxas;
    const bool is_drivers_own = compiler.kind == CompilerKind::driver_jit && selected &&
                                version_in_name(compiler.path) == selected->candidate.file.version;
    if (is_drivers_own || (compiler.kind == CompilerKind::driver_jit && !compiler.version)) continue;
    std::string remark = cuda ? why_unfit(compiler, *cuda, arch).value_or("") : "";
    if (is_ptxas && remark.empty() && !fitting_ptxas) fitting_ptxas = compiler.path;
    if (is_ptxas && remark.empty() &&
        std::ranges::none_of(on_path, [&](const Path& p) { return same_file(p, compiler.path); })) {
      remark = "not on the PATH";
    }
    report.compilers.push_back({compiler_name(compiler.kind),
                                compiler.version ? compiler.version->str() : "?", compiler.path, remark});
  }
  if (!cuda || report.node.diagnosis.status == Status::no_gpu) return;
  if (!fitting_ptxas) {
    report.remedies.push_back(words::install_ptxas(compiler_major_for(*cuda, arch)));
  } else if (on_path.empty()) {
    report.remedies.push_back(words::put_ptxas_on_path(*fitting_ptxas));
  }
}

}  // namespace

std::string without_shim(const Report& report) {
  const CheckedCandidate* pick = loader_pick(report.choice());
  if (pick && pick == report.choice().selected()) return "the same driver";
  if (!pick) return "libcuda.so.1 is not found";
  return pick->candidate.path.string() + " is loaded: " + reason_for(*pick, report.node.decision.node);
}

Report make_report(const Context& context) {
  // The report judges every runtime that it finds, so it needs the driver that the newest would get.
  const auto newest_runtime = [&] {
    InstalledLibraries all(context.settings, ldso::NewProgram{});
    int major = runtime_major_of_environment(all);
    for (const Runtime& runtime : find_runtimes(all)) major = std::max(major, runtime.major);
    return major;
  };
  Report report{report_node(context, newest_runtime), {}, {}, {}, {}, {}};
  report.presence = find_presence(context, report.choice());
  InstalledLibraries installed(context.settings, ldso::NewProgram{}, [&] { return report.node.cuda; });
  add_runtimes(report, context, installed);
  report.libraries = report_libraries(installed);
  const Diagnosis& diagnosis = report.node.diagnosis;
  if (!diagnosis.remedy.empty())
    report.remedies.insert(report.remedies.begin(), {diagnosis.remedy, diagnosis.command});

  // The probe ignores CUDA_VISIBLE_DEVICES, but a program would not.
  if (report.node.host.hides_all_gpus && !report.node.gpus.empty()) {
    const Diagnosis hidden = diagnose(report.node.decision, report.node.host, cu::kNoDevice);
    report.remedies.push_back({hidden.cause + ". " + hidden.remedy, hidden.command});
  }

  const bool is_missed = report.presence.state == Presence::State::inactive ||
                         report.presence.state == Presence::State::bypassed;
  const std::string turn_on = "eval \"$(" + shell_word(context.installation.running.native()) + " env)\"";
  if (!report.presence.hidden.empty()) {
    report.remedies.push_back(
        {"cudashim hides another tool's CUDA hooks. Put it last in LD_PRELOAD.", turn_on});
  } else if (is_missed && loader_pick(report.choice()) != report.choice().selected()) {
    report.remedies.push_back({"Programs need cudashim to get the right driver here. Turn it on.", turn_on});
  }
  add_compilers(report, context);
  for (const TritonCompiler& triton :
       triton_compilers(context, report.node.decision, Application::started_as({}))) {
    if (!environment(triton.variable.c_str()))
      report.remedies.push_back(
          words::replace_tritons_ptxas(triton.fault, triton.variable, triton.replacement));
  }
  return report;
}

std::string verdict_of(const Report& report) {
  if (report.node.diagnosis.status != Status::ok) return report.node.diagnosis.cause;
  int major = report.node.cuda ? report.node.cuda->major : 0;
  for (const Gpu& gpu : report.node.gpus)
    major = std::min(major, last_compiler_major(gpu.arch).value_or(major));
  const std::string programs =
      major > 0 ? fmt::format("programs for CUDA {} or earlier", major) : "CUDA programs";
  const bool needs_shim = loader_pick(report.choice()) != report.choice().selected();
  return programs + (report.node.was_probed ? " run here" : " should run here (the driver was not tested)") +
         (needs_shim ? ", but only with cudashim turned on" : "");
}

}  // namespace cudashim::cli
