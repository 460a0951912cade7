// The sections of the text that `cudashim check` prints: files, packages, cures and notes. They are declared
// in verdict_output.h.
#include <algorithm>
#include <iostream>
#include <map>

#include "tools/cudashim/predict/verdict_output.h"

namespace cudashim::cli {
namespace {

std::string describe_code(const InventoryFile& file) {
  std::vector<std::string> parts;
  if (file.runtime_major > 0) parts.push_back(fmt::format("CUDA {} runtime", file.runtime_major));
  if (const std::string code = file.code.str(); !code.empty()) parts.push_back(code);
  return join(parts, "; ");
}

std::vector<std::string> notes_of(const Inventory& inventory, const NodeVerdict& node_verdict) {
  std::vector<std::string> notes;
  const auto add = [&](const std::string& name, const Prediction& prediction, const std::string& excuse) {
    notes.push_back(
        fmt::format("{}: {}. This is probably harmless, because {}", name, prediction.reason, excuse));
  };
  for (const PackageVerdict& unit : node_verdict.units) {
    if (!unit.set_aside.empty() && unit.prediction.is_about_generated_ptx) {
      notes.push_back(fmt::format(
          "{}: if your program compiles kernels with it, it {} {}", unit.name(),
          unit.prediction.is_fine() ? "needs cudashim, which will" : "fails:", unit.prediction.reason));
    } else if (!unit.set_aside.empty() && !unit.prediction.is_fine())
      add(unit.name(), unit.prediction, unit.set_aside);
  }
  for (std::size_t index = 0; index < inventory.files.size(); ++index) {
    const FileVerdict& file_verdict = node_verdict.files[index];
    if (file_verdict.set_aside.empty() || file_verdict.has_alternative) continue;
    add(inventory.files[index].path.filename(), file_verdict.prediction, file_verdict.set_aside);
  }
  return notes;
}

}  // namespace

std::string unknown_in_words() {
  return paint(Colour::red, "unknown") + ", since some files could not be read";
}

std::string with_subject(const Prediction& prediction, const std::string& reason) {
  return (prediction.verdict == Prediction::Verdict::repair ? "cudashim will " : "") + printable(reason);
}

std::string verdict_in_words(const Prediction& prediction) {
  if (prediction.verdict == Prediction::Verdict::runs) return paint(Colour::green, "runs as it is");
  if (prediction.verdict == Prediction::Verdict::repair) return paint(Colour::green, "runs with a repair");
  if (prediction.compat) return paint(Colour::yellow, "needs " + prediction.compat->compat_package());
  return paint(Colour::red, "cannot run");
}

void print_files(const Inventory& inventory, const NodeVerdict* node_verdict) {
  for (std::size_t index = 0; index < inventory.files.size(); ++index) {
    const InventoryFile& file = inventory.files[index];
    std::cout << '\n' << printable(file.path.native()) << '\n';
    if (const std::string code = describe_code(file); !code.empty())
      std::cout << "  " << paint(Colour::faint, code) << '\n';
    if (!node_verdict) continue;
    const Prediction& prediction = node_verdict->files[index].prediction;
    const std::string& set_aside = node_verdict->files[index].set_aside;
    const std::string reason = with_subject(prediction, prediction.reason);
    std::cout << "  " << verdict_in_words(prediction) << (reason.empty() ? "" : ": ") << reason << '\n';
    if (!set_aside.empty()) {
      std::cout << "  This does not change the verdict, because " << printable(set_aside) << ".\n";
    } else if (!prediction.remedy.empty()) {
      std::cout << "  " << printable(prediction.remedy) << '\n';
    }
  }
}

void print_packages(const NodeVerdict& node_verdict) {
  constexpr std::size_t kMostShown = 6;
  const Prediction worst = node_verdict.prediction();
  const auto decides = [&](const PackageVerdict& unit) {
    return unit.set_aside.empty() && unit.prediction.verdict == worst.verdict;
  };
  // A package that the user chose gets one line, together with its dependencies that have the same verdict.
  std::map<const Package*, std::size_t> below;
  for (const PackageVerdict& unit : node_verdict.units) {
    if (unit.package && decides(unit) && !unit.asked_for && !worst.is_fine()) below[unit.package];
  }
  std::vector<const PackageVerdict*> deciding;
  std::size_t others = 0;
  for (const PackageVerdict& unit : node_verdict.units) {
    if (!decides(unit)) {
      ++others;
    } else if (below.contains(unit.asked_for)) {
      ++below[unit.asked_for];
    } else {
      deciding.push_back(&unit);
    }
  }
  const auto label_of = [&](const PackageVerdict& unit) {
    const std::size_t count = below.contains(unit.package) ? below.at(unit.package) : 0;
    return printable(unit.name()) +
           (count == 0 ? "" : fmt::format(" and {} that it requires", counted(count, "package")));
  };
  const auto shown = std::span(deciding).first(std::min(deciding.size(), kMostShown));
  std::size_t width = 0;
  for (const PackageVerdict* unit : shown) width = std::max(width, label_of(*unit).size());
  std::cout << '\n';
  for (const PackageVerdict* unit : shown) {
    const std::string reason = with_subject(unit->prediction, full_reason(unit->prediction));
    std::cout << "  " << padded(label_of(*unit), width + 2) << (reason.empty() ? "runs as it is" : reason)
              << '\n';
  }
  std::vector<std::string> rest;
  if (deciding.size() > shown.size())
    rest.push_back(fmt::format("{} more like these", deciding.size() - shown.size()));
  if (others > 0) rest.push_back(fmt::format("{} with no effect on the verdict", others));
  if (!rest.empty()) std::cout << "  and " << join(rest, ", and ") << "; --verbose lists the files\n";
}

void print_cure(const Cure& cure, std::string_view lead) {
  const std::string indent(lead.size() + 2, ' ');
  std::cout << lead << printable(cure.text) << (cure.command.empty() && cure.edits.empty() ? "\n" : ":\n");
  if (!cure.command.empty()) std::cout << indent << printable(cure.command) << '\n';
  Path last_file;
  for (const auto& [file, is_added, line] : cure.edits) {
    const bool is_done_by_command = !cure.command.empty() && !cure.compat;
    if (std::exchange(last_file, file) != file)
      std::cout << indent << (is_done_by_command ? "That makes this change in " : "In ")
                << printable(file.native()) << ":\n";
    std::cout << indent << (is_added ? "+ " : "- ") << printable(line) << '\n';
  }
}

void print_cures(const std::vector<Cure>& cures) {
  std::cout << (cures.size() > 1 ? "\nDo one of these:\n" : "\nDo this:\n");
  for (const Cure& cure : cures) print_cure(cure);
}

void print_notes(const Inventory& inventory, const NodeVerdict* node_verdict, std::size_t most) {
  // After a failure, notes on harmless files would only hide its cause.
  const bool lists_exceptions = node_verdict && (node_verdict->prediction().is_fine() || most == SIZE_MAX);
  std::vector<std::string> notes =
      lists_exceptions ? notes_of(inventory, *node_verdict) : std::vector<std::string>();
  notes.insert(notes.end(), inventory.notes.begin(), inventory.notes.end());
  if (!notes.empty()) std::cout << '\n';
  for (const std::string& note : std::span(notes).first(std::min(notes.size(), most)))
    std::cout << "Note: " << printable(note) << ".\n";
  if (notes.size() > most)
    std::cout << "--verbose shows " << counted(notes.size() - most, "more note") << ".\n";
}

}  // namespace cudashim::cli
