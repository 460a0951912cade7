// Splits a name into words, drops those that never change the compute capability, and looks the rest up in
// tables/gpus.cpp. Suggestions for an unknown name go by edit distance.
#include "loader/node/gpu_names.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "loader/support/text.h"
#include "tables/architectures.h"

namespace cudashim {
namespace {

using Words = std::vector<std::string>;

// Brands, boards and variants, none of which changes the compute capability.
constexpr std::string_view kIdleWords =
    " nvidia tesla geforce quadro grid pcie pci sxm nvl hgx dgxs fhhl ls n sff gpu laptop mobile notebook"
    " embedded with max q maxq design generation gen ti super boost oem le edition server workstation active"
    " passive mig gb superchip agx nx nvgpu developer kit collectors dc ";

bool is_digit(char c) { return c >= '0' && c <= '9'; }

// "NVIDIA GeForce RTX-4090" -> rtx, 4090
Words telling_words(std::string_view name) {
  const std::string lower = lowercase(name);
  Words words;
  for (std::string_view word : split(lower, " \t-_.()[]")) {
    for (const std::string_view variant : {"ti", "super"}) {
      const bool is_glued_on = word.size() > variant.size() && word.ends_with(variant) &&
                               is_digit(word[word.size() - variant.size() - 1]);
      if (is_glued_on) word.remove_suffix(variant.size());
    }
    if (!contains(kIdleWords, ' ' + std::string(word) + ' ')) words.emplace_back(word);
  }
  return words;
}

std::vector<GpuModel> all_models() {
  std::vector<GpuModel> models;
  for (const GpuModels& row : gpu_models()) {
    for (const std::string_view name : split(row.names, ","))
      models.push_back({std::string(name), row.arch, row.market == Market::professional});
  }
  return models;
}

std::string key_of(std::string_view name) { return join(telling_words(name), ""); }

// People leave out "RTX" and "GTX". Without it, a workstation's bare number could be of any generation.
const GpuModel* model_called(const std::string& key, const std::vector<GpuModel>& models) {
  for (const std::string series : {"", "rtx", "gtx"}) {
    for (const GpuModel& model : models) {
      const bool is_a_guess = !series.empty() && model.takes_compat && std::ranges::all_of(key, is_digit);
      if (!is_a_guess && key_of(model.name) == series + key) return &model;
    }
  }
  return nullptr;
}

// A vGPU is named after its board, with letters for the board's variant, and then a profile: H100XM-80C.
// Those for games have "RTX" or "GTX" in front.
Words without_vgpu_letters(Words words, const std::vector<GpuModel>& models) {
  for (std::size_t index = 0; index < words.size(); ++index) {
    const std::string board = words[index].substr(0, words[index].find_last_of("0123456789") + 1);
    const GpuModel* model = board.empty() || is_digit(board.front()) ? nullptr : model_called(board, models);
    const bool is_variant = contains("  d dx l p x xl xm xs ", ' ' + words[index].substr(board.size()) + ' ');
    if (!model || !model->takes_compat || model->arch.number < 70 || !is_variant) continue;
    if (!model_called(words[index], models)) words[index] = board;
    if (index == 1 && contains(" rtx gtx ", ' ' + words[0] + ' ') && !contains(model->name, " "))
      return {words.begin() + 1, words.end()};
  }
  return words;
}

// Sizes and board numbers have digits: 80GB, SXM4, PG509.
// A datacenter chip's name is never used again, so it may have any word after it but another family's or
// series'.
bool is_harmless(const std::string& word, const GpuModel& model) {
  const bool has_own_name = model.takes_compat && model.arch.number >= 70 && !contains(model.name, " ") &&
                            std::ranges::any_of(model.name, is_digit);
  const auto is_its_generation = [&](const Architecture& other) {
    return word == generation_of({other.number});
  };
  if (has_own_name && !contains(" rtx gtx pro titan ", ' ' + word + ' ') &&
      std::ranges::none_of(architectures(), is_its_generation))
    return true;
  return std::ranges::any_of(word, is_digit) || word == generation_of(model.arch) || word == "jetson" ||
         word == "dgx" || (model.name == "Orin" && word == "nano");
}

// NVIDIA used the bare numbers for Turing, and these words only with later boards.
bool is_contradicted(const GpuModel& model, std::string_view name) {
  const std::string lower = lowercase(name);
  if (model.name == "Titan X") return contains(lower, "geforce");
  const bool is_bare_number = model.arch.number == 75 && model.takes_compat && model.name.starts_with("RTX");
  return is_bare_number &&
         (contains(lower, "sff") || contains(lower, "edition") || contains(lower, "generation"));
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

// Of the workstation boards, NVIDIA supports compat drivers only on the larger RTX ones, which are also sold
// for servers.
bool is_for_desks(const GpuModel& model) {
  const std::size_t digits = std::min(model.name.find_first_of("0123456789"), model.name.size());
  const long number = strtol(model.name.c_str() + digits, nullptr, 10);
  if (model.name.starts_with("RTX")) return number < 4000;
  return digits == 1 && contains("KMPT", model.name.substr(0, 1)) && number >= 400 && model.name != "K520";
}

constexpr std::size_t kLongestName = 96;

}  // namespace

// The longest run of words that names a model wins: "RTX 4000 Ada" is no "RTX 4000".
std::optional<GpuModel> find_gpu_model(std::string_view name) {
  if (name.size() > kLongestName) return std::nullopt;
  const std::vector<GpuModel> models = all_models();
  const Words words = without_vgpu_letters(telling_words(name), models);
  for (std::ptrdiff_t length = std::ssize(words); length > 0; --length) {
    for (auto first = words.begin(); words.end() - first >= length; ++first) {
      const GpuModel* model = model_called(join({first, first + length}, ""), models);
      if (!model || is_contradicted(*model, name)) continue;
      const auto fits = [&](const std::string& word) {
        const GpuModel* other = model_called(word, models);
        return is_harmless(word, *model) && (!other || other->arch == model->arch);
      };
      if (std::all_of(words.begin(), first, fits) && std::all_of(first + length, words.end(), fits))
        return *model;
    }
  }
  return std::nullopt;
}

bool comes_with_arm(const GpuModel& model) {
  // The G is for Grace.
  const auto starts_name = [&](std::string_view start) { return model.name.starts_with(start); };
  return is_tegra(model.arch) || std::ranges::any_of(std::array{"GH", "GB", "DGX Spark"}, starts_name);
}

bool takes_compat(std::string_view name) {
  const std::string lower = lowercase(name);
  if (contains(lower, "geforce") || contains(lower, "titan")) return false;
  if (contains(lower, "laptop") || contains(lower, "mobile")) return false;
  const auto model = find_gpu_model(name);
  return !model || (model->takes_compat && !is_for_desks(*model));
}

std::vector<std::string> similar_gpu_names(std::string_view name, std::size_t count) {
  const std::string key = key_of(name.substr(0, kLongestName));
  std::vector<std::pair<std::size_t, std::string>> ranked;
  for (GpuModel& model : all_models()) {
    const std::size_t distance = edit_distance(key, key_of(model.name));
    ranked.emplace_back(distance, std::move(model.name));
  }
  std::ranges::stable_sort(ranked, {}, [](const auto& entry) { return entry.first; });
  std::vector<std::string> names(count);
  for (std::size_t index = 0; index < count; ++index) names[index] = ranked.at(index).second;
  return names;
}

}  // namespace cudashim
