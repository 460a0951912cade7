// Cures as edits to a project's own file, or as lines for an image's Dockerfile. Declared in advice.h.
#include <algorithm>

#include "loader/advice/advice.h"
#include "loader/support/text.h"

namespace cudashim {
namespace {

LineEdit dockerfile_line(std::string line) { return {"Dockerfile", true, std::move(line)}; }

// A file that pins every package also pins what the old build needed, such as its release of Triton.
bool is_pinned_for_old_build(const std::string& line, const PackageChange& change,
                             const std::vector<const Package*>& installed) {
  return contains(line, "==") && std::ranges::any_of(installed, [&](const Package* package) {
           const std::string bound = package->requirement_on(required_name(line));
           return std::ranges::count(change.removes, comparable_name(package->name)) > 0 &&
                  (contains(bound, "==") || contains(bound, "<"));
         });
}

}  // namespace

Cure as_project_edit(Cure cure, const ProjectFile& project, const std::vector<const Package*>& installed) {
  if (cure.kind != Cure::Kind::packages) return cure;
  cure.kind = Cure::Kind::by_hand;
  cure.command.clear();
  PackageChange& change = cure.change;
  const bool is_lock = project.format == ProjectFormat::uv_lock || project.format == ProjectFormat::pylock;
  if (is_lock && project.declared.empty() && project.elsewhere.empty()) {
    cure.text += fmt::format(": ask for {}{} in the file that {} was made from, and lock again",
                             join(change.installs, " and "),
                             change.index.empty() ? "" : " from " + change.index, project.path.string());
    return cure;
  }
  std::vector<std::string> dropped;
  const auto drop_from = [&](const std::vector<ProjectFile::Line>& lines) {
    const std::size_t before = dropped.size();
    for (const auto& [its_file, text] : lines) {
      const std::string name = required_name(text);
      if (std::ranges::count(change.removes, name) == 0 &&
          std::ranges::count(change.installs, name, required_name) == 0 &&
          !is_pinned_for_old_build(text, change, installed))
        continue;
      if (std::ranges::count(cure.edits, without_password(text), &LineEdit::line) == 0)
        cure.edits.push_back({its_file, false, without_password(text)});
      dropped.push_back(name);
    }
    return dropped.size() > before;
  };
  drop_from(project.declared);
  const bool is_elsewhere = drop_from(project.elsewhere);
  const bool has_source = std::ranges::find_first_of(dropped, project.with_source) != dropped.end();
  const Path file =
      is_elsewhere ? cure.edits.front().file
                   : (is_lock ? (project.declared.empty() ? project.elsewhere : project.declared).front().file
                              : project.path);
  for (const std::string& requirement : change.installs) cure.edits.push_back({file, true, requirement});
  if (is_elsewhere) cure.text += ", in each list that has the old one";
  if (has_source) cure.text += ", without the old one's entry in [tool.uv.sources]";
  if (project.format == ProjectFormat::uv_lock && !is_elsewhere && !has_source) {
    change.removes = dropped;
    // With a bare name, `uv add` would keep the version that the project asks for.
    for (std::string& requirement : change.installs)
      requirement += requirement == required_name(requirement) ? ">=0" : "";
    cure.command = command_for_uv_files(file.has_parent_path() ? file.parent_path() : ".", dropped, change);
  } else if (!change.index.empty() && (is_lock || project.format == ProjectFormat::pyproject)) {
    cure.text += ", with the index " + change.index + " added to your installer's settings";
  } else if (!change.index.empty()) {
    cure.edits.push_back({file, true, "--extra-index-url " + change.index});
  }
  const auto has_hash = [](const ProjectFile::Line& line) { return contains(line.text, "--hash"); };
  if (is_lock && cure.command.empty()) cure.text += ", and lock again";
  if (std::ranges::any_of(project.declared, has_hash))
    cure.text += ", in the file that this one was made from, and lock again";
  return cure;
}

Cure as_dockerfile_lines(Cure cure) {
  if (cure.compat) {
    // The command runs beside the Dockerfile, since few images have the conda that it needs.
    cure.text += ", and copy it into the image";
    cure.edits = {dockerfile_line("COPY cudashim-compat/ /usr/local/")};
  } else if (cure.kind == Cure::Kind::packages) {
    // Nobody is there to answer conda's question.
    const bool is_condas = contains(cure.command, "conda install ");
    cure.edits = {dockerfile_line("RUN " + std::exchange(cure.command, {}) + (is_condas ? " --yes" : ""))};
  }
  cure.kind = Cure::Kind::by_hand;
  return cure;
}

Cure cure_by_baking() {
  return {.text = "bake cudashim into the image, with its tarball beside the Dockerfile",
          .edits = {dockerfile_line("ADD cudashim-" CUDASHIM_VERSION "-linux-*.tar.gz /opt/"),
                    dockerfile_line("RUN /opt/cudashim-" CUDASHIM_VERSION "/bin/cudashim bake")}};
}

Cure cure_by_setting(const std::string& setting, bool is_for_image) {
  Cure cure{"set " + setting + ", so that cudashim uses the compat driver"};
  if (is_for_image) cure.edits = {dockerfile_line("ENV " + setting)};
  return cure;
}

Cure cure_for_refused_image() {
  return {.text = "turn off the runtime's check", .edits = {dockerfile_line("ENV NVIDIA_DISABLE_REQUIRE=1")}};
}

}  // namespace cudashim
