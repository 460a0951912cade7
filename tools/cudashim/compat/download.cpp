// Downloads a compat package from conda-forge by running the user's micromamba, mamba or conda.
#include <cstdlib>
#include <iostream>
#include <nlohmann/json.hpp>
#include <set>

#include "loader/support/child.h"
#include "loader/support/host.h"
#include "loader/support/text.h"
#include "tools/cudashim/compat/package.h"
#include "tools/cudashim/support/conda.h"

namespace cudashim::cli {
namespace {

constexpr const char* kPackage = "cuda-compat-impl";

Path find_conda() {
  if (const auto program = conda_program()) return *program;
  throw std::runtime_error(
      fmt::format("there is no micromamba, mamba or conda on the PATH, and the download needs one. Install "
                  "one of them, or {}",
                  by_hand()));
}

bool ask_conda_forge(std::vector<std::string> words, const Path& scratch, const Path& output = {}) {
  find_conda();
  // The packages ask for a newer glibc than the driver in them needs, and they may be for other nodes anyway.
  const ScopedVariable glibc("CONDA_OVERRIDE_GLIBC", "2.99");
  words.insert(words.end(), {"--override-channels", "--channel", "conda-forge"});
  return run_conda(words, scratch, output);
}

}  // namespace

std::vector<DriverVersion> compat_versions_on_conda_forge(const Path& scratch) {
  const Path answer_file = scratch / "search.json";
  const bool has_answered = ask_conda_forge({"search", kPackage, "--json"}, scratch, answer_file);
  nlohmann::json answer = nlohmann::json::parse(MappedFile(answer_file).bytes(), nullptr, false);
  if (!has_answered || !answer.is_object()) return {};
  std::set<DriverVersion, std::greater<>> versions;
  // conda lists the builds under the package's name, and mamba lists them under result.pkgs.
  for (const nlohmann::json& build :
       answer.contains(kPackage) ? answer[kPackage] : answer["result"]["pkgs"]) {
    if (const auto version = DriverVersion::parse(build.value("version", ""))) versions.insert(*version);
  }
  return {versions.begin(), versions.end()};
}

void download_compat(const std::string& version, const Path& scratch) {
  const Path conda = find_conda();
  std::cerr << "Downloading " << kPackage << " from conda-forge, with " << printable(conda.native())
            << ".\nIt is NVIDIA's software, and NVIDIA's licence applies to it: "
               "https://docs.nvidia.com/cuda/eula/\n";
  if (ask_conda_forge({"create", fmt::format("{} {}", kPackage, version), "--yes", "--no-deps", "--prefix",
                       scratch / "prefix"},
                      scratch))
    return;
  throw std::runtime_error(
      fmt::format("{} could not download the package; see its message above. You can also {}",
                  conda.filename().string(), by_hand()));
}

}  // namespace cudashim::cli
