// `cudashim check`
#include <algorithm>
#include <iostream>
#include <nlohmann/json.hpp>

#include "tools/cudashim/commands/commands.h"
#include "tools/cudashim/predict/machine.h"
#include "tools/cudashim/predict/survey_output.h"

namespace cudashim::cli {
namespace {

// For the kind of GPU on which things go worst.
struct Answer {
  Judgement judgement;
  Advisor advisor;

  std::string remedy() const {
    return judgement.deciding() ? advisor.remedy_for(*judgement.deciding(), judgement) : "";
  }
  std::vector<Cure> cures() const {
    return judgement.deciding() ? advisor.cures_for(*judgement.deciding(), judgement) : std::vector<Cure>();
  }
};

std::optional<Answer> worst_answer(const Context& context, const Question& question,
                                   const std::vector<Judgement>& judgements, bool is_this_node) {
  std::optional<std::size_t> worst;
  for (std::size_t index = 0; index < judgements.size(); ++index) {
    if (!worst || judgements[index].prediction().is_worse_than(judgements[*worst].prediction()))
      worst = index;
  }
  if (!worst) return std::nullopt;
  return Answer{judgements[*worst], make_advisor(context, question.machines[*worst], is_this_node)};
}

void print_headline(const Question& question, const Survey& survey, const std::optional<Answer>& answer) {
  if (!answer) {
    std::cout << "Nothing runs here: " << printable(question.diagnosis.cause)
              << ". Ask about another node with --driver and --gpu.\n";
    return;
  }
  const Machine& machine = answer->advisor.machine;
  std::string verdict = survey.files.empty() ? "" : ' ' + verdict_in_words(answer->judgement.prediction());
  if (!survey.missing.empty() && answer->judgement.prediction().is_fine())
    verdict += printable((verdict.empty() ? " it needs " : ", once it is given ") +
                         join({survey.missing.begin(), survey.missing.end()}, ", "));
  if (answer->judgement.is_unknown())
    verdict = ' ' + paint(Colour::red, "unknown") + ", since not everything could be read";
  std::cout << fmt::format("On {} ({}, CUDA {}):{}\n", printable(machine.str()), machine.gpu.arch.str(),
                           machine.driver.cuda.str(), verdict);
}

void print_text(const Question& question, const Survey& survey, const std::optional<Answer>& answer,
                bool is_verbose) {
  constexpr std::size_t kMostFiles = 3;
  constexpr std::size_t kMostNotes = 4;
  const Judgement* judgement = answer ? &answer->judgement : nullptr;
  const bool has_packages =
      std::ranges::any_of(survey.files, [](const auto& file) { return file.owner.has_value(); });
  const bool are_all_named = std::ranges::all_of(survey.files, &SurveyedFile::was_named);
  const bool lists_files =
      is_verbose || are_all_named || (survey.files.size() <= kMostFiles && !has_packages);

  print_headline(question, survey, answer);
  if (lists_files) print_files(survey, judgement);
  if (judgement && (!lists_files || (is_verbose && has_packages))) print_packages(*judgement);
  if (!judgement && !lists_files)
    std::cout << '\n' << counted(survey.files.size(), "file") << " use CUDA; --verbose lists them.\n";
  for (const Path& path : survey.unrelated)
    std::cout << '\n' << printable(path.native()) << "\n  holds no GPU code, and does not use CUDA\n";
  if (survey.files.empty() && survey.unrelated.empty() && survey.notes.empty() && survey.is_complete())
    std::cout << "\nNo file there holds GPU code or uses CUDA.\n";
  print_notes(survey, judgement, is_verbose ? SIZE_MAX : kMostNotes);

  const std::string remedy = answer ? answer->remedy() : "";
  const bool is_said = lists_files && judgement && remedy == judgement->prediction().remedy;
  const std::vector<Cure> cures = answer ? answer->cures() : std::vector<Cure>();
  if (!cures.empty() && !cures.front().command.empty()) {
    print_cures(cures);
    if (judgement->prediction().older_target_would_cure) std::cout << kOlderTargetAdvice << '\n';
  } else if (!remedy.empty() && !is_said) {
    std::cout << '\n' << printable(remedy) << '\n';
  }
}

Json file_json(const Survey& survey, const SurveyedFile& file) {
  Json json{{"path", file.path},
            {"kind", name_of(file.kind)},
            {"owner", file.owner ? Json(survey.packages[*file.owner].name) : Json()},
            {"modules", file.modules},
            {"runtime", file.runtime_major > 0 ? Json(file.runtime_major) : Json()},
            {"cubins", Json::array()},
            {"ptx", Json::array()},
            {"tile_ir", Json::array()}};
  for (const Arch arch : file.code.cubins) json["cubins"].push_back(arch.str());
  for (const auto& [target, isa] : file.code.ptx)
    json["ptx"].push_back({{"target", target.str()}, {"version", isa.str()}});
  for (const CudaVersion version : file.code.tile_ir) json["tile_ir"].push_back(version.str());
  return json;
}

// Where a node has several kinds of GPU, each file is given for the one on which it fares worst.
Json files_json(const Survey& survey, const std::vector<Judgement>& judgements) {
  std::vector<JudgedFile> worst;
  for (const Judgement& judgement : judgements) {
    const std::vector<JudgedFile>& judged = judgement.files;
    if (worst.empty()) worst = judged;
    for (std::size_t index = 0; index < judged.size(); ++index) {
      if (judged[index].prediction.is_worse_than(worst[index].prediction)) worst[index] = judged[index];
    }
  }
  Json files = Json::array();
  for (std::size_t index = 0; index < survey.files.size(); ++index) {
    Json& json = files.emplace_back(file_json(survey, survey.files[index]));
    if (worst.empty()) continue;
    json.update(prediction_json(worst[index].prediction));
    json["note"] = worst[index].set_aside.empty() ? Json() : Json(worst[index].set_aside);
  }
  return files;
}

std::string_view overall_verdict(const Question& question, const std::optional<Answer>& answer) {
  if (answer) return answer->judgement.verdict_name();
  return question.diagnosis.status == Diagnosis::Status::no_gpu ? "no-gpu" : "cannot";
}

}  // namespace

int check(const Context& context, const CheckOptions& options) {
  const Question question = ask(context, options.driver, options.gpu, options.processor);
  const Survey survey =
      survey_paths(context, {options.paths, options.requirements}, question.machines, question.surroundings);
  const std::vector<Judgement> judgements = judge(survey, question.machines.size());
  const auto answer =
      worst_answer(context, question, judgements, options.driver.empty() && options.gpu.empty());
  const std::string_view verdict = overall_verdict(question, answer);
  warn_of_unreadable(survey, options.is_verbose);
  if (options.as_json) {
    Json machines = Json::array();
    for (const Machine& machine : question.machines) machines.push_back(machine_json(machine));
    print_json({{"format", 1},
                {"verdict", verdict},
                {"remedy", answer ? answer->remedy() : ""},
                {"commands", commands_json(answer ? answer->cures() : std::vector<Cure>())},
                {"machines", machines},
                {"packages", answer ? packages_json(answer->judgement, answer->advisor) : Json::array()},
                {"files", files_json(survey, judgements)},
                {"notes", survey.notes},
                {"missing", survey.missing},
                {"unrelated", survey.unrelated},
                {"unreadable", unreadable_json(survey)}});
  } else {
    print_text(question, survey, answer, options.is_verbose);
  }
  const bool is_fine = verdict == "runs" || verdict == "repair" || verdict == "no-gpu";
  return is_fine && survey.is_all_read() ? kFine : kProblem;
}

}  // namespace cudashim::cli
