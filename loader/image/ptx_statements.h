// Cuts PTX into statements without understanding them, so that unknown ones pass through unharmed.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "loader/image/ptx_lexer.h"

namespace cudashim {

struct PtxStatement {
  enum class Kind : std::uint8_t {
    instruction,  // from its guard to its semicolon
    directive,    // a declaration, a function's heading, .pragma, .loc and the like
    section,      // .section with its braces
  };

  Kind kind;
  std::string_view text;
  // The opcode with its modifiers, or the first directive.
  std::string_view head;
};

class PtxStatements {
 public:
  explicit PtxStatements(std::string_view text) : lexer_(text) {}

  // Skips labels and the braces of blocks.
  std::optional<PtxStatement> next();

 private:
  std::string_view read_through(std::string_view closer, std::string_view last);
  std::string_view read_arguments(std::string_view last);
  std::string_view read_declaration(std::string_view last);

  PtxLexer lexer_;
};

// The bytes that the parameters in a kernel's heading take.
std::uint64_t parameter_bytes(std::string_view heading);

}  // namespace cudashim
