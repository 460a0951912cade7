// What `check` and `matrix` print alike.
#pragma once

#include "tools/cudashim/predict/advice.h"
#include "tools/cudashim/support/terminal.h"

namespace cudashim::cli {

// `is_this_node` spares the options that name the machine.
Advisor make_advisor(const Context& context, const Machine& machine, bool is_this_node);

void warn_of_unreadable(const Survey& survey, bool lists_all = false);
Json unreadable_json(const Survey& survey);
Json machine_json(const Machine& machine);
Json prediction_json(const Prediction& prediction);
Json packages_json(const Judgement& judgement, const Advisor& advisor);

}  // namespace cudashim::cli
