// Cuts PTX into statements without understanding them, so that unknown ones pass through unharmed.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "loader/ptx/lexer.h"

namespace cudashim {

struct PtxStatement {
  enum class Kind : std::uint8_t {
    instruction,  // from its guard to its semicolon
    directive,    // a declaration, a function's heading, .pragma, .loc, .section and the like
    label,        // its name alone
    block_start,
    block_end,
  };

  Kind kind;
  // Never empty, and valid until the next statement is read.
  Tokens tokens;

  std::string_view text() const { return from_to(tokens.front(), tokens.back()); }
};

// Something in a module, in words, and where it starts in the text.
struct PtxSpot {
  std::string what;
  const char* at = nullptr;
};

class PtxStatements {
 public:
  explicit PtxStatements(std::string_view text)
      : lexer_(text), ahead_(lexer_.next()), behind_last_semicolon_(text.data() + (text.rfind(';') + 1)) {}

  std::optional<PtxStatement> next();

  // The text from the next statement to the last semicolon. A caller may pass over whole statements of it.
  std::string_view rest() const { return {ahead_.data(), std::max(ahead_.data(), behind_last_semicolon_)}; }
  void go_on_at(const char* place) {
    if (place == ahead_.data()) return;
    lexer_ = PtxLexer({place, lexer_.end()});
    ahead_ = lexer_.next();
  }

 private:
  void take();
  void read_through(std::string_view closer);
  void read_arguments();
  void read_declaration();

  PtxLexer lexer_;
  // The next token; empty at the end.
  std::string_view ahead_;
  const char* behind_last_semicolon_;
  std::vector<std::string_view> tokens_;
};

}  // namespace cudashim
