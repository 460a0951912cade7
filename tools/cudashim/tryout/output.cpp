// What `cudashim try` prints, for people and as JSON. Declared in tryout.h.
#include <iostream>
#include <nlohmann/json.hpp>

#include "tools/cudashim/predict/verdict_output.h"
#include "tools/cudashim/tryout/tryout.h"

namespace cudashim::cli {
namespace {

std::string result_in_words(const TriedPackage& package) {
  const Attempt& attempt = package.attempt();
  if (attempt.has_failed())
    return paint(Colour::red, "fails") + " at the step '" + attempt.failed_step + '\'';
  if (package.fails()) return paint(Colour::red, "fails") + ", going by its files";
  const std::string works = package.needs_cudashim ? "works with cudashim" : "works";
  if (attempt.stopped_because.empty()) return paint(Colour::green, works);
  return fmt::format("{} (passed: {}); {}", paint(Colour::yellow, works + " so far"),
                     join(attempt.passed_steps, ", "), printable(attempt.stopped_because));
}

// A package's error can be a page long. The start and the end say most, and the JSON has all of it.
void print_indented(const std::string& text) {
  constexpr std::size_t kLinesAtEachEnd = 5;
  std::vector<std::string_view> lines = split(text, "\r\n");
  if (lines.size() > 2 * kLinesAtEachEnd + 1)
    lines.insert(lines.erase(lines.begin() + kLinesAtEachEnd, lines.end() - kLinesAtEachEnd), "[...]");
  for (const std::string_view line : lines) std::cout << "    " << printable(line) << '\n';
}

void print_details(const TriedPackage& package) {
  constexpr std::size_t kMostWarnings = 3;
  const Attempt& attempt = package.attempt();
  print_indented(attempt.error);
  if (attempt.has_failed()) {
    for (const std::string& line : attempt.complaints) print_indented("cudashim: " + line);
  } else if (package.attempts.bare.has_failed()) {
    print_indented("Without cudashim: " + package.attempts.bare.error);
  }
  if (package.is_predicted_to_fail) print_indented(package.predicted);
  if (!package.fails() && !package.attempts.bare.has_failed()) print_indented(package.predicted);
  for (const std::string& warning :
       std::span(attempt.warnings).first(std::min(attempt.warnings.size(), kMostWarnings)))
    print_indented("Warning: " + warning);
  if (attempt.warnings.size() > kMostWarnings)
    print_indented(
        fmt::format("--json shows {}.", counted(attempt.warnings.size() - kMostWarnings, "more warning")));
}

void print_advice(const TriedPackage& package) {
  if (!package.cures.empty()) {
    std::cout << "\nFor " << printable(package.attempts.subject.package->name) << ':';
    print_cures(package.cures);
  } else if (!package.remedy.empty()) {
    std::cout << "\nFor " << printable(package.attempts.subject.package->name + ": " + package.remedy)
              << '\n';
  } else {
    std::cout << "\ncudashim knows no command that cures "
              << printable(package.attempts.subject.package->name)
              << ". `cudashim try --json` gives the details for a bug report.\n";
  }
}

std::string node_in_words(const Tryout& tryout) {
  if (!tryout.machine)
    return tryout.has_computed ? "on this node, whose driver does not work"
                               : "with no GPU; --gpu names the one that it is meant for";
  if (tryout.has_computed) return "on " + tryout.machine->str();
  if (!tryout.is_driver_assumed)
    return "for " + tryout.machine->str() + ", as far as is possible without that GPU";
  return "for " + tryout.machine->gpu.name +
         ", as far as is possible without that GPU. Its driver is assumed to be new enough; --driver names "
         "it";
}

const char* outcome_of(const TriedPackage& package) {
  if (package.fails()) return "fails";
  if (!package.attempt().stopped_because.empty()) return "unfinished";
  return package.needs_cudashim ? "works-with-cudashim" : "works";
}

Json attempt_json(const Attempt& attempt) {
  return {{"passed", attempt.passed_steps}, {"stopped", attempt.stopped_because},
          {"failed", attempt.failed_step},  {"error", attempt.error},
          {"traceback", attempt.traceback}, {"warnings", attempt.warnings},
          {"versions", attempt.versions},   {"libraries", attempt.loaded_libraries},
          {"output", attempt.output},       {"complaints", attempt.complaints},
          {"repairs", attempt.repairs}};
}

}  // namespace

void print_tryout(const Tryout& tryout, const std::string& command, bool with_advice) {
  const std::string prefix = tryout.environment->prefix;
  std::cout << "Tried " << printable(prefix + ' ' + node_in_words(tryout)) << ".\n\n";
  if (tryout.packages.empty()) std::cout << "No package there uses CUDA.\n";
  std::size_t width = 0;
  for (const TriedPackage& package : tryout.packages)
    width = std::max(width, package.attempts.subject.name().size());
  for (const TriedPackage& package : tryout.packages) {
    std::cout << "  " << padded(printable(package.attempts.subject.name()), width + 2)
              << result_in_words(package) << '\n';
    print_details(package);
  }
  if (!with_advice) return;
  for (const TriedPackage& package : tryout.packages) {
    if (package.fails()) print_advice(package);
  }
  if (tryout.needs_enabling())
    std::cout << "\ncudashim is not on for this environment. To turn it on, run:\n  "
              << printable(command + " enable " + tryout.environment->as_argument()) << '\n';
}

Json tryout_json(const Tryout& tryout) {
  const TriedEnvironment& environment = *tryout.environment;
  Json json{
      {"format", 1},
      {"cudashim", CUDASHIM_VERSION},
      {"failures", tryout.failures()},
      {"environment",
       {{"prefix", environment.prefix}, {"python", environment.python}, {"enabled", tryout.was_enabled}}},
      {"machine", tryout.machine ? machine_json(*tryout.machine) : Json()},
      {"on_gpu", tryout.has_computed},
      {"packages", Json::array()},
      {"installed", Json::object()},
      {"variables", Json::object()}};
  for (const TriedPackage& package : tryout.packages) {
    const auto& [subject, bare, with_cudashim] = package.attempts;
    json["packages"].push_back({{"name", subject.package->name},
                                {"version", subject.package->version},
                                {"outcome", outcome_of(package)},
                                {"needs_cudashim", package.needs_cudashim && !package.fails()},
                                {"error", package.attempt().error},
                                {"predicted", package.predicted},
                                {"remedy", package.cures.empty() ? package.remedy : in_words(package.cures)},
                                {"commands", commands_json(package.cures)},
                                {"bare", attempt_json(bare)},
                                {"with_cudashim", with_cudashim ? attempt_json(*with_cudashim) : Json()}});
  }
  for (const Package& package : environment.packages) json["installed"][package.name] = package.version;
  // Only those that bear on CUDA, since others may hold secrets.
  for (const char* name :
       {"LD_LIBRARY_PATH", "LD_PRELOAD", "PYTHONPATH", "CUDA_HOME", "CUDA_PATH", "CUDA_VISIBLE_DEVICES",
        "NVIDIA_DRIVER_CAPABILITIES", "JAX_PLATFORMS", "XLA_FLAGS"}) {
    if (const char* value = getenv(name)) json["variables"][name] = value;
  }
  return json;
}

}  // namespace cudashim::cli
