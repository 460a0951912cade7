// Advice about drivers and compat packages.
#include <cctype>

#include "loader/advice/advice.h"
#include "loader/node/compat.h"
#include "loader/support/text.h"

namespace cudashim {

const Release* driver_to_advise(const Release& first, const std::vector<Arch>& gpus) {
  const auto supports_gpus = [&](const Release* release) {
    return release && std::ranges::all_of(gpus, [&](Arch gpu) { return gpu >= release->oldest_gpu; });
  };
  for (const Release* release : {supported_release_with(first.cuda), &first}) {
    if (supports_gpus(release)) return release;
  }
  return nullptr;
}

std::string in_words(const std::vector<Cure>& cures) {
  const auto with_command = [](const Cure& cure) {
    std::string text =
        cure.command.empty() ? cure.text : fmt::format("{}, with `{}`", cure.text, cure.command);
    const auto edit_in_words = [](const LineEdit& edit) {
      return fmt::format("{} `{}` {} {}", edit.is_added ? "add" : "remove", edit.line,
                         edit.is_added ? "to" : "from", edit.file.string());
    };
    return cure.edits.empty() ? text
                              : fmt::format("{} ({})", text, join(mapped(cure.edits, edit_in_words), ", "));
  };
  std::string text = join(mapped(cures, with_command), "; or ");
  if (text.empty()) return text;
  text.front() = static_cast<char>(toupper(text.front()));
  return text + '.';
}

Cure compat_cure(const Release& package, const std::string& version, const DriverSituation& situation) {
  Cure cure{.text = "install a newer driver library that needs no root, such as " + package.compat_package(),
            .compat = &package};
  if (package.is_on_conda_forge()) {
    cure.command = fmt::format("{} compat install {}{}", situation.command, version, situation.node_options);
    cure.kind = Cure::Kind::compat;
  } else {
    cure.text += fmt::format(
        " (download its .deb or .rpm file from {}, and give the file to `{} compat install{} --from`)",
        kCompatDownloads, situation.command, situation.node_options);
  }
  return cure;
}

std::vector<Cure> newer_driver_cures(const Release* first, const DriverSituation& situation) {
  if (!first) return {{"upgrade the driver"}};
  std::vector<Cure> cures;
  if (situation.branch && situation.takes_compat) {
    if (const Release* compat = compat_package_with(first->cuda, *situation.branch, situation.gpus))
      cures.push_back(compat_cure(*compat, std::to_string(compat->cuda.major), situation));
  }
  if (const Release* driver = driver_to_advise(*first, situation.gpus))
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
