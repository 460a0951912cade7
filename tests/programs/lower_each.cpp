// usage: lower_each rules
//          Lists the rules: name, version and cure.
//        lower_each N VERSION... <MODULES
//          Lowers each of the modules, which end in a NUL, to each version, with one in N of the table's rows
//          left out; 0 leaves none out. Prints the outcome, the target, the module's fourth line and the
//          findings.
//        lower_each retarget TARGET <MODULES
//          For each module, prints `kept`, or the kind of its first tie to its own target and that in words;
//          and the seconds that finding this out took.
#include <array>
#include <chrono>
#include <iostream>
#include <string>

#include "loader/ptx/lowering.h"
#include "loader/ptx/portability.h"
#include "loader/support/text.h"

using namespace cudashim;

static const char* cure_of(const Rule* rule) {
  if (!rule->rewrite) return "obstacle";
  return std::ranges::count(hint_rules(), rule->name, &Rule::name) != 0 ? "drop" : "exact";
}

static void list_rules() {
  for (const Rule* rule : rules_after({}))
    std::cout << rule->name << '\t' << rule->since.str() << '\t' << cure_of(rule) << '\n';
}

static std::string without_one_row_in(std::size_t count, std::string_view rows) {
  std::string kept;
  for (const std::string_view row : split(rows, "\n")) {
    // The directives and ret stay, or no module would get as far as its instruction.
    if (count == 0 || row.starts_with('.') || row.starts_with("ret ") ||
        std::hash<std::string_view>()(row) % count != 0)
      kept.append(row) += '\n';
  }
  return kept;
}

static void print(const LoweredPtx& lowered) {
  const PtxFindings& findings = lowered.findings;
  const char* outcome = findings.rewritten.empty() ? "kept" : "rewritten";
  if (!findings.unknown.empty()) outcome = "unknown";
  if (findings.obstacle) outcome = findings.obstacle->needs_driver ? "needs driver" : "needs compiler";
  std::cout << outcome << '\t' << read_ptx_header(lowered.text)->target.str() << '\t'
            << split(lowered.text, "\n").at(3) << '\t'
            << (findings.obstacle ? findings.obstacle->feature : describe(findings.unknown)) << '\n';
}

static void retarget_each(Arch target) {
  const std::array kinds{"form", "limit", "lockstep"};
  for (std::string module; std::getline(std::cin, module, '\0');) {
    const auto start = std::chrono::steady_clock::now();
    const auto tie = find_retarget_obstacle(module, target);
    if (!tie) module = with_target(std::move(module), target);
    const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
    std::cout << (tie ? kinds.at(static_cast<std::size_t>(tie->kind)) : "kept") << '\t'
              << (tie ? printable(tie->what) : "") << '\t' << time.count() << '\n';
  }
}

int main(int count, char** arguments) {
  if (arguments[1] == std::string_view("retarget")) {
    retarget_each(Arch::parse(arguments[2]).value());
    return 0;
  }
  if (arguments[1] == std::string_view("rules")) {
    list_rules();
    return 0;
  }
  const std::string rows = without_one_row_in(std::stoul(arguments[1]), ptx_forms().rows);
  for (std::string module; std::getline(std::cin, module, '\0');) {
    for (int index = 2; index < count; ++index)
      print(lower_ptx(module, PtxIsa::parse(arguments[index]).value(), {ptx_forms().newest, rows}));
  }
  return 0;
}
