// What `check` and `matrix` print alike.
#pragma once

#include "tools/cudashim/predict/survey.h"
#include "tools/cudashim/terminal.h"

namespace cudashim::cli {

void warn_of_unreadable(const Survey& survey);
Json machine_json(const Machine& machine);
Json prediction_json(const Prediction& prediction);

}  // namespace cudashim::cli
