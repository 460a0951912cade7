#pragma once

#include <optional>
#include <string_view>

#include "tables/versions.h"

namespace cudashim {

// Splits PTX into words (`ld.shared::cta.b32`, `%r1`, `0f3F800000`), strings with their quotes, and
// single punctuation marks. Comments and white space are skipped. Every token points into the text.
class PtxLexer {
 public:
  explicit PtxLexer(std::string_view text) : rest_(text) {}

  // Empty at the end.
  std::string_view next();
  std::string_view peek() const { return PtxLexer(*this).next(); }

 private:
  void skip_blanks();

  std::string_view rest_;
};

struct PtxHeader {
  PtxIsa isa;
  Arch target;
  std::string_view isa_token;
  std::string_view target_token;
};

// Nothing unless the text starts with .version and .target, as PTX must. Does not allocate.
std::optional<PtxHeader> read_ptx_header(std::string_view text);

}  // namespace cudashim
