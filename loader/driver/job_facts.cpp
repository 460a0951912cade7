// The script is found by Python's own rules for its options, and a file's package by searching the text of
// pip's and conda's records.
#include "loader/driver/job_facts.h"

#include "loader/environment/environment.h"
#include "loader/environment/packages.h"
#include "loader/node/host_state.h"
#include "loader/support/text.h"

namespace cudashim {
namespace {

// Empty for `python -c CODE` and for a script on standard input.
std::string script_in(const std::vector<std::string>& command) {
  for (std::size_t index = 1; index < command.size(); ++index) {
    const std::string& word = command[index];
    std::string next = index + 1 < command.size() ? command[index + 1] : "";
    if (!word.starts_with('-')) return word;
    if (word == "--") return next;
    if (word == "--check-hash-based-pycs") ++index;
    if (word == "-") break;
    // Letters may be joined, as in `-um NAME`. These four take a value.
    const std::size_t letter = word.starts_with("--") ? std::string::npos : word.find_first_of("cmWX");
    if (letter == std::string::npos) continue;
    const bool has_value = letter + 1 < word.size();
    if (word[letter] == 'c') break;
    if (word[letter] == 'm') return has_value ? word.substr(letter + 1) : next;
    index += !has_value;
  }
  return "";
}

// The name of the record in `directory` that has this text. Those named like `likeliest` are searched first.
std::string record_with(const std::string& text, const Path& directory, std::string_view suffix,
                        const std::string& likeliest) {
  std::vector<std::string> names = list_directory(directory);
  std::ranges::partition(names, [&](const std::string& name) { return name.starts_with(likeliest); });
  for (const std::string& name : names) {
    const Path record = suffix == ".json" ? directory / name : directory / name / "RECORD";
    if (name.ends_with(suffix) && find_in_file(open_regular(record.c_str()), text))
      return name.substr(0, name.size() - suffix.size());
  }
  return "";
}

// "NAME-VERSION"; empty if no record lists the file. What conda has installed may have pip's records too.
// find_owners reads every record of an environment, which is too much for one file inside a running job.
std::string owner_of(const Path& file) {
  for (Path above = file.parent_path(); above.has_relative_path(); above = above.parent_path()) {
    if (!is_conda_prefix(above)) continue;
    // conda's record is named NAME-VERSION-BUILD.
    const std::string record = record_with('"' + file.lexically_relative(above).string() + '"',
                                           above / "conda-meta", ".json", "lib");
    if (!record.empty()) return record.substr(0, record.rfind('-'));
  }
  const Path site = site_of(file);
  const Path name = file.lexically_relative(site);
  return site.empty() ? "" : record_with(name.string() + ',', site, ".dist-info", *name.begin());
}

}  // namespace

void add_hardware(const Node& node, std::vector<Gpu> gpus, JobFacts& facts) {
  if (node.kernel) facts.driver = node.kernel->str();
  if (gpus.empty()) gpus = gpus_by_name(node);
  std::vector<std::string> names, archs;
  const auto add_once = [](std::vector<std::string>& list, const std::string& text) {
    if (!text.empty() && std::ranges::count(list, text) == 0) list.push_back(text);
  };
  for (const Gpu& gpu : gpus) {
    add_once(names, gpu.name);
    if (gpu.arch.number > 0) add_once(archs, gpu.arch.str());
  }
  facts.gpu = join(names, ", ");
  facts.arch = join(archs, ", ");
}

void add_python(const Path& program, const std::vector<std::string>& command, JobFacts& facts) {
  const std::string name = real_path(program).filename();
  const std::string_view plain = std::string_view(name).substr(0, name.find_first_of("0123456789"));
  if (plain != "python" && plain != "platform-python" && plain != "pypy") return;
  facts.python_environment = real_path(program.parent_path()).parent_path();
  facts.script = script_in(command);
}

void add_package(const Path& file, JobFacts& facts) {
  // A package's files may be links into a cache, so the last link is not followed.
  const std::string owner =
      !file.has_parent_path() ? "" : owner_of(real_path(file.parent_path()) / file.filename());
  const std::size_t dash = owner.rfind('-');
  if (dash == std::string::npos) return;
  facts.package = comparable_name(owner.substr(0, dash));
  facts.package_version = owner.substr(dash + 1);
}

}  // namespace cudashim
