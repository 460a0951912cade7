// Reads just enough of pip's format to tell which lines would lead to a build.
#include "tools/cudashim/projects/requirements.h"

#include "loader/support/host.h"
#include "loader/support/text.h"
#include "tools/cudashim/support/saved_text.h"

namespace cudashim::cli {
namespace {

struct NumberedLine {
  std::size_t number;
  std::string text;
};

// Joins continued lines, and drops comments.
std::vector<NumberedLine> logical_lines(std::string_view text) {
  std::vector<NumberedLine> lines;
  bool continues = false;
  std::size_t number = 0;
  for (const std::string_view line : lines_of(text)) {
    if (++number; !continues) lines.push_back({number, ""});
    const bool is_comment = trim(line).starts_with('#');
    continues = line.ends_with('\\') && !is_comment;
    if (!is_comment) lines.back().text += line.substr(0, line.size() - continues);
  }
  for (NumberedLine& line : lines)
    line.text = trim(line.text.substr(0, std::min(line.text.find(" #"), line.text.find("\t#"))));
  std::erase_if(lines, [](const NumberedLine& line) { return line.text.empty(); });
  return lines;
}

// With ${NAME} replaced, as the installer will do it.
std::string with_variables(std::string line) {
  for (std::size_t at = 0; (at = line.find("${", at)) != std::string::npos; ++at) {
    const std::size_t length = line.find('}', at) - at;
    const auto value = environment(line.substr(at + 2, length - 2).c_str());
    if (!value) continue;
    line.replace(at, length + 1, *value);
    at += value->size() - 1;
  }
  return line;
}

// The value of an option in any of its spellings: `-r x`, `-rx`, `--requirement x` and `--requirement=x`.
std::optional<std::string> value_of(std::string_view line, std::string_view letter, std::string_view name) {
  const std::string_view word = line.substr(0, line.find_first_of(" \t="));
  const bool is_short = !letter.empty() && line.starts_with(letter);
  if (!is_short && word != name) return std::nullopt;
  std::string value(trim(line.substr(std::min(line.size(), is_short ? letter.size() : word.size() + 1))));
  std::erase_if(value, [](char c) { return c == '"' || c == '\''; });
  return value;
}

// pip accepts any start of an option's name that is not also the start of another's.
bool has_option(std::string_view line, std::string_view shortest) {
  return std::ranges::any_of(split(line, " \t"),
                             [&](std::string_view word) { return word.starts_with(shortest); });
}

// Why following this line might run a package's code; nothing if it can only lead to a wheel.
std::optional<std::string> why_unsafe(std::string_view line) {
  if (has_option(line, "-e") || has_option(line, "--ed")) return "an editable package must be built";
  if (has_option(line, "--no-b")) return "it asks for a build from source";
  if (line.starts_with('-')) return std::nullopt;
  // Without its markers, hashes and extras.
  std::string what = lowercase(trim(line.substr(0, std::min(line.find(';'), line.find(" --")))));
  for (const std::string_view system : {"git+", "hg+", "svn+", "bzr+"}) {
    if (contains(what, system) && contains(what, ":")) return "a version control checkout must be built";
  }
  what.resize(std::min(what.size(), what.find_first_of("#?")));
  if (what.ends_with(']')) what.resize(std::min(what.size(), what.rfind('[')));
  if (what.ends_with(".whl")) return std::nullopt;
  for (const std::string_view ending :
       {".zip", ".tar", ".gz", ".tgz", ".bz2", ".tbz", ".xz", ".txz", ".lz", ".tlz", ".lzma"}) {
    if (what.ends_with(ending)) return "a source archive must be built";
  }
  if (what.starts_with('.') || what.find_first_of("/@") != std::string::npos)
    return "a directory or a link to source code must be built";
  return std::nullopt;
}

class RequirementFilter {
 public:
  explicit RequirementFilter(ProjectContents& contents) : contents_(contents) {}

  void add_file(const Path& file, bool is_constraint) {
    if (!seen_.emplace(real_path(file), is_constraint).second) return;
    try {
      for (const auto& [number, text] : logical_lines(read_saved_text(file)))
        add_line({file, text}, fmt::format("{}:{}", file.string(), number), is_constraint);
    } catch (const std::runtime_error& problem) {
      contents_.unread.emplace_back(file, problem.what());
    }
  }

  void add_line(const ProjectFile::Line& line, const std::string& place, bool is_constraint) {
    const std::string text = with_variables(line.text);
    const auto included = value_of(text, "-r", "--requirement");
    const auto constraining = value_of(text, "-c", "--constraint");
    // A URL is shown and passed on as it is written, since its variables may hold a password. Elsewhere, uv
    // would not replace them.
    const ProjectFile::Line for_installer{line.file, contains(text, "://") ? line.text : text};
    const std::string other_file = location_of(included.value_or(constraining.value_or("")));
    if (contains(other_file, "://")) {
      // The installer fetches that file. Its guard then stops any build.
      list.requirements.push_back(line);
    } else if (included || constraining) {
      add_file(line.file.parent_path() / other_file, constraining.has_value());
    } else if (const auto why = why_unsafe(text)) {
      withhold(line.text, place, *why);
    } else if (text.starts_with('-')) {
      add_options(line.text, line.file.parent_path());
    } else if (is_constraint) {
      list.constraints.push_back(for_installer.text);
      contents_.file.declared.push_back(line);
    } else {
      list.requirements.push_back(for_installer);
      contents_.file.declared.push_back(line);
    }
  }

  RequirementList list;

 private:
  void withhold(const std::string& line, const std::string& place, const std::string& why) {
    const Requirement requirement = Requirement::parse(line);
    if (marker_holds(requirement.marker, contents_.python) == false) return;
    contents_.unread.emplace_back(place, fmt::format("only the line `{}` was skipped: {}. To check it, build "
                                                     "a wheel of it, and give that to `cudashim check`",
                                                     line, why));
    // Where another package requires it by name, the index's build would be judged in its place.
    if (trim(std::string_view(line).substr(requirement.name.size())).starts_with('@') &&
        !contains(requirement.name, ":"))
      list.withheld.emplace_back(requirement.name, "");
  }

  // The installer reads a copy of the file, so a --find-links path that is relative to the original is made
  // absolute.
  void add_options(std::string_view line, const Path& directory) {
    while (!line.empty()) {
      const std::string_view option = line.substr(0, line.find(" -"));
      line = trim(line.substr(option.size()));
      const auto links = value_of(with_variables(std::string(option)), "-f", "--find-links");
      const bool is_beside = links && is_present(directory / *links);
      list.options.push_back(
          is_beside ? "--find-links " + shell_word(std::filesystem::absolute(directory / *links).native())
                    : std::string(option));
    }
  }

  ProjectContents& contents_;
  std::set<std::pair<Path, bool>> seen_;
};

}  // namespace

RequirementList filter_requirements_file(const Path& file, ProjectContents& contents) {
  RequirementFilter filter(contents);
  filter.add_file(file, false);
  return std::move(filter.list);
}

RequirementList filter_requirements(const std::vector<ProjectFile::Line>& lines, ProjectContents& contents) {
  RequirementFilter filter(contents);
  for (const ProjectFile::Line& line : lines) filter.add_line(line, line.file, false);
  return std::move(filter.list);
}

}  // namespace cudashim::cli
