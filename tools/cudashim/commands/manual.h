// The man page and bash completion, from the definitions that parse the command line.
#pragma once

#include <string>

namespace CLI {  // NOLINT(readability-identifier-naming): CLI11's name
class App;
}

namespace cudashim::cli {

std::string man_page(const CLI::App& app);
std::string bash_completion(const CLI::App& app);
// For the end of --help.
std::string variables_help();

}  // namespace cudashim::cli
