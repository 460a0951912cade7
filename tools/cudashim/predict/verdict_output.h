// What `check` and `matrix` print alike.
#pragma once

#include "tools/cudashim/predict/verdicts.h"
#include "tools/cudashim/support/terminal.h"

namespace cudashim::cli {

// For this node, the advised commands need no --driver and --gpu.
Advisor make_advisor(const Context& context, const Machine& machine, bool is_this_node);

void warn_of_unreadable(const Inventory& inventory, bool lists_all = false);
Json unreadable_json(const Inventory& inventory);
Json machine_json(const Machine& machine);
Json prediction_json(const Prediction& prediction);
Json commands_json(const std::vector<Cure>& cures);
Json cures_json(const std::vector<Cure>& cures);
Json images_json(const Inventory& inventory);
Json packages_json(const NodeVerdict& node_verdict, const Advisor& advisor);

// check_text.cpp
// What `cudashim check` prints for people.
// Each file, with its code and its verdict. Without a verdict, the code alone.
void print_files(const Inventory& inventory, const NodeVerdict* node_verdict);

// The packages that decide the verdict. The list is cut to fit one screen.
void print_packages(const NodeVerdict& node_verdict);

// Each command on a line of its own, to be copied.
void print_cures(const std::vector<Cure>& cures);
void print_cure(const Cure& cure, std::string_view lead = "  ");

// At most `most` of them.
void print_notes(const Inventory& inventory, const NodeVerdict* node_verdict, std::size_t most);

std::string verdict_in_words(const Prediction& prediction);
std::string unknown_in_words();
// The reason for a repair starts with a verb: "lower PTX 9.0 to 8.0".
std::string with_subject(const Prediction& prediction, const std::string& reason);

}  // namespace cudashim::cli
