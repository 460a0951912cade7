// Reads conda's environment.yml, and asks the user's conda what it would install. The file's pip section is
// then resolved like a requirements file. conda itself never gets the file, since it would run pip on that
// section.
#include <yaml.h>

#include <iostream>
#include <memory>
#include <nlohmann/json.hpp>

#include "loader/advice/advice.h"
#include "loader/support/host.h"
#include "loader/support/text.h"
#include "tools/cudashim/projects/python_installer.h"
#include "tools/cudashim/support/conda.h"
#include "tools/cudashim/support/json_values.h"
#include "tools/cudashim/support/saved_text.h"
#include "tools/cudashim/support/temporary.h"

namespace cudashim::cli {
namespace {

using nlohmann::json;

// `budget` ends a file whose aliases refer to themselves, or multiply.
json yaml_node_as_json(yaml_document_t& document, int index, int& budget) {
  const yaml_node_t* node = yaml_document_get_node(&document, index);
  if (--budget < 0) throw std::runtime_error("it has more than 5,000 entries, which is cudashim's limit");
  json value;
  if (!node) return value;
  if (node->type == YAML_SCALAR_NODE) return reinterpret_cast<const char*>(node->data.scalar.value);
  if (node->type == YAML_SEQUENCE_NODE) {
    for (const auto* item = node->data.sequence.items.start; item != node->data.sequence.items.top; ++item)
      value.push_back(yaml_node_as_json(document, *item, budget));
    return value;
  }
  for (const auto* pair = node->data.mapping.pairs.start; pair != node->data.mapping.pairs.top; ++pair) {
    const std::string key = lowercase(yaml_node_as_json(document, pair->key, budget).get<std::string>());
    const json item = yaml_node_as_json(document, pair->value, budget);
    if (!item.is_string() || !item.get<std::string>().empty()) value[key] = item;
  }
  return value;
}

json read_yaml_file(const Path& path) {
  const std::string text = read_saved_text(path);
  yaml_parser_t parser;
  yaml_parser_initialize(&parser);
  const std::unique_ptr<yaml_parser_t, void (*)(yaml_parser_t*)> parser_owner(&parser, yaml_parser_delete);
  yaml_parser_set_input_string(&parser, reinterpret_cast<const unsigned char*>(text.data()), text.size());
  yaml_document_t document;
  if (!yaml_parser_load(&parser, &document))
    throw std::runtime_error(fmt::format("line {} is not valid YAML ({})", parser.problem_mark.line + 1,
                                         parser.problem ? parser.problem : "out of memory"));
  const std::unique_ptr<yaml_document_t, void (*)(yaml_document_t*)> document_owner(&document,
                                                                                    yaml_document_delete);
  int budget = 5000;
  return yaml_node_as_json(document, 1, budget);
}

struct CondaSolver {
  // Null if conda fails.
  json create(const std::vector<std::string>& specs, const std::vector<std::string>& flags) const {
    // With an empty package cache, conda lists every package among those to fetch, with its URL and hash.
    const ScopedVariable cache("CONDA_PKGS_DIRS", request.scratch / "pkgs");
    const ScopedVariable platform("CONDA_SUBDIR",
                                  request.python.processor == "aarch64" ? "linux-aarch64" : "linux-64");
    const ScopedVariable driver("CONDA_OVERRIDE_CUDA",
                                environment("CONDA_OVERRIDE_CUDA").value_or(driver_cuda));
    std::vector<std::string> words{"create",  "--yes",    "--json",
                                   "--quiet", "--prefix", request.scratch / "prefix"};
    for (const auto& more : {channel_options, flags, specs})
      words.insert(words.end(), more.begin(), more.end());
    const bool has_worked = run_conda(words, request.scratch, request.scratch / "conda.json");
    json answer = json::parse(read_file(request.scratch / "conda.json", std::size_t{64} << 20).value_or(""),
                              nullptr, false);
    if (has_worked && answer.is_object()) return answer;
    // With --json, conda and mamba write the reason to standard output.
    for (const char* field : {"/message", "/solver_problems/0"}) {
      for (const std::string text = text_at(answer, field); const std::string_view line : lines_of(text))
        std::cerr << printable(line) << '\n';
    }
    return {};
  }

  std::vector<WantedPackage> solve(const std::vector<std::string>& specs) {
    json answer = create(specs, {"--dry-run"});
    // If the environment needs a newer driver than the node's, conda refuses it. The verdict says more than
    // that.
    const std::string newest = releases().back().cuda.str();
    if (answer.is_null() && std::exchange(driver_cuda, newest) != newest)
      answer = create(specs, {"--dry-run"});
    if (answer.is_null())
      throw std::runtime_error("conda cannot make this environment; see its message above");
    return mapped(value_at(answer, "/actions/FETCH"), [](const json& record) {
      const std::string name = record.at("name");
      const std::string version = record.at("version");
      const std::string hash = text_at(record, "/sha256");
      return WantedPackage{name, version, record.at("url"), hash.empty() ? "" : "sha256=" + hash,
                           fmt::format("{}=={}={}", name, version, text_at(record, "/build"))};
    });
  }

  // --download-only links nothing, so no package's script runs.
  std::vector<FetchedPackage> fetch(const std::vector<WantedPackage>& packages) const {
    create(mapped(packages, &WantedPackage::conda_spec), {"--no-deps", "--download-only"});
    std::map<std::string, Path> archives;
    for (auto entry = std::filesystem::recursive_directory_iterator(request.scratch / "pkgs");
         entry != end(entry); ++entry) {
      if (is_present(entry->path() / "info/index.json")) entry.disable_recursion_pending();
      archives[entry->path().filename()] = entry->path();
    }
    return mapped(packages, [&](const WantedPackage& package) {
      return archives.contains(package.file_name())
                 ? FetchedPackage{archives.at(package.file_name())}
                 : FetchedPackage{{}, "it could not be downloaded; see conda's message above"};
    });
  }

  const ProjectRequest& request;
  std::string driver_cuda;
  std::vector<std::string> channel_options;
};

// pip would find conda's frameworks installed, and would not fetch its own builds of them.
void withhold_condas_frameworks(const std::vector<WantedPackage>& packages, RequirementList& list) {
  for (const WantedPackage& package : packages) {
    const std::string name = package.name == "pytorch" ? "torch" : package.name;
    const auto is_it = [&](const ProjectFile::Line& line) { return required_name(line.text) == name; };
    if (project_of({Package::Manager::conda, name, {}, {}, false, {}}) &&
        std::ranges::none_of(list.requirements, is_it))
      list.withheld.emplace_back(name, package.version);
  }
}

}  // namespace

void read_conda_environment(const ProjectRequest& request, ProjectContents& contents) {
  const Path path = contents.file.path;
  const json document = read_yaml_file(path);
  if (!value_at(document, "/dependencies").is_array())
    throw std::runtime_error("it has no list named `dependencies`");
  if (!conda_program())
    throw std::runtime_error("micromamba, mamba or conda is needed to resolve it, but none is on the PATH");
  CondaSolver solver{request, request.driver_cuda, {}};
  for (const std::string channel : value_at(document, "/channels"))
    solver.channel_options.push_back(channel == "nodefaults" ? "--override-channels"
                                                             : "--channel=" + channel);
  std::vector<std::string> specs;
  std::vector<ProjectFile::Line> for_pip;
  for (const json& entry : document.at("dependencies")) {
    if (entry.contains("pip")) {
      for (const std::string text : entry.at("pip")) for_pip.push_back({path, text});
      continue;
    }
    if (entry.is_null() || entry.contains("sel(win)") || entry.contains("sel(osx)")) continue;
    const json& for_linux =
        entry.is_object() ? entry.value("sel(linux)", entry.value("sel(unix)", entry)) : entry;
    const std::string spec = for_linux.is_string() ? for_linux.get<std::string>() : entry.dump();
    // conda would take it for an option, or would install that file without asking the solver.
    if (!for_linux.is_string() || spec.starts_with('-') || spec.ends_with(".conda") ||
        spec.ends_with(".tar.bz2")) {
      contents.unread.emplace_back(
          path, "only the entry `" + spec + "` was skipped: it is not the name of a package");
      continue;
    }
    specs.push_back(spec);
    contents.file.declared.push_back({path, spec});
  }
  if (!request.python.version.empty()) specs.push_back("python=" + request.python.version);
  std::filesystem::create_directory(request.scratch / "pkgs");
  if (!specs.empty()) contents.packages = solver.solve(specs);
  contents.fetch_conda_packages = [solver](const std::vector<WantedPackage>& packages) {
    return solver.fetch(packages);
  };

  const auto python = std::ranges::find(contents.packages, "python", &WantedPackage::name);
  if (python != contents.packages.end()) contents.python.version = python->version;
  RequirementList list = filter_requirements(for_pip, contents);
  withhold_condas_frameworks(contents.packages, list);
  try {
    resolve_requirements(std::move(list), request, contents);
  } catch (const std::runtime_error& problem) {
    contents.unread.emplace_back(path / "pip", problem.what());
  }
}

}  // namespace cudashim::cli
