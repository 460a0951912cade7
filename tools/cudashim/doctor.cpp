#include <iostream>
#include <nlohmann/json.hpp>

#include "loader/driver/diagnosis.h"
#include "loader/driver/reasons.h"
#include "tools/cudashim/commands.h"

namespace cudashim::cli {

int doctor(const Context& context, bool as_json) {
  using nlohmann::ordered_json;
  const Decision decision = decide(context);
  const Judged* selected = decision.choice.selected();
  int init_result = selected && selected->usable() && decision.node.expects_gpu() ? 0 : 100;
  ordered_json gpus = ordered_json::array();
  if (selected && context.settings.probe) {
    const ProbeResult probe = run_probe(context, selected->candidate.path);
    for (const Gpu& gpu : probe.gpus) gpus.push_back({{"name", gpu.name}, {"arch", gpu.arch.str()}});
    init_result = probe.end == ProbeResult::End::answered ? probe.init_result : 999;
  }
  const Diagnosis diagnosis = diagnose(decision, init_result);
  const char* status = std::array{"ok", "no-gpu", "broken"}.at(static_cast<std::size_t>(diagnosis.status));

  ordered_json report{{"format", 1},
                      {"status", status},
                      {"kernel", {{"version", nullptr}}},
                      {"selected", nullptr},
                      {"candidates", ordered_json::array()}};
  report["gpus"] = gpus;
  if (decision.node.kernel) report["kernel"]["version"] = decision.node.kernel->str();
  if (selected) report["selected"] = {{"path", selected->candidate.path}, {"kind", name_of(selected->kind)}};
  if (!as_json) std::cout << status << ": " << diagnosis.cause << ' ' << diagnosis.remedy << '\n';
  for (const Judged& judged : decision.choice.candidates) {
    const std::string reason = reason_for(judged, decision.node);
    report["candidates"].push_back(
        {{"path", judged.candidate.path}, {"usable", judged.usable()}, {"reason", reason}});
    if (!as_json)
      std::cout << (&judged == selected ? "  chosen  " : "  skipped ") << judged.candidate.path.string()
                << ": " << reason << '\n';
  }
  for (const Path& directory : decision.empty_compat_directories) {
    if (!as_json) std::cout << "  skipped " << directory.string() << ": the compat package is empty\n";
  }
  if (as_json) std::cout << report.dump(2, ' ', false, ordered_json::error_handler_t::replace) << '\n';
  return diagnosis.status == Diagnosis::Status::broken ? kProblem : kFine;
}

}  // namespace cudashim::cli
