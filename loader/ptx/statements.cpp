// Finds where each statement ends, with one token of lookahead. Most end at a semicolon; labels, function
// headings, `.section` and directives such as `.loc` do not.
#include "loader/ptx/statements.h"

#include <utility>

namespace cudashim {

void PtxStatements::take() { tokens_.push_back(std::exchange(ahead_, lexer_.next())); }

void PtxStatements::read_through(std::string_view closer) {
  while (tokens_.back() != closer && !ahead_.empty()) take();
}

// For the directives that have no semicolon. A line's end means nothing in PTX.
void PtxStatements::read_arguments() {
  while (!ahead_.empty()) {
    const std::string_view last = tokens_.back();
    const bool is_awaited = last == "," || last == ".target" || last == "function_name";
    const bool is_literal = is_number(ahead_) || ahead_.starts_with('"');
    if (!is_awaited && !is_literal && ahead_ != "," && ahead_ != "+") return;
    take();
  }
}

// Up to the semicolon, or to where a function's body or the pragmas in its heading begin.
void PtxStatements::read_declaration() {
  while (!ahead_.empty() && tokens_.back() != ";" && ahead_ != "{" && ahead_ != ".pragma") {
    take();
    if (tokens_.back() == "=") read_through(";");
  }
}

std::optional<PtxStatement> PtxStatements::next() {
  using enum PtxStatement::Kind;
  while (!ahead_.empty()) {
    tokens_.clear();
    take();
    const std::string_view first = tokens_.front();
    if (first == "{") return PtxStatement{block_start, tokens_};
    if (first == "}") return PtxStatement{block_end, tokens_};
    if (first == ";" || first == ":") continue;
    if (ahead_ == ":") return PtxStatement{label, tokens_};
    if (!first.starts_with('.')) {
      read_through(";");
      return PtxStatement{instruction, tokens_};
    }
    if (first == ".section") {
      read_through("}");
    } else if (is_one_of(first, ".loc|.file|.version|.target|.address_size|.loc_intermediate")) {
      read_arguments();
    } else {
      read_declaration();
    }
    return PtxStatement{directive, tokens_};
  }
  return std::nullopt;
}

}  // namespace cudashim
