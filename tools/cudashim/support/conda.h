// Runs the user's own micromamba, mamba or conda, so that their channel and mirror settings apply.
#pragma once

#include <optional>

#include "loader/support/files.h"

namespace cudashim::cli {

std::optional<Path> conda_program();

// For commands about a temporary prefix. It is otherwise like run_in_scratch. There must be a conda_program.
bool run_conda(std::vector<std::string> words, const Path& scratch, const Path& output = {});

}  // namespace cudashim::cli
