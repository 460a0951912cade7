// `cudashim selftest`: the report, which is meant to be pasted into a bug report as it is.
#include <sys/utsname.h>

#include <iostream>
#include <nlohmann/json.hpp>

#include "loader/ldso/loaded_objects.h"
#include "tools/cudashim/commands/commands.h"
#include "tools/cudashim/selftest/runner.h"

namespace cudashim::cli {
namespace {

std::string_view outcome_name(CaseReport::Outcome outcome) {
  using enum CaseReport::Outcome;
  return look_up(outcome, {{passed, "passed"}, {failed, "failed"}, {skipped, "skipped"}});
}

std::string system_name() {
  utsname system{};
  uname(&system);
  return fmt::format("Linux {} on {}, glibc 2.{}", +system.release, +system.machine, ldso::glibc_minor());
}

std::string selftest_verdict(const SelftestReport& report) {
  if (!report.problem.empty())
    return "No kernel ran: " + report.problem + ". `cudashim doctor` has the details.";
  const auto count = [&](CaseReport::Outcome outcome) {
    std::ptrdiff_t total = 0;
    for (const GpuReport& gpu : report.gpus)
      total += std::ranges::count(gpu.cases, outcome, &CaseReport::outcome);
    return total;
  };
  using enum CaseReport::Outcome;
  const bool lacks_repair = count(failed) == 0 && !report.is_proof();
  return fmt::format("{} passed, {} failed, {} skipped{}", count(passed), count(failed), count(skipped),
                     lacks_repair ? ", but no repaired kernel has run" : "");
}

void print_selftest(const SelftestReport& report) {
  std::cout << "cudashim " CUDASHIM_VERSION ", " << printable(system_name()) << '\n';
  if (report.kernel) std::cout << "Kernel module " << report.kernel->str() << '\n';
  if (!report.gpus.empty())
    std::cout << "Driver " << printable(report.driver) << ", CUDA " << report.cuda.str() << '\n';
  for (const GpuReport& gpu : report.gpus) {
    std::cout << fmt::format("\nGPU {}: {} ({})\n", &gpu - report.gpus.data(), printable(gpu.gpu.name),
                             gpu.gpu.arch.str());
    for (const CaseReport& one : gpu.cases) {
      using enum CaseReport::Outcome;
      const auto colour = look_up<Colour>(
          one.outcome, {{passed, Colour::green}, {failed, Colour::red}, {skipped, Colour::yellow}});
      std::cout << "  " << paint(colour, padded(outcome_name(one.outcome), 9)) << one.name
                << (one.detail.empty() ? "" : " (" + printable(one.detail) + ')') << '\n';
    }
  }
  std::cout << '\n' << printable(selftest_verdict(report)) << '\n';
}

Json selftest_json(const SelftestReport& report) {
  Json gpus = Json::array();
  for (const GpuReport& gpu : report.gpus) {
    Json cases = Json::array();
    for (const CaseReport& one : gpu.cases)
      cases.push_back({{"name", one.name}, {"outcome", outcome_name(one.outcome)}, {"detail", one.detail}});
    gpus.push_back({{"name", gpu.gpu.name}, {"arch", gpu.gpu.arch.str()}, {"cases", cases}});
  }
  return {
      {"format", 1},
      {"ok", report.is_proof()},
      {"verdict", selftest_verdict(report)},
      {"cudashim", CUDASHIM_VERSION},
      {"system", system_name()},
      {"kernel", {{"version", report.kernel ? Json(report.kernel->str()) : Json()}}},
      {"driver", report.gpus.empty() ? Json() : Json{{"path", report.driver}, {"cuda", report.cuda.str()}}},
      {"gpus", gpus}};
}

}  // namespace

int selftest(const Context& context, const std::vector<std::string>& words, bool as_json) {
  const SelftestReport report = run_selftest(context, words);
  if (as_json) {
    print_json(selftest_json(report));
  } else {
    print_selftest(report);
  }
  return report.is_proof() ? kFine : kProblem;
}

}  // namespace cudashim::cli
