// An import counts as certain if it is at the top level of its file, or directly in a `try` whose handler
// raises again. One in a function, under an `if`, or in a `try` that goes on after a failure, is optional.
#include "tools/cudashim/predict/loading.h"

#include "loader/support/text.h"

namespace cudashim::cli {
namespace {

struct Statement {
  std::size_t indent = 0;
  // Without comments, strings and brackets, and on one line.
  std::string text;
};

std::vector<Statement> statements_of(std::string_view source) {
  std::vector<Statement> statements(1);
  int open_brackets = 0;
  for (std::size_t at = 0; at < source.size(); ++at) {
    const char next = source[at];
    Statement& last = statements.back();
    if (next == '#') {
      at = std::min(source.find('\n', at), source.size()) - 1;
    } else if (next == '"' || next == '\'') {
      const std::string quote(source.substr(at).starts_with(std::string(3, next)) ? 3 : 1, next);
      for (at += quote.size(); at < source.size() && !source.substr(at).starts_with(quote);)
        at += source[at] == '\\' ? 2 : 1;
      at += quote.size() - 1;
    } else if (next == '\\') {
      at = std::min(source.find('\n', at), source.size());
    } else if (contains("([{)]}", {&next, 1})) {
      open_brackets += contains("([{", {&next, 1}) ? 1 : -1;
      last.text += ' ';
    } else if (next == '\n' && open_brackets <= 0) {
      if (trim(last.text).empty()) statements.pop_back();
      statements.emplace_back();
    } else if (last.text.empty() && (next == ' ' || next == '\t')) {
      ++last.indent;
    } else {
      last.text += next;
    }
  }
  return statements;
}

// `block` starts with a `try:` at the top level.
bool raises_on_failure(std::span<const Statement> block) {
  bool is_in_handler = false;
  for (const auto& [indent, text] : block.subspan(1)) {
    if (indent == 0 && !text.starts_with("except") && !text.starts_with("finally")) break;
    is_in_handler |= text.starts_with("except");
    if (is_in_handler && (text.starts_with("raise ") || trim(text) == "raise")) return true;
  }
  // A `try` with only a `finally` catches nothing.
  return !is_in_handler;
}

// What an import statement may name, as paths without a suffix. `import a.b` imports a too.
std::vector<Path> modules_named_in(std::string_view statement, const Path& directory, const Path& site) {
  const std::size_t keyword = (' ' + std::string(statement)).find(" import ");
  const bool is_from = statement.starts_with("from ");
  if (keyword == std::string::npos || (keyword > 0 && !is_from)) return {};
  const std::string_view source = is_from ? trim(statement.substr(4, keyword - 4)) : "";
  Path start = source.starts_with('.') ? directory : site;
  for (std::size_t dots = 1; dots < source.size() && source[dots] == '.' && source[0] == '.'; ++dots)
    start = start.parent_path();
  std::vector<Path> modules;
  for (const std::string_view part : split(source, ".")) modules.push_back(start /= part);
  for (const std::string_view name : split(statement.substr(keyword + 6), ",")) {
    Path module = start;
    for (const std::string_view part : split(trim(name).substr(0, trim(name).find_first_of(" ;")), "."))
      modules.push_back(module /= part);
  }
  return modules;
}

}  // namespace

void LibraryLinks::add(const Contents& contents, std::optional<std::size_t> file) {
  if (contents.needed.empty() && !file) return;
  for (const std::string& name : std::set{contents.soname, contents.name.filename().string()})
    by_name_.emplace(name, libraries_.size());
  libraries_.push_back({contents.name, contents.needed, file, contents.is_extension});
}

std::vector<Extension> LibraryLinks::extensions_with_gpu_code() const {
  std::vector<Extension> extensions;
  for (std::size_t first = 0; first < libraries_.size(); ++first) {
    if (!libraries_[first].is_extension) continue;
    Extension extension{libraries_[first].path, {}};
    std::set<std::size_t> seen{first};
    for (std::vector<std::size_t> pending{first}; !pending.empty();) {
      const Library& library = libraries_[pending.back()];
      pending.pop_back();
      if (library.file) extension.files.push_back(*library.file);
      for (const std::string& name : library.needed) {
        for (auto [entry, end] = by_name_.equal_range(name); entry != end; ++entry) {
          if (seen.insert(entry->second).second) pending.push_back(entry->second);
        }
      }
    }
    if (!extension.files.empty()) extensions.push_back(std::move(extension));
  }
  return extensions;
}

void PythonImports::read_module(const Path& module, const Path& top) {
  if (std::exchange(is_always_imported_[module], true)) return;
  const Path file =
      is_present(module / "__init__.py") ? module / "__init__.py" : Path(module.native() + ".py");
  const std::vector<Statement> statements = statements_of(read_file(file).value_or(""));
  // The indent of the statements that always run; 0 outside a `try` that raises again.
  std::size_t certain_indent = 0;
  for (std::size_t index = 0; index < statements.size(); ++index) {
    const auto& [indent, text] = statements[index];
    if (indent == 0) {
      const bool is_strict_try = trim(text) == "try:" && index + 1 < statements.size() &&
                                 raises_on_failure(std::span(statements).subspan(index));
      certain_indent = is_strict_try ? statements[index + 1].indent : 0;
    }
    for (const Path& named : modules_named_in(text, file.parent_path(), top.parent_path())) {
      if (!named.native().starts_with(top.native() + '/')) continue;
      is_always_imported_.try_emplace(named, false);
      if (indent == 0 || indent == certain_indent) read_module(named, top);
    }
  }
}

Loading PythonImports::loading_of(const Path& extension) {
  const Path path = std::filesystem::absolute(extension).lexically_normal();
  Path top;
  for (Path above = path.parent_path(); above.has_relative_path() && !above.native().ends_with("-packages");
       above = above.parent_path()) {
    if (is_present(above / "__init__.py")) top = above;
  }
  if (!top.empty()) read_module(top, top);
  const std::string name = path.filename();
  const auto found = is_always_imported_.find(path.parent_path() / name.substr(0, name.find('.')));
  if (found == is_always_imported_.end()) return Loading::with_extension;
  return found->second ? Loading::at_import : Loading::perhaps;
}

}  // namespace cudashim::cli
