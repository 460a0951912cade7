// Advice about drivers and compat packages.
#include <cctype>

#include "loader/advice/advice.h"
#include "loader/node/compat.h"
#include "loader/support/text.h"

namespace cudashim {
namespace {

// The oldest branch that NVIDIA still maintains, unless that has dropped one of the GPUs.
const Release* driver_to_advise(const Release& first, const DriverSituation& situation) {
  const auto supports_gpus = [&](const Release* release) {
    return release &&
           std::ranges::all_of(situation.gpus, [&](Arch gpu) { return gpu >= release->oldest_gpu; });
  };
  for (const Release* release : {supported_release_with(first.cuda), &first}) {
    if (supports_gpus(release)) return release;
  }
  return nullptr;
}

}  // namespace

std::string in_words(const std::vector<Cure>& cures) {
  const auto with_command = [](const Cure& cure) {
    return cure.command.empty() ? cure.text : fmt::format("{}, with `{}`", cure.text, cure.command);
  };
  std::string text = join(mapped(cures, with_command), "; or ");
  if (text.empty()) return text;
  text.front() = static_cast<char>(toupper(text.front()));
  return text + '.';
}

std::vector<Cure> newer_driver_cures(const Release* first, const DriverSituation& situation) {
  if (!first) return {{"upgrade the driver"}};
  const auto& [branch, gpus, takes_compat, command, node_options] = situation;
  std::vector<Cure> cures;
  if (const Release* compat =
          branch && takes_compat ? compat_package_with(first->cuda, *branch, gpus) : nullptr) {
    const std::string argument = compat_install_argument(first->cuda, *branch, gpus);
    const std::string text =
        "install a newer driver library that needs no root, such as " + compat->compat_package();
    if (argument.empty()) {
      cures.push_back({fmt::format(
          "{} (download its .deb or .rpm file from {}, and give the file to `{} compat install --from`)",
          text, kCompatDownloads, command)});
    } else {
      cures.push_back(
          {text, fmt::format("{} compat install {}{}", command, argument, node_options), Cure::Kind::compat});
    }
  }
  if (const Release* driver = driver_to_advise(*first, situation))
    cures.push_back({fmt::format("upgrade the driver to {} or later", driver->branch)});
  return cures;
}

std::string needs_newer_driver(const Release* first, const DriverSituation& situation) {
  std::string cures = in_words(newer_driver_cures(first, situation));
  if (!first) return cures;
  return fmt::format(
      "It needs a driver for CUDA {} or later. {}", first->cuda.str(),
      cures.empty() ? "No such driver supports this GPU, so use a build for an older CUDA." : cures);
}

}  // namespace cudashim
