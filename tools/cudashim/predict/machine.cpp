#include "tools/cudashim/predict/machine.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "loader/support/text.h"
#include "tables/architectures.h"
#include "tables/gpus.h"
#include "tables/releases.h"
#include "tools/cudashim/wrong_use.h"

namespace cudashim::cli {
namespace {

// "NVIDIA GeForce RTX-4090" -> rtx, 4090
std::vector<std::string> words_of(std::string_view name) {
  const std::string lower = lowercase(name);
  std::vector<std::string> words;
  for (const std::string_view word : split(lower, " \t-_")) {
    if (word != "nvidia" && word != "tesla" && word != "geforce" && word != "quadro")
      words.emplace_back(word);
  }
  return words;
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char from : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t index = 0; index < b.size(); ++index) {
      const std::size_t replaced = std::exchange(diagonal, row[index + 1]) + (from == b[index] ? 0 : 1);
      row[index + 1] = std::min({replaced, row[index + 1] + 1, row[index] + 1});
    }
  }
  return row.back();
}

std::optional<Arch> parse_capability(const std::string& text) {
  if (const auto dotted = CudaVersion::parse(text); dotted && dotted->minor < 10)
    return Arch{dotted->major * 10 + dotted->minor};
  return Arch::parse(text.starts_with("sm") && !text.starts_with("sm_") ? "sm_" + text.substr(2) : text);
}

// The longest run of words that names a model: "A100-SXM4-80GB" is an A100, "Jetson AGX Orin" an Orin.
const GpuModel* find_model(const std::vector<std::string>& words) {
  for (std::size_t length = words.size(); length > 0; --length) {
    for (auto first = words.begin(); first + static_cast<std::ptrdiff_t>(length) <= words.end(); ++first) {
      const std::string key = join({first, first + static_cast<std::ptrdiff_t>(length)}, "");
      for (const GpuModel& model : gpu_models()) {
        const std::string known = join(words_of(model.name), "");
        if (known == key || (!model.takes_compat && (known == "rtx" + key || known == "gtx" + key)))
          return &model;
      }
    }
  }
  return nullptr;
}

std::string nearest_models(const std::string& key) {
  std::vector<GpuModel> models(gpu_models().begin(), gpu_models().end());
  std::ranges::stable_sort(
      models, {}, [&](const GpuModel& model) { return edit_distance(key, join(words_of(model.name), "")); });
  return join({std::string(models[0].name), std::string(models[1].name), std::string(models[2].name)}, ", ");
}

}  // namespace

MachineDriver parse_driver(std::string_view text) {
  std::string given = lowercase(trim(text));
  if (given.starts_with('r')) given.erase(0, 1);
  const auto cuda = CudaVersion::parse(given);
  if (const Release* release = cuda ? release_of(*cuda) : nullptr) {
    return {std::to_string(release->branch), release->branch, {}, release->cuda};
  }
  const auto version = DriverVersion::parse(given);
  const auto branch = version ? version : DriverVersion::parse(given + ".0");
  if (const Release* release = branch ? release_of_branch(branch->branch()) : nullptr)
    return {given, branch->branch(), version, release->cuda};
  throw WrongUse("--driver '" + std::string(text) + "' is no driver from " +
                 std::to_string(releases().front().branch) + " to " +
                 std::to_string(releases().back().branch) + ", nor a CUDA version from " +
                 releases().front().cuda.str() + " to " + releases().back().cuda.str() +
                 ". Write 535, 535.104.05 or 12.2");
}

MachineGpu parse_gpu(std::string_view text) {
  if (const auto arch = parse_capability(lowercase(trim(text)))) {
    if (std::ranges::count(architectures(), arch->number, &Architecture::number) > 0)
      return {Arch{arch->number}.str(), {arch->number}};
    throw WrongUse("--gpu '" + std::string(text) + "': no GPU from Kepler on has that compute capability");
  }
  const std::vector<std::string> words = words_of(text);
  if (const GpuModel* model = find_model(words))
    return {std::string(model->name), model->arch, model->takes_compat};
  throw WrongUse("--gpu '" + std::string(text) + "' is not a GPU that cudashim knows. The nearest are " +
                 nearest_models(join(words, "").substr(0, 64)) + "; a capability such as 8.6 works too");
}

std::optional<std::string> why_impossible(const Machine& machine) {
  const Release* release = release_of_branch(machine.driver.branch);
  if (!release) return std::nullopt;
  if (machine.gpu.arch < release->oldest_gpu) {
    const auto last = std::ranges::find_if(releases().rbegin(), releases().rend(), [&](const Release& r) {
      return r.oldest_gpu <= machine.gpu.arch;
    });
    return "the last driver for the " + machine.gpu.name + " is " + std::to_string(last->branch);
  }
  const Release* first = first_release_with(first_isa_with(machine.gpu.arch).value_or(PtxIsa{}));
  if (first && first->branch > release->branch)
    return "the " + machine.gpu.name + " needs driver " + std::to_string(first->branch) + " or later";
  return std::nullopt;
}

}  // namespace cudashim::cli
