// What `cudashim check` prints for people.
#pragma once

#include "tools/cudashim/predict/survey_output.h"

namespace cudashim::cli {

// Each file, with its code and its verdict. Without a judgement, the code alone.
void print_files(const Survey& survey, const Judgement* judgement);

// The packages that decide, within a screen however many there are.
void print_packages(const Judgement& judgement);

// At most `most` of them.
void print_notes(const Survey& survey, const Judgement* judgement, std::size_t most);

std::string verdict_in_words(const Prediction& prediction);

}  // namespace cudashim::cli
