// The lowest layer of reading PTX, NVIDIA's portable assembly language: its tokens, and the `.version` and
// `.target` that open every module. Tokens are views into the source, so that a rewrite can replace one piece
// and copy the rest unchanged.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "tables/versions.h"

namespace cudashim {

inline constexpr auto kInPtxWord = [] {
  std::array<bool, 256> table{};
  for (const char c : std::string_view("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_$.")) {
    table[static_cast<unsigned char>(c)] = true;
  }
  return table;
}();

inline bool is_in_ptx_word(char c) { return kInPtxWord[static_cast<unsigned char>(c)]; }

// Splits PTX into words (`ld.shared::cta.b32`, `%r1`, `0f3F800000`), strings with their quotes, and
// single punctuation marks. Comments and white space are skipped. Every token points into the text.
class PtxLexer {
 public:
  explicit PtxLexer(std::string_view text) : rest_(text) {}

  // Empty at the end.
  std::string_view next();
  const char* end() const { return rest_.end(); }
  std::string_view peek() const { return PtxLexer(*this).next(); }

 private:
  void skip_blanks();

  std::string_view rest_;
};

using Tokens = std::span<const std::string_view>;

inline bool is_number(std::string_view token) {
  return !token.empty() && token.front() >= '0' && token.front() <= '9';
}

// A register, variable, function or label.
inline bool is_name(std::string_view token) {
  if (token.empty()) return false;
  const char first = token.front();
  const bool is_letter = (first >= 'a' && first <= 'z') || (first >= 'A' && first <= 'Z');
  return is_letter || (token.size() > 1 && (first == '%' || first == '$' || first == '_'));
}

// The value of an integer in any of PTX's bases; 0 for anything else.
std::uint64_t number_in(std::string_view token);

// The source text from one token to another, both included.
inline std::string_view from_to(std::string_view first, std::string_view last) {
  return {first.data(), last.data() + last.size()};
}

// `alternatives` has | between them.
bool is_one_of(std::string_view word, std::string_view alternatives);

struct PtxHeader {
  PtxIsa isa;
  Arch target;
  std::string_view isa_token;
  std::string_view target_token;
};

// Nothing unless the text starts with .version and .target, as PTX must. Does not allocate.
std::optional<PtxHeader> read_ptx_header(std::string_view text);

}  // namespace cudashim
