// `cudashim doctor`. People mean four things by "the CUDA version": the kernel module's, the driver
// library's, the runtime's and the compiler's. Each gets a line of its own.
#include <iostream>
#include <map>
#include <nlohmann/json.hpp>

#include "loader/advice/run_time.h"
#include "loader/driver/choice.h"
#include "loader/repair/target.h"
#include "tables/directories.h"
#include "tables/releases.h"
#include "tools/cudashim/commands/commands.h"
#include "tools/cudashim/doctor/report.h"
#include "tools/cudashim/support/terminal.h"

namespace cudashim::cli {
namespace {

std::vector<std::string> gpu_lines(const Report& report) {
  std::map<std::string, int> counts;
  for (const Gpu& gpu : report.node.gpus) ++counts[gpu.name + " (" + gpu.arch.str() + ')'];
  std::vector<std::string> lines;
  lines.reserve(counts.size());
  for (const auto& [name, count] : counts) lines.push_back(fmt::format("{} x {}", count, name));
  const Node& node = report.node.decision.node;
  if (lines.empty() && node.expects_gpu()) lines.emplace_back("present, but no driver has named them");
  return lines;
}

std::vector<std::string> kernel_lines(const Node& node) {
  if (node.platform.is_hosted()) return {"Windows's, through " + std::string(node.platform.name())};
  if (!node.kernel) return {};
  const Release* release = node.comparable_kernel() ? release_of_branch(node.kernel->branch()) : nullptr;
  return {node.kernel->str() + (release ? ", for which nvidia-smi says CUDA " + release->cuda.str() : "")};
}

std::vector<std::string> driver_lines(const Report& report) {
  const CheckedCandidate* selected = report.choice().selected();
  if (!selected) return {"none; the shim reports no device"};
  std::string kind(name_of(selected->kind));
  if (const auto& version = selected->candidate.file.version) kind += ' ' + version->str();
  if (const auto& cuda = report.node.cuda)
    kind += ", CUDA " + cuda->str() + ", PTX " + Target::of_driver(*cuda).isa.str();
  return {kind, selected->candidate.path.string() + ": " + reason_for(*selected, report.node.decision.node)};
}

std::string lacking_functions(const Report& report) {
  return report.node.cuda ? words::functions_lacking_in(*report.node.cuda) : "";
}

std::vector<std::string> tool_lines(const std::vector<Tool>& tools) {
  // The report should fit one screen, on a cluster with a dozen toolkits too.
  constexpr std::size_t kMostShown = 5;
  std::vector<std::string> lines;
  for (const Tool& tool : std::span(tools).first(std::min(tools.size(), kMostShown))) {
    lines.push_back(tool.name + ' ' + tool.version + "  " + tool.path.string() +
                    (tool.remark.empty() ? "" : " (" + tool.remark + ')'));
  }
  if (tools.size() > kMostShown)
    lines.push_back(fmt::format("and {} more; --json lists all", tools.size() - kMostShown));
  return lines;
}

std::vector<std::string> library_lines(const LibraryReport& libraries) {
  std::map<std::pair<bool, Path>, std::vector<std::string>> by_set;
  for (const LibraryOrigin& origin : libraries.origins)
    by_set[{origin.needs_shim, origin.set}].push_back(origin.soname);
  std::vector<std::string> lines;
  for (auto& [set, names] : by_set) {
    constexpr std::size_t kMostNamed = 4;
    const std::string more =
        names.size() > kMostNamed ? fmt::format(" and {} more", names.size() - kMostNamed) : "";
    names.resize(std::min(names.size(), kMostNamed));
    lines.push_back(set.second.string() + (set.first ? ", with the shim: " : ": ") + join(names, ", ") +
                    more);
  }
  return lines;
}

Colour colour_of(Diagnosis::Status status) {
  if (status == Diagnosis::Status::ok) return Colour::green;
  return status == Diagnosis::Status::no_gpu ? Colour::yellow : Colour::red;
}

void print_report(const Report& report, const Settings& settings) {
  const auto section = [](std::string label, const std::vector<std::string>& lines, bool always = true) {
    if (lines.empty() && always) std::cout << padded(label, 15) << "none\n";
    for (const std::string& line : lines)
      std::cout << padded(std::exchange(label, ""), 15) << printable(line) << '\n';
  };
  const Colour colour = colour_of(report.node.diagnosis.status);
  std::cout << paint(colour, report.status()) << ": " << printable(verdict_of(report)) << "\n\n";

  const Decision& decision = report.node.decision;
  std::vector<std::string> skipped;
  for (const CheckedCandidate& checked : decision.choice.candidates) {
    if (&checked == decision.choice.selected() || checked.candidate.file.nature == DriverFile::Nature::shim)
      continue;
    skipped.push_back(checked.candidate.path.string() + ": " + reason_for(checked, decision.node));
  }
  for (const Path& directory : decision.empty_compat_directories)
    skipped.push_back(directory.string() + ": the compat package is empty");
  std::vector<std::string> given = mapped(settings.given, [](const Settings::Given& entry) {
    return entry.variable + '=' + entry.value + ", from " + entry.source;
  });

  section("GPUs", gpu_lines(report));
  section("Kernel module", kernel_lines(decision.node));
  section("Driver", driver_lines(report));
  section("Skipped", skipped, false);
  if (const std::string lacking = lacking_functions(report); !lacking.empty())
    section("Functions", {lacking});
  section("Runtimes", tool_lines(report.runtimes));
  section("Libraries", library_lines(report.libraries), false);
  section("Mixes", report.libraries.mixes, false);
  section("Compilers", tool_lines(report.compilers));
  section("Settings", given, false);
  section("Without shim", {without_shim(report)});
  section("Shim", {report.presence.description});
  for (const Cure& remedy : report.remedies) {
    std::cout << '\n' << printable(remedy.text) << '\n';
    if (!remedy.command.empty()) std::cout << "  " << printable(remedy.command) << '\n';
  }
  std::cout
      << "\nThis describes the node. To run the packages of a Python environment, use `cudashim try`.\n";
}

template <class Version>
Json text_or_null(const std::optional<Version>& version) {
  return version ? Json(version->str()) : Json();
}

Json tools_json(const std::vector<Tool>& tools) {
  Json list = Json::array();
  for (const Tool& tool : tools)
    list.push_back(
        {{"name", tool.name}, {"version", tool.version}, {"path", tool.path}, {"remark", tool.remark}});
  return list;
}

Json report_json(const Report& report) {
  const Node& node = report.node.decision.node;
  Json json{{"format", 1},
            {"status", report.status()},
            {"verdict", verdict_of(report)},
            {"host", host_name()},
            {"processor", CUDASHIM_MACHINE},
            {"kernel", {{"version", text_or_null(node.kernel)}}},
            {"selected", nullptr}};
  if (const CheckedCandidate* selected = report.choice().selected()) {
    const auto& cuda = report.node.cuda;
    json["selected"] = {{"path", selected->candidate.path},
                        {"kind", name_of(selected->kind)},
                        {"version", text_or_null(selected->candidate.file.version)},
                        {"cuda", text_or_null(cuda)},
                        {"ptx", cuda ? Json(Target::of_driver(*cuda).isa.str()) : Json()}};
  }
  for (const char* list : {"gpus", "candidates", "remedies"}) json[list] = Json::array();
  for (const Gpu& gpu : report.node.gpus)
    json["gpus"].push_back({{"name", gpu.name}, {"arch", gpu.arch.str()}});
  for (const CheckedCandidate& checked : report.choice().candidates) {
    json["candidates"].push_back({{"path", checked.candidate.path},
                                  {"usable", checked.usable()},
                                  {"reason", reason_for(checked, node)}});
  }
  for (const Path& directory : report.node.decision.empty_compat_directories) {
    json["candidates"].push_back(
        {{"path", directory}, {"usable", false}, {"reason", "the compat package is empty"}});
  }
  for (const Cure& remedy : report.remedies)
    json["remedies"].push_back({{"text", remedy.text}, {"command", remedy.command}});
  json["runtimes"] = tools_json(report.runtimes);
  json["libraries"] = Json::array();
  for (const LibraryOrigin& origin : report.libraries.origins)
    json["libraries"].push_back({{"name", origin.soname},
                                 {"path", origin.path},
                                 {"set", origin.set},
                                 {"needs_shim", origin.needs_shim}});
  json["lacking_functions"] = lacking_functions(report);
  json["mixes"] = report.libraries.mixes;
  json["compilers"] = tools_json(report.compilers);
  json["without_shim"] = without_shim(report);
  json["shim"] = {{"state", name_of(report.presence.state)}, {"hides", report.presence.hidden}};
  return json;
}

}  // namespace

Json doctor_json(const Context& context) { return report_json(make_report(context)); }

int doctor(const Context& context, bool as_json, bool requires_gpu) {
  const Report report = make_report(context);
  if (as_json) {
    print_json(report_json(report));
  } else {
    print_report(report, context.settings);
  }
  const auto why_unusable = requires_gpu ? why_no_usable_gpu(context, report.node) : std::nullopt;
  if (why_unusable) std::cerr << "cudashim: there is no usable GPU: " << printable(*why_unusable) << '\n';
  return report.node.diagnosis.status == Diagnosis::Status::broken || why_unusable ? kProblem : kFine;
}

}  // namespace cudashim::cli
