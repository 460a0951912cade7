// Advice about drivers and compat packages.
#include <cctype>

#include "loader/advice/advice.h"
#include "loader/node/compat.h"
#include "loader/support/text.h"

namespace cudashim {
namespace {

// No supported branch has Kepler, and the latest have dropped more.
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

const Release* compat_to_advise(const Release& first, const DriverSituation& situation) {
  if (!situation.takes_compat) return nullptr;
  return situation.branch ? compat_package_with(first.cuda, *situation.branch, situation.gpus)
                          : driver_to_advise(first, situation);
}

}  // namespace

std::string in_words(const std::vector<Cure>& cures) {
  std::string text = join(mapped(cures,
                                 [](const Cure& cure) {
                                   return cure.command.empty()
                                              ? cure.text
                                              : fmt::format("{}, with `{}`", cure.text, cure.command);
                                 }),
                          "; or ");
  if (text.empty()) return text;
  text.front() = static_cast<char>(toupper(text.front()));
  return text + '.';
}

std::vector<Cure> newer_driver_cures(const Release* first, const DriverSituation& situation) {
  if (!first) return {{"upgrade the driver"}};
  std::vector<Cure> cures;
  if (const Release* compat = situation.branch ? compat_to_advise(*first, situation) : nullptr) {
    cures.push_back({"get a package such as " + compat->compat_package(),
                     fmt::format("{} compat install {}{}", situation.command,
                                 compat_install_argument(first->cuda, *situation.branch, situation.gpus),
                                 situation.node_options)});
  }
  if (const Release* driver = driver_to_advise(*first, situation))
    cures.push_back({fmt::format("upgrade the driver to {} or later", driver->branch)});
  return cures;
}

std::string needs_newer_driver(const Release* first, const DriverSituation& situation) {
  if (!first) return "It needs a newer driver.";
  const Release* driver = driver_to_advise(*first, situation);
  const Release* compat = compat_to_advise(*first, situation);
  return "It needs a driver for CUDA " + first->cuda.str() + " or later" +
         (driver ? fmt::format(", such as {}", driver->branch) : ", and none of those supports this GPU") +
         (compat ? ", or " + compat->compat_package() : "") + '.';
}

}  // namespace cudashim
